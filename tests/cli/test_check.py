"""`tilebench check`, on solutions that are right and on ones with well-known mistakes."""

import signal
import subprocess
import sys

import pytest
from outsiders import FORKS_AND_HANGS, PYTHON_COUNT, compile_java, compile_pack, survivors, wait_until

PATIENT = ["--time-limit", "60s"]


def check(tilebench, problem, command, *flags, code=1):
    """Returns the write-up as one line, since it is wrapped."""
    done = tilebench("check", problem, "-o", "out", *PATIENT, *flags, "--", *command, code=code)
    return " ".join(done.stdout.split())


def saved(tilebench, name):
    return (tilebench.folder / "out" / name).read_text()


def test_accepts_a_right_solution_in_c(tilebench):
    assert check(tilebench, "pack", compile_pack(tilebench.folder), "--cases", 200, code=0).startswith(
        "ACCEPTED"
    )
    assert not (tilebench.folder / "out").exists()


def test_accepts_a_right_solution_in_python(tilebench):
    assert check(tilebench, "count", PYTHON_COUNT, "--cases", 90, code=0).startswith("ACCEPTED")


def test_judges_java(tilebench):
    java, roomy = compile_java(tilebench.folder, "Frame"), ["--memory-limit", "256MiB"]
    assert check(tilebench, "frame", java, "--cases", 5, *roomy, code=0).startswith("ACCEPTED")
    assert "it never turns anything" in check(tilebench, "frame", [*java, "x"], *roomy)
    assert check(tilebench, "frame", java, "--memory-limit", "8MiB").startswith("OUT OF MEMORY")


def test_java_is_told_the_memory_limit(tilebench):
    java = compile_java(tilebench.folder, "BoardCover")
    assert check(tilebench, "count", java, "--cases", 60, code=0).startswith("ACCEPTED")
    wrapped = ["sh", "-c", " ".join(java)]
    assert check(tilebench, "count", wrapped, "--cases", 10, code=0).startswith("ACCEPTED")
    write_up = check(tilebench, "count", [*java, "hoard"])
    assert write_up.startswith("OUT OF MEMORY") and "Picked up" not in write_up


def test_an_unreset_best_is_shrunk_to_two_cases(tilebench):
    command = compile_pack(tilebench.folder, "KEEPS_BEST")
    write_up = check(tilebench, "pack", command)
    assert write_up.startswith("WRONG ANSWER")
    assert "does not reset its best-so-far" in write_up
    assert "passes when sent alone" in write_up
    assert "Case 2: ours 0, yours 1 <-- wrong" in write_up
    smallest = saved(tilebench, "smallest.in")
    assert smallest.startswith("2\n") and len(smallest.split()) <= 19
    assert (saved(tilebench, "smallest.out"), saved(tilebench, "smallest.got")) == ("1\n0\n", "1\n1\n")
    assert " ".join(saved(tilebench, "verdict.txt").split()) == write_up
    for name in ("smallest", "original"):
        assert tilebench("solve", "pack", f"out/{name}.in").stdout == saved(tilebench, f"{name}.out")

    check(tilebench, "pack", command, "--input", "out/smallest.in")
    check(tilebench, "pack", compile_pack(tilebench.folder), "--input", "out/smallest.in", code=0)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [("TRANSPOSES", "swaps rows with columns"), ("NEVER_SKIPS", "may leave the first free cell empty")],
)
def test_a_wrong_packing_is_shrunk_to_one_case(tilebench, mistake, words):
    write_up = check(tilebench, "pack", compile_pack(tilebench.folder, mistake))
    assert words in write_up and "carries over" not in write_up
    assert saved(tilebench, "smallest.in").startswith("1\n")
    assert saved(tilebench, "smallest.out") != saved(tilebench, "smallest.got")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("three-shapes", "never places the L that lies as .#/##"),
        ("keeps-count", "keeps adding to one counter"),
        ("labels", "it printed 'Case#1:', which is not a plain whole number"),
        ("one-case", "it printed 1 number for 2 cases"),
        ("raises", "IndexError: list index out of range"),
    ],
)
def test_names_the_mistake(tilebench, mistake, words):
    assert words in check(tilebench, "count", [*PYTHON_COUNT, mistake])


@pytest.mark.parametrize("problem", ["pack", "frame"])
def test_mirroring_is_found_and_named(tilebench, problem):
    command = [tilebench.path, "solve", problem, "-", "--reflect"]
    assert "it allows mirror images" in check(tilebench, problem, command, "--memory-limit", "1GiB")


def test_a_crash_keeps_just_what_causes_it(tilebench):
    write_up = check(tilebench, "pack", compile_pack(tilebench.folder, "CRASHES"))
    assert write_up.startswith("CRASHED: it was killed by SIGABRT")
    cases, height, _, _, _, *rows = saved(tilebench, "smallest.in").split()
    board, piece = "".join(rows[: int(height)]), "".join(rows[int(height) :])
    assert (cases, board.count("."), piece.count("#")) == ("1", 7, 4)


def test_a_search_without_pruning_is_too_slow(tilebench):
    tilebench.write("open.in", "1\n7 7 2 2\n" + ".......\n" * 7 + "##\n#.\n")
    command = compile_pack(tilebench.folder, "NO_PRUNING")
    write_up = check(tilebench, "pack", command, "--input", "open.in", "--time-limit", "200ms")
    assert write_up.startswith("TOO SLOW") and "the textbook search visits more than" in write_up


