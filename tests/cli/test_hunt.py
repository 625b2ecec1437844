"""tilebench hunt"""

import os
import pty
import re
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest

RULES = "bound:rules=regions,bound:rules=dead-cells"
BOARDS = """
instances:
  - name: boards
    problem: count
    generate: {kind: random, size: 6, holes: 0.1, multiple: 3, count: 4}
    pieces: [L3]
"""
ROW = "instances: [{name: row, problem: pack, board: 1x6, pieces: [{shape: '#'}]}]\n"
FIND = re.compile(
    r"^(\S+): ratio (at least )?([\d.]+), .*\n"
    r"  (.+): (\d+) nodes?\n  (.+): (\d+) nodes?.*\n  \w+: answer (\d+)",
    re.M,
)


def hunt(tilebench, config, versus, *flags, steps=500, output="found", **options):
    path = tilebench.write("start.yaml", config)
    return tilebench("hunt", path, "--versus", versus, "-o", output, "--steps", steps, *flags, **options)


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run_finds(tilebench, **options):
    tilebench("run", "found/suite.yaml", "-o", "out", **options)
    return {(row["instance"], row["strategy"]): row for row in tilebench.rows()}


def check_finds(tilebench, printed):
    """The frozen suite gives what was printed. Returns the ratios."""
    rows, ratios = run_finds(tilebench), []
    for name, is_bound, ratio, a, a_nodes, b, b_nodes, answer in FIND.findall(printed):
        first, second = rows.pop((name, a)), rows.pop((name, b))
        assert (first["nodes"], first["answer"], first["verdict"]) == (a_nodes, answer, "ok")
        assert (second["nodes"], second["status"]) == (b_nodes, "node_limit" if is_bound else "solved")
        assert 0.99 < float(ratio) * max(int(a_nodes), 1) / int(b_nodes) <= 1 + 1e-9
        assert f"{b}: {b_nodes} node" in "".join(
            ElementTree.parse(tilebench.folder / f"found/{name}.svg").getroot().itertext()
        )
        ratios.append(float(ratio))
    assert ratios and not rows
    return ratios


def test_it_beats_the_suite_tenfold_with_any_number_of_jobs(tilebench):
    printed = hunt(tilebench, BOARDS, RULES, "--jobs", 1, steps=3000).stdout
    assert hunt(tilebench, BOARDS, RULES, "--jobs", 3, steps=3000, output="again").stdout == printed
    assert files_of(tilebench.folder / "found") == files_of(tilebench.folder / "again")
    assert hunt(tilebench, BOARDS, RULES, "--seed", 2, steps=3000, output="other").stdout != printed

    tilebench("run", "start.yaml", "--strategies", RULES, "-o", "start")
    nodes = [int(row["nodes"]) for row in tilebench.rows("start/runs.csv")]
    start = max(b / a for a, b in zip(nodes[::2], nodes[1::2], strict=True))
    assert float(re.search(r"4 instances: ([\d.]+)", printed)[1]) == pytest.approx(start, abs=0.01)
    assert check_finds(tilebench, printed)[0] >= 10 * start
    assert {answer == "0" for *_, answer in FIND.findall(printed)} == {True, False}

    cells = {row["instance"]: int(row["free_cells"]) for row in tilebench.rows()}
    miniatures = re.findall(r"^(\S+): ratio ([\d.]+), a miniature of (\S+)", printed, re.M)
    assert miniatures
    for name, ratio, original in miniatures:
        assert float(ratio) >= 5 and cells[name] < cells[original]


