"""Finished work is kept, and stays true of its code, whatever people do around a run."""

import csv
import json
import os
import random
import re
import subprocess
import time
from pathlib import Path

import pytest
from sheets import check_of, save
from test_resume import SUITE, aside, times, wait_for

# After N calls, it waits while there is a file hold-N. Its nodes tell which script it was.
SCRIPT = """#!/bin/sh
cat >/dev/null
while [ -e "hold-$(wc -l <calls)" ]; do touch held; sleep 0.01; done
echo >>calls
echo '{"answer": 0, "nodes": VERSION}'
"""
SCRIPTED = """
strategies: [{name: mine, command: [sh, sol.sh], format: json}]
instances: [{name: odd, problem: count, generate: {kind: rectangle, height: 1, width: {from: 1, to: 12}}}]
"""
ROWS = """
strategies: [{name: mine, plugin: ./forking.so}]
instances:
  - {name: row, problem: pack, generate: {kind: rectangle, height: 1, width: WIDTHS},
     pieces: [{shape: ["#"]}]}
"""


def put_script(tilebench, version):
    tilebench.write("new.sh", SCRIPT.replace("VERSION", str(version))).rename(tilebench.folder / "sol.sh")


def start_held(tilebench, config=SCRIPTED, after=6):
    """Returns once so many runs are in runs.csv, and the next is under way."""
    put_script(tilebench, 1)
    tilebench.write("calls", "")
    tilebench.write(f"hold-{after}", "")
    process = tilebench.start("run", tilebench.write("suite.yaml", config), "-o", "out", "-j", 1)
    wait_for(lambda: (tilebench.folder / "held").exists())
    wait_for(lambda: sum(row["strategy"] == "mine" for row in tilebench.rows()) == after)
    return process


def release(tilebench, process, code=0):
    for hold in tilebench.folder.glob("hold-*"):
        hold.unlink()
    said = process.communicate(timeout=60)[1]
    assert process.returncode == code, said
    return said


def calls(tilebench):
    return len((tilebench.folder / "calls").read_text())


def test_a_script_edited_during_a_run_stops_it(tilebench):
    process = start_held(tilebench)
    put_script(tilebench, 2)
    assert "sol.sh, a file of the strategy 'mine', changed" in release(tilebench, process, code=2)
    before = tilebench.rows()
    assert [row["nodes"] for row in before] == ["1"] * 6
    said = tilebench("run", "suite.yaml", "-o", "out").stderr
    assert "6 rows are not reused: a command" in said and {row["nodes"] for row in tilebench.rows()} == {"2"}
    put_script(tilebench, 1)
    assert set(times(before)) < set(times(tilebench.run_suite(SCRIPTED)))


def test_a_model_edited_during_a_run_stops_it(tilebench):
    tilebench.write("model.txt", "one")
    process = start_held(tilebench, SCRIPTED.replace("sol.sh]", "sol.sh, --model=model.txt]"))
    tilebench.write("model.txt", "another")
    assert "model.txt, a file of the strategy 'mine', changed" in release(tilebench, process, code=2)
    assert len(tilebench.rows()) == 6


@pytest.mark.parametrize(
    "argument, write", [("--log=out.log", 'echo >>"${1#*=}"'), ("out.log", 'echo >"$1"')]
)
def test_a_solver_may_write_to_a_file_in_its_command(tilebench, argument, write):
    tilebench.write("sol.sh", SCRIPT.replace("VERSION", "1") + write)
    tilebench.write("calls", "")
    tilebench.write("out.log", "\n")
    config = tilebench.write("suite.yaml", SCRIPTED.replace("sol.sh]", f"sol.sh, {argument}]"))
    said = tilebench("run", config, "-o", "out", "-j", 1).stderr
    assert said.count("out.log changes with every run") == 1
    assert len(tilebench.rows()) == 12 and calls(tilebench) == 13


def test_an_edit_that_is_undone_repeats_the_run(tilebench):
    process = start_held(tilebench)
    put_script(tilebench, 2)
    put_script(tilebench, 1)
    release(tilebench, process)
    assert len(tilebench.rows()) == 12 and calls(tilebench) == 13