@pytest.mark.parametrize("start_s", [0, 0.4])
def test_an_endless_loop_is_shrunk_however_slow_the_start(tilebench, start_s):
    tilebench.write("small.in", "2\n1 1\n.\n1 4\n....\n")
    command = ["sh", "-c", f'sleep {start_s}; exec "$@"', "sh", *PYTHON_COUNT, "loops"]
    write_up = check(tilebench, "count", command, "--input", "small.in", "--time-limit", 2)
    assert write_up.startswith("TOO SLOW") and "endless loop" in write_up
    assert saved(tilebench, "smallest.in").split() == ["1", "1", "4", "...."]


def test_too_much_memory(tilebench):
    command = [sys.executable, "-S", "-c", "x = b'x' * (100 << 20)"]
    assert check(tilebench, "pack", command).startswith("OUT OF MEMORY: it took more than 64.0 MiB")


def test_answers_that_vary_are_called_so(tilebench):
    assert "it did something else" in check(tilebench, "frame", ["sh", "-c", "echo 9$$"])


def test_right_answers_need_exit_status_0(tilebench):
    command = ["sh", "-c", '"$@"; exit 3', "sh", tilebench.path, "solve", "frame", "-"]
    assert "a judge also wants exit status 0" in check(tilebench, "frame", command, "--memory-limit", "1GiB")


def test_output_cannot_drive_the_terminal(tilebench):
    write_up = check(tilebench, "frame", ["sh", "-c", r"printf '\033[2J\377'; printf '\033[1m' >&2"])
    assert "\033" not in write_up and r"\x1b[2J\xff" in write_up and r"\x1b[1m" in write_up


@pytest.mark.parametrize("problem", ["count", "pack", "frame"])
def test_generated_files_are_legal_and_follow_the_seed(tilebench, problem):
    def sent(*flags):
        script = 'tee -a sent | "$0" solve "$1" -'
        tilebench.write("sent", "")
        command = ["sh", "-c", script, tilebench.path, problem]
        check(tilebench, problem, command, "--memory-limit", "1GiB", *flags, code=0)
        return (tilebench.folder / "sent").read_text()

    first = sent("--cases", 20)
    tilebench.write("first.in", first)
    assert sent("--input", "first.in") == first == sent("--cases", 20, "--seed", 1)
    assert sent("--cases", 20, "--seed", 2) != first


@pytest.mark.parametrize(
    ("problem", "cases", "words"),
    [
        ("count", "1\n1 21\n" + "." * 21, "a side may be 1 to 20"),
        ("count", "1\n3 17\n" + ("." * 17 + "\n") * 3, "51 free cells"),
        ("pack", "1\n1 1 1 2\n.\n##", "the piece's size is 2"),
        ("pack", "1\n1 1 1 4\n.\n##.#", "not connected"),
        ("frame", "1 2\n10\n1 1\n1", "an edge with no 1"),
    ],
)
def test_refuses_a_case_that_the_judge_would_not_send(tilebench, problem, cases, words):
    tilebench.write("mine.in", cases)
    errors = tilebench("check", problem, "--input", "mine.in", "--", "true", code=2).stderr
    assert "mine.in: case 1 breaks the rules" in errors and words in errors


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "after '--'"),
        (["./mine"], "after '--'"),
        (["--", "no-such-program"], "cannot find the program 'no-such-program' on PATH"),
        (["--", "java Main"], "give each argument separately"),
        (["--", "mine"], "did you mean './mine'?"),
        (["--", "./mine"], "a script needs a first line"),
        (["--", "./windows"], "Windows line end"),
        (["--", "sol.py"], "it is not executable"),
        (["--input", "sol.py", "--cases", "3", "--", "true"], "does not go with --input"),
    ],
)
def test_bad_usage(tilebench, arguments, words):
    tilebench.write("mine", "print(1)\n").chmod(0o755)
    tilebench.write("windows", "#!/bin/sh\r\necho 1\r\n").chmod(0o755)
    tilebench.write("sol.py", "print(1)\n")
    assert words in tilebench("check", "pack", *arguments, code=2).stderr


def test_the_finding_is_printed_even_if_it_cannot_be_saved(tilebench):
    tilebench.write("out", "a file in the way")
    assert "Case 1: ours 2, yours 0" in check(tilebench, "frame", ["echo", "0"], code=3)


def test_ctrl_c_leaves_no_verdict_and_no_process(tilebench):
    with tilebench.start("check", "pack", *PATIENT, "--", "sh", "-c", FORKS_AND_HANGS) as running:
        wait_until((tilebench.folder / "pids").exists)
        running.send_signal(signal.SIGINT)
        assert running.communicate(timeout=30)[0] == ""
    assert running.returncode == -signal.SIGINT
    assert survivors(tilebench.folder) == []


def test_the_replay_line_fails_alike(tilebench):
    solution = ["sh", "-c", 'cat > /dev/null; echo "it\'s"']
    first = tilebench("check", "count", "--cases", 2, "--time-limit", 7, "-o", "a b", "--", *solution, code=1)
    original = (tilebench.folder / "a b/original.in").read_text()
    line = first.stderr.split("replay: tilebench ")[1]
    again = subprocess.run(
        ["sh", "-c", f'"$0" {line}', tilebench.path], cwd=tilebench.folder, capture_output=True, text=True
    )
    assert again.returncode == 1 and "it printed 'it's'" in again.stdout and "may take 7" in again.stderr
    assert (tilebench.folder / "a b/original.in").read_text() == original