@pytest.mark.parametrize(
    "entry",
    [
        "problem: pack, board: 4x4, pieces: [T4]",
        "problem: tile, board: [AA.., A..., ...., '...#'], pieces: [{shape: L3, copies: 1, label: <&>}, I2]",
        "problem: count, lattice: triangle, board: 2x3, wrap: columns, pieces: [{set: 3}]",
        "problem: count, lattice: sphere, board: [[.#?, '#.#'], ['#.#', .#.]], pieces: [I3, L3]",
        "problem: frame, figures: [['11', '10'], ['111', '101']]",
        "problem: count, file: ROOT/configs/covers/latin-4.dlx",
    ],
)
def test_every_problem_and_form_is_climbed(tilebench, entry):
    config = "strategies: [{name: 'a,<b>', use: bound, ablate: true}]\ninstances: [{name: A/b, %s}]\n"
    printed = hunt(
        tilebench, config % entry.replace("ROOT", str(tilebench.root)), "a,<b>/all,a,<b>/none"
    ).stdout
    assert check_finds(tilebench, printed)[0] > float(re.search(r"1 instance: ([\d.]+)", printed)[1])


def test_a_ratio_at_the_limit_is_marked_as_a_bound(tilebench):
    pocket = ", ".join(["'......'"] * 6 + ["'######'", "'..#.##'"])
    config = f"instances: [{{name: a, problem: count, board: [{pocket}], pieces: [L3]}}]"
    printed = hunt(tilebench, config, "bound:rules=regions,plain", "--node-limit", 30, steps=1).stdout
    assert re.search(r"1 instance: at least 30\.00", printed)
    assert re.search(r"ratio at least .*\n.*\n  plain: \d+ nodes, stopped at the limit", printed)
    check_finds(tilebench, printed)


def test_the_node_limit_of_the_suite_caps_no_ratio(tilebench):
    printed = hunt(tilebench, "limits: {nodes: 30}" + BOARDS, RULES, steps=1500).stdout
    assert check_finds(tilebench, printed)[0] > 30


def test_a_hunt_from_the_finds_of_another_loses_none_of_their_ratio(tilebench):
    config = "instances: [{name: a, problem: pack, board: 5x5, pieces: [T4]}]"
    hunt(tilebench, config, RULES, steps=4000)
    again = tilebench("hunt", "found/suite.yaml", "--versus", RULES, "-o", "found", "--steps", 1).stdout
    ratios = re.findall(r"ratio ([\d.]+), from ([\d.]+) on", again)
    assert len(ratios) > 1 and all(float(now) >= float(before) for now, before in ratios)
    check_finds(tilebench, again)


def test_a_suite_without_limits_that_is_too_hard_is_cut_down(tilebench):
    printed = hunt(
        tilebench, "instances: [{name: a, problem: count, board: 18x18, pieces: [L3]}]", RULES
    ).stdout
    assert "1 instance: unknown" in printed
    check_finds(tilebench, printed)


def test_a_disagreement_is_shrunk_and_kept(tilebench):
    tilebench.build_plugin("tests/cli/plugins/unsound_rule.c")
    printed = hunt(tilebench, BOARDS, "bound:rules=./unsound_rule.so,plain", code=1).stdout
    assert "DISAGREEMENT" in printed and "says 0, but 'plain' says 1" in printed
    assert {row["free_cells"] for row in run_finds(tilebench, code=1).values()} == {"3"}


@pytest.mark.parametrize(("manner", "said"), [("crash", "crashed"), ("hang", "timeout")])
def test_a_crash_or_a_hang_costs_one_trial(tilebench, manner, said):
    tilebench.build_plugin("tests/cli/plugins/faulty_rule.c")
    config = f"""
limits: {{time: 300ms}}
strategies:
  - {{name: mine, use: bound, rules: [regions, {{plugin: faulty_rule.so, params: {{small: {manner}}}}}]}}
instances:
  - {{name: small, problem: count, board: 2x3, pieces: [L3]}}
  - {{name: large, problem: count, board: 6x6, pieces: [L3]}}
"""
    if manner == "crash":
        done = hunt(tilebench, config, "mine,plain")
        printed, errors = done.stdout, done.stderr
    else:  # each further hang would add a second
        path = tilebench.write("start.yaml", config)
        process = tilebench.start("hunt", path, "--versus", "mine,plain", "-o", "found")
        printed, errors = interrupt_once_saved(tilebench, process, signal.SIGTERM)
    lost = re.search(rf"The first is (\S+): 'mine' ends as {said}", errors)[1]
    assert tilebench("solve", "count", lost).stdout == "2\n"
    check_finds(tilebench, printed)