@pytest.mark.parametrize("isolate", ["true", "false"])
def test_a_plugin_rebuilt_during_a_run_stops_it(tilebench, isolate):
    other = tilebench.build_plugin("tests/cli/plugins/unruly.c")
    built = tilebench.build_plugin("tests/cli/plugins/forking.c")
    config = f"isolate: {isolate}" + ROWS.replace("WIDTHS", "{from: 5, to: 900}")
    process = tilebench.start("run", tilebench.write("suite.yaml", config), "-o", "out", "-j", 1)
    wait_for(lambda: (tilebench.folder / "out/.journal.csv").exists())
    other.rename(built)
    assert "forking.so, a file of the strategy 'mine', changed" in process.communicate(timeout=60)[1]
    assert "not reused: a plug-in" in tilebench("run", "suite.yaml", "-o", "out", "--dry-run").stderr


def test_a_plugin_that_forks_disturbs_nothing(tilebench):
    tilebench.build_plugin("tests/cli/plugins/forking.c")
    config = "repeats: 2" + ROWS.replace("WIDTHS", "[1, 2, 3, 5]")
    said = tilebench("run", tilebench.write("suite.yaml", config), "-o", "out", "-j", 1).stderr
    assert [row["answer"] for row in tilebench.rows()] == list("11223355")
    runs = re.findall(r"width (\d) in worker (\d+)", said)
    for (width, worker), (_, next_worker) in zip(runs, runs[1:], strict=False):
        assert (worker == next_worker) == (width == "5")  # what a run started ends with its worker
    left = (tilebench.folder / "lingering").read_text().split()
    assert left and not any(Path("/proc", number).exists() for number in left)


def test_a_twin_of_the_harness_writes_no_row(tilebench):
    tilebench.build_plugin("tests/cli/plugins/forking.c")
    rows = tilebench.run_suite("isolate: false\nrepeats: 3" + ROWS.replace("WIDTHS", "1"), "-j", 1)
    assert [row["answer"] for row in rows] == ["1"] * 3


def test_a_note_is_one_line_of_utf8(tilebench):
    tilebench.build_plugin("tests/cli/plugins/forking.c")
    assert tilebench.run_suite(ROWS.replace("WIDTHS", "4"))[0]["note"] == "caf\ufffd  \ufffd"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("nodes: 2000", "nodes: 3", "a limit changed"),
        ("width: 6", "width: 9", "the instance changed"),
        ("memo]", "{name: memo, use: memo, table: 1MiB}]", "the strategy's options changed"),
        ("plain, memo", "bound", "the suite no longer has that run"),
    ],
)
def test_rows_return_with_their_key(tilebench, old, new, reason):
    first = tilebench.run_suite(SUITE)
    said = tilebench("run", tilebench.write("other.yaml", SUITE.replace(old, new)), "-o", "out").stderr
    second, moved = tilebench.rows(), len(aside(tilebench))
    assert f"  {moved} rows are not reused: {reason}\n" in said
    for config, rows in [("suite.yaml", first), ("other.yaml", second)] * 2:
        assert ": 0 runs to do" in tilebench("run", config, "-o", "out").stderr
        assert set(times(tilebench.rows())) <= set(times(first + second))
        assert tilebench.untimed(tilebench.rows()) == tilebench.untimed(rows)
        assert len(tilebench.rows() + aside(tilebench)) == len(second) + moved


def test_rows_return_under_a_new_name(tilebench):
    first = tilebench.run_suite(SUITE)
    tilebench.run_suite(SUITE.replace("plain, memo", "bound"))
    assert times(tilebench.run_suite(SUITE.replace("name: holes", "name: gaps"))) == times(first)


def test_nothing_from_before_fresh_returns(tilebench):
    first = tilebench.run_suite(SUITE)
    tilebench.run_suite(SUITE.replace("plain, memo", "bound"))
    tilebench.run_suite(SUITE, "--fresh", "--only", "strip")
    save(tilebench.folder / "out/runs.csv", [], list(first[0]))
    after = tilebench.run_suite(SUITE)
    assert times(after[:-2]) == times(first[:-2]) and times(after[-2:]) != times(first[-2:])
    assert all(row in aside(tilebench) for row in first[-2:])