def test_a_command_gets_the_seed_that_the_frozen_suite_gives_it(tilebench):
    config = """
seed: 7
strategies:
  - name: lucky
    command: [sh, -c, '"$0" solve pack; echo "$1 nodes" >&2', PROGRAM, "{seed}"]
    parse: {nodes: '([0-9]+) nodes'}
    problems: [pack]
""".replace("PROGRAM", str(tilebench.path))
    done = hunt(tilebench, config + ROW, "plain,lucky", "--node-limit", 10**12, steps=2)
    check_finds(tilebench, done.stdout)


def test_a_command_without_nodes_is_refused(tilebench):
    config = "strategies: [{name: mute, command: [echo, '6'], problems: [pack]}]\n" + ROW
    assert "'mute' reports no nodes" in hunt(tilebench, config, "plain,mute", code=2).stderr


@pytest.mark.parametrize(
    ("versus", "said"),
    [
        ("mine/all,nobody", "unknown strategy 'nobody'"),
        ("mine,plain", "'mine' stands for several"),
        ("plain", "not two strategies"),
        ("plain,bound,memo", "not two strategies"),
    ],
)
def test_a_bad_pair_is_refused_with_the_labels(tilebench, versus, said):
    errors = hunt(
        tilebench, "strategies: [{name: mine, use: bound, ablate: true}]\n" + ROW, versus, code=2
    ).stderr
    assert said in errors and "The suite has: mine/all, mine/none, mine/only-area, " in errors
    assert not (tilebench.folder / "found").exists()


def test_only_its_own_files_are_replaced(tilebench):
    found = tilebench.folder / "found"
    tilebench.write("found/instances/mine.in", "mine")
    hunt(tilebench, BOARDS, RULES, steps=100)
    retouched, *others = found.glob("*.svg")
    retouched.write_text("mine")
    hunt(tilebench, ROW, "bound,plain", steps=100)
    assert retouched.read_text() == (found / "instances/mine.in").read_text() == "mine"
    assert others and not any(path.exists() for path in others)

    tilebench.write("found/suite.yaml", "mine")
    before = files_of(found)
    assert "suite.yaml is not as a hunt wrote it" in hunt(tilebench, BOARDS, RULES, code=2).stderr
    assert files_of(found) == before
    assert "cannot make the folder" in hunt(tilebench, BOARDS, RULES, output="start.yaml/x", code=3).stderr


def interrupt_once_saved(tilebench, process, number):
    while not (tilebench.folder / "found/finds.txt").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(number)
    said = process.communicate(timeout=30)
    assert process.returncode == -number
    return said


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_hunt_keeps_what_it_has(tilebench, number):
    config = tilebench.write("start.yaml", BOARDS)
    process = tilebench.start("hunt", config, "--versus", RULES, "-o", "found", "--steps", 10**7)
    printed, _ = interrupt_once_saved(tilebench, process, number)
    kept = (tilebench.folder / "found/finds.txt").read_text()
    assert printed == ("" if number == signal.SIGKILL else kept)
    check_finds(tilebench, kept)
    hunt(tilebench, BOARDS, RULES, steps=1)


def test_a_terminal_shows_progress(tilebench):
    ours, theirs = pty.openpty()
    arguments = [
        "hunt",
        tilebench.write("start.yaml", ROW),
        "--versus",
        "bound,plain",
        "--steps",
        "1",
        "-o",
        "found",
    ]
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run(
        [tilebench.path, *arguments], cwd=tilebench.folder, stderr=theirs, env=environment, check=True
    )
    assert re.match(rb"\rtrying the suite: \d+%", os.read(ours, 1000))
    os.close(ours)
    os.close(theirs)