def test_any_build_accepts_the_first_release(tilebench):
    fixture = tilebench.root / "tests/compat/1.0/study"
    subprocess.run(["cp", "-r", fixture, tilebench.folder], check=True)
    old = tilebench.rows("study/results/runs.csv")
    run = ["run", "study/suite.yaml", "-o", "study/results"]
    assert "9 rows are not reused: made by another build" in tilebench(*run, "--dry-run").stderr
    assert "11 rows reused" in tilebench(*run, "--any-build", "--repeats", 2).stderr
    assert "22 rows reused" in tilebench(*run, "--any-build", "--repeats", 2).stderr
    assert times(tilebench.rows("study/results/runs.csv")[::2]) == times(old)
    assert "Builds of tilebench are mixed" in tilebench("report", "study/results", "--max-plots", 0).stderr
    assert "are mixed" in next(tilebench.folder.glob("study/results/report/*.html")).read_text()


def test_any_build_accepts_no_other_options(tilebench):
    own = tilebench.run_suite(SUITE)[0]["build"][1:]
    other = tilebench.write("other", tilebench.path.read_bytes().replace(own.encode(), b"0123456789abcdef"))
    other.chmod(0o755)
    subprocess.run([other, "run", "suite.yaml", "-o", "out"], cwd=tilebench.folder, check=True)
    theirs = tilebench.rows()
    assert {row["build"] for row in theirs} == {"x0123456789abcdef"}
    config = SUITE.replace("memo]", "{name: memo, use: memo, table: 1MiB}]").replace(
        "name: holes", "name: gaps"
    )
    rows = tilebench.run_suite(config, "--any-build")
    assert times(rows[::2]) == times(theirs[::2]) and {row["build"] for row in rows[1::2]} == {"x" + own}
    assert "are mixed" in tilebench("compare", "out", "out").stdout


def test_a_tag_is_no_part_of_a_key(tilebench):
    def tag():
        return json.loads((tilebench.folder / "out/manifest.json").read_text()).get("tag")

    rows = tilebench.run_suite(SUITE, "--tag", "v1")
    assert tag() == "v1"
    assert tilebench.run_suite(SUITE, "--tag", "v 2") == rows and tag() == "v 2"
    tilebench.run_suite(SUITE, "--repeats", 2)
    tilebench("merge", "out", "-o", "out")
    assert tag() == "v 2"
    tilebench.run_suite(SUITE, "--fresh")
    assert tag() is None


EDITS = {
    "sed": lambda path: subprocess.run(["sed", "-i", "s/none/none/", path], check=True),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
    "sorted in place": lambda path: path.write_bytes(
        b"".join([(lines := path.read_bytes().splitlines(keepends=True))[0], *lines[:0:-1]])
    ),
    "semicolons": lambda path: save(path, list(csv.DictReader(path.read_text().splitlines())), delimiter=";"),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("is_killed", [False, True])
def test_editing_the_file_during_a_run_loses_no_row(tilebench, edit, is_killed):
    process = start_held(tilebench)
    EDITS[edit](tilebench.folder / "out/runs.csv")
    if is_killed:
        (tilebench.folder / "hold-6").rename(tilebench.folder / "hold-9")
        wait_for(lambda: len(tilebench.rows("out/.journal.csv")) == 9)
        process.kill()
        process.wait()
    release(tilebench, process, code=-9 if is_killed else 0)
    assert (
        len(tilebench.run_suite(SCRIPTED)) == 12 and calls(tilebench) <= 12 + is_killed
    )  # the one that was killed
    assert not (tilebench.folder / "out/.journal.csv").exists()


def test_a_row_changed_during_a_run_gets_no_new_check(tilebench):
    config = SCRIPTED.replace("[{name: mine", "[plain, {name: mine")
    process = start_held(tilebench, config, after=11)
    path = tilebench.folder / "out/runs.csv"
    with open(path, "r+b") as file:  # in place, so that only the check can tell
        file.seek(path.read_bytes().index(b",0,0,0,1,,,") + 7)
        file.write(b"7")
    release(tilebench, process)
    (changed,) = (row for row in tilebench.rows() if row["strategy"] == "mine" and row["nodes"] == "7")
    assert changed["verdict"] == "ok" and changed["row_check"] != check_of(changed)
    assert {row["nodes"] for row in tilebench.run_suite(config) if row["strategy"] == "mine"} == {"1"}


def test_a_requeued_task_waits_for_the_lock(tilebench):
    first = start_held(tilebench)
    command = [tilebench.path, "run", "suite.yaml", "-o", "out"]
    second = subprocess.Popen(command, cwd=tilebench.folder, env={**os.environ, "SLURM_RESTART_COUNT": "1"})
    with pytest.raises(subprocess.TimeoutExpired):
        second.wait(timeout=0.6)
    release(tilebench, first)
    assert second.wait(timeout=60) == 0


def stored_rows(tilebench):
    """Every sound row anywhere in the folder, by what tells one run from another."""
    found = {}
    for path in (tilebench.folder / "out").glob("**/*.csv"):
        lines = (
            path.read_text(encoding="utf-8-sig").splitlines() if re.match(r"runs|\.jou", path.name) else []
        )
        separator = ";" if lines and ";" in lines[0] else ","
        for line in lines[1:]:
            row = dict(
                zip(
                    *(next(csv.reader([text], delimiter=separator)) for text in (lines[0], line)),
                    strict=False,
                )
            )
            if "row_check" in row and row["row_check"] == check_of(row):
                found[row["run_key"], row["repeat"], row["wall_s"]] = row
    return found


def test_kills_between_edits_lose_and_mislabel_nothing(tilebench):
    """$KILLS asks for more of them."""
    kills = int(os.environ.get("KILLS", 12))
    chance, path = random.Random(kills), tilebench.folder / "out/runs.csv"
    state = {"version": 1, "limit": 30000, "name": "a"}
    config = f"""
limits: {{nodes: LIMIT}}
strategies: [plain, {{name: mine, command: [sh, sol.sh], format: json}}]
instances:
  - {{name: NAME, problem: count,
     generate: {{kind: rectangle, height: 7, width: {{from: 1, to: {kills * 30}}}}},
     pieces: [{{shape: ["##"]}}], strategies: [plain]}}
  - {{name: odd, problem: count,
     generate: {{kind: rectangle, height: 1, width: {{from: 1, to: {kills * 12}}}}}}}
"""

    def write_setup():
        put_script(tilebench, state["version"])
        tilebench.write(
            "suite.yaml", config.replace("LIMIT", str(state["limit"])).replace("NAME", state["name"])
        )

    tilebench.write("calls", "")
    keys = {}  # of the script's rows, by version
    for version in (2, 1):
        state["version"] = version
        write_setup()
        tilebench("run", "suite.yaml", "-o", "keys", "--strategies", "mine")
        keys[str(state["version"])] = {row["run_key"] for row in tilebench.rows("keys/runs.csv")}

    seen, killed = {}, 0
    for kill in range(kills):
        enough = calls(tilebench) + 4
        process = tilebench.start("run", "suite.yaml", "-o", "out", "-j", 2)
        while kill % 3 == 0 and process.poll() is None and calls(tilebench) < enough:
            time.sleep(0.005)  # so that some kills come after work, however slow the start
        time.sleep(chance.uniform(0, 0.06))
        if chance.random() < 0.3 and path.exists():
            subprocess.run(["sed", "-i", "", path], check=True)
        if chance.random() < 0.2:
            state["version"] = 3 - state["version"]
            put_script(tilebench, state["version"])
        time.sleep(chance.uniform(0, 0.06))
        process.kill()
        process.communicate()
        killed += process.returncode < 0
        now = stored_rows(tilebench)
        assert seen.keys() <= now.keys()
        seen = now
        key, values = chance.choice([("version", (1, 2)), ("limit", (30000, 20000)), ("name", "ab")])
        state[key] = chance.choice(values)
        write_setup()
        if path.exists() and chance.random() < 0.3:
            lines = path.read_bytes().splitlines(keepends=True)
            path.write_bytes(
                b"".join([lines[0], b'stray,"quote\r\n', *chance.sample(lines[1:], len(lines) - 1)])
            )

    tilebench("run", "suite.yaml", "-o", "out")
    final = stored_rows(tilebench)
    assert killed > kills / 2 and seen and seen.keys() <= final.keys()
    assert all(row["run_key"] in keys[row["nodes"]] for row in final.values() if row["strategy"] == "mine")
    runs = [(row["instance_hash"], row["run_key"], row["node_limit"]) for row in final.values()]
    assert len(runs) == len(set(runs))  # none was made twice
    tilebench("run", "suite.yaml", "-o", "undisturbed")
    facts = ("instance", "strategy", "run_key", "status", "answer", "nodes")
    ours, theirs = (
        [[row[name] for name in facts] for row in tilebench.rows(f"{name}/runs.csv")]
        for name in ("out", "undisturbed")
    )
    assert ours == theirs
    print(f"{killed} of {kills} kills hit a run; {len(final)} rows kept")
