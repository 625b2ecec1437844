"""The Python package, from the checkout. test_python_install.py and tests/pip have the ways to install it."""

import itertools
import json
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "python"))

from tilebench import (  # noqa: E402
    Error,
    InputError,
    LimitError,
    OutputError,
    ProgramError,
    RunError,
    load,
    run,
    solve,
    tilings,
)

SVG = "{http://www.w3.org/2000/svg}"
SMALL = {"name": "small", "problem": "count", "board": (2, 3)}
ENDLESS = {"name": "endless", "problem": "count", "board": (30, 30)}
# The lengths of board at which tests/cli/plugins/unruly.c goes wrong.
CRASHES, EXITS, BOASTS, CHATTERS = 2, 5, 6, 7


@pytest.fixture(autouse=True)
def surroundings(tilebench, monkeypatch):
    monkeypatch.chdir(tilebench.folder)
    monkeypatch.setenv("TILEBENCH_PROGRAM", str(tilebench.path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))


@pytest.fixture
def unruly(tilebench):
    return tilebench.build_plugin("tests/cli/plugins/unruly.c")


@pytest.mark.parametrize(
    "board, rows",
    [
        *((size, ("...", "...")) for size in [(2, 3), [2, 3], "2x3", "2 × 3", {"height": 2, "width": 3}]),
        ((numpy.int64(2), numpy.uint8(3)), ("...", "...")),
        (["#...", "#..."], ("#...", "#...")),
        (numpy.array(["#...", "#..."]), ("#...", "#...")),
        (iter(["#...\n", "#...\n"]), ("#...", "#...")),
        ("#.../#...", ("#...", "#...")),
        ("\r\n\t#...  \r\n\t#...\r\n  ", ("#...", "#...")),
    ],
)
def test_each_form_of_a_board(board, rows):
    result = solve("count", board=board)
    assert (result.answer, result.board) == (2, rows)
    free = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "."]
    assert sorted(cell for piece in result.witness for cell in piece.cells) == free


@pytest.mark.parametrize(
    "problem, keys, answer",
    [
        ("count", {"pieces": "I2"}, 3),
        ("count", {"pieces": ("I2", "L3")}, 5),
        ("count", {"pieces": {"shape": ["##", "#."]}}, 2),
        ("count", {"pieces": [{"shape": "\n  ##\n  #.\n"}]}, 2),
        ("count", {"pieces": ["\n  ##\n  #.\n"]}, 2),
        ("count", {"pieces": [{"set": 3}]}, 3),
        ("count", {"pieces": ["I1", {"name": "I2", "copies": range(1, 3)}]}, 7 + 11),
        ("count", {"pieces": ["I1", {"name": "I2", "copies": "2.."}]}, 11 + 3),
        ("count", {"pieces": "I2", "gaps": True}, 1 + 7 + 11 + 3),
        ("count", {"pieces": "I2", "distinct": True}, 2),
        ("count", {"pieces": "#/#", "rotate": False}, 1),
        ("count", {"pieces": ["L4:1", "I2:1"]}, 2),
        ("count", {"pieces": ["L4:1", "I2:1"], "reflect": numpy.True_}, 4),
        ("tile", {"pieces": "I2", "threads": 2, "memory_limit": "64MiB", "time_limit": 30.5}, 1),
        ("pack", {"pieces": ["I2", "L3"]}, 3),
        ("pack", {"pieces": "O4", "maximize": "cells"}, 4),
        ("pack", {"pieces": ["I2", {"name": "O4", "worth": 9}]}, 10),
    ],
)
def test_each_key_reaches_the_program(problem, keys, answer):
    assert solve(problem, board=(2, 3), **keys).answer == answer


def test_an_empty_cover_is_text_and_not_a_path():
    with pytest.raises(InputError, match="dlx:1:1: there is no line of items"):
        solve("count", dlx="")


def test_a_result_has_what_the_program_prints(tilebench):
    result = solve("pack", board=(4, 5), pieces="T4", strategy="memo:rules=area", seed=0)
    flags = ["--board=4x5", "--piece=T4", "--strategy=memo:rules=area", "--seed=0", "--json"]
    printed = json.loads(tilebench("solve", "pack", *flags).stdout)
    same = ["status", "seed", "nodes", "prunes", "memo_hits", "peak_bytes", "rules"]
    assert {name: getattr(result, name) for name in same} == {name: printed[name] for name in same}
    assert [list(map(list, piece.cells)) for piece in result.witness] == printed["witness"]
    assert pickle.loads(pickle.dumps(result)) == result


def test_letters_are_placed_pieces():
    result = solve("tile", board="aa./...", pieces=["I2", "L4"], reflect=True)
    assert [(piece.letter, piece.label, piece.cells) for piece in result.placed] == [
        ("a", "I2", ((0, 0), (0, 1)))
    ]
    assert "a" in [text.text for text in ElementTree.fromstring(result.svg()).iter(f"{SVG}text")]


@pytest.mark.parametrize(
    "limit, status",
    [
        ({"time_limit": 1e-5}, "timeout"),
        ({"cpu_limit": "10us"}, "timeout"),
        ({"node_limit": 9}, "node_limit"),
        ({"memory_limit": 9}, "memory_limit"),
    ],
)
def test_a_limit_gives_no_answer_and_no_error(limit, status):
    result = solve("count", board=(30, 30), strategy="memo", **limit)
    assert (result.status, result.answer, result.upper) == (status, None, None)
    assert repr(result).startswith(f"<Result count: {status}, at least ")


def test_notes_and_warnings_are_passed_on():
    assert "--reflect" in repr(solve("tile", board=(6, 10), pieces="pentominoes:1"))
    refused = solve("count", board=(2, 3), distinct=True, strategy="plain")
    assert (refused.status, refused.answer) == ("unsupported", None) and "distinct" in refused.note
    with pytest.warns(UserWarning, match="^'memo' uses one thread") as caught:
        solve("count", board=(2, 3), strategy="memo", threads=2)
    assert caught[0].filename == __file__


def test_answers_of_any_length_are_exact_and_print():
    # A cell is empty or holds the monomino.
    keys, count = {"board": (4, 4000), "pieces": "I1", "gaps": True}, 2**16000
    result = solve("count", **keys)
    assert result.answer - count == 0
    assert len(f"{result.answer}") == 4817 and str(result.answer).endswith(str(count % 10**9))
    assert "of 4,817 digits" in repr(result) and "of 4,817 digits" in result._repr_html_()
    runs = run({"strategies": ["auto"], "instances": [{**SMALL, **keys, "expect": count}]})
    assert runs.answer[0] - count == 0 and runs.verdict[0] == "ok"
    assert str(result.answer) in runs.to_csv() and str(result.answer)[:20] in repr(runs[["answer"]])


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"board": ["...", ".!."]}, "board[1]: a stray '!'"),
        ({"board": "\n  ...\n   ..\n"}, "board[1]: a blank in a row"),
        ({"board": None}, "count needs 'board'"),
        ({"board": b"..."}, "board: expected text, a number, a list or a dict, but found bytes"),
        ({"pieces": {"I2", "L3"}}, "pieces: expected text, a number, a list or a dict, but found set"),
        ({"pieces": ["I2", {"nme": "L3"}]}, "pieces[1].nme: in a piece: unknown key 'nme'; did you mean"),
        ({"pieces": [{"name": "I2", "copies": range(0, 5, 2)}]}, "pieces[0].copies: range(0, 5, 2) is empty"),
        ({"pieces": [{"name": "I2", "label": "a\u2028b\x85"}]}, "pieces[0].label: a label is one line"),
        ({"pieces": [{"name": "I2", "label": 'é😀,":[{'}, "Q9"]}, "pieces[1]: unknown piece 'Q9'"),
        ({"board": {"cells": [(0, 0), (0, 1.5)]}}, "board.cells[1][1]: '1.5' is no coordinate"),
        ({"maximize": "cells"}, "maximize: only pack can maximize cells"),
        ({"time_limit": 0}, "--time-limit: '0' is not a positive time"),
        ({"strategy": "--help"}, "--strategy: unknown strategy '--help'"),
        ({"problem": "--help"}, "unknown problem '--help'"),
    ],
)
def test_bad_input_is_named_by_its_keys(keys, message):
    with pytest.raises(InputError) as caught:
        solve(**{"problem": "count", "board": (2, 3), **keys})
    assert str(caught.value).startswith(message)
    assert isinstance(caught.value, ValueError) and isinstance(caught.value, Error)


@pytest.mark.parametrize(
    "length, message", [(CRASHES, "signal 6"), (EXITS, "exit code 7"), (BOASTS, "witness|overlap")]
)
def test_a_plug_in_that_goes_wrong_gives_no_result(unruly, length, message):
    with pytest.raises(ProgramError, match=message):
        solve("pack", board=(1, length), pieces="I1", strategy=Path(unruly.name))


def test_a_plug_in_may_print(unruly):
    assert solve("pack", board=(1, CHATTERS), pieces="I1", strategy=unruly).answer == CHATTERS


@pytest.mark.parametrize("label", ["<b>&", '"><script>alert(1)</script>', "é😀 #: \\u0041"])
def test_labels_stay_text_in_a_notebook(label):
    result = solve("tile", board=(1, 3), pieces=["I1:1", {"name": "I2", "label": label}])
    assert {piece.label for piece in result.witness} == {"I1", label}
    texts = ElementTree.fromstring(result._repr_svg_()).iter(f"{SVG}text")
    assert {text.text for text in texts} == {"I1", label}
    page = ElementTree.fromstring(result._repr_html_().replace("<br>", "<br/>"))
    assert {part.tag for part in page.iter() if SVG not in part.tag} == {"div", "br"}
    assert label in "".join(page.itertext())


def test_what_is_drawn():
    frame = solve("frame", figures=["111/101/111", "\n 1\n"])
    assert frame.board is None and 'aria-label="3 by 3 cells"' in frame.svg()
    assert 'aria-label="2 by 2 cells"' in solve("tile", board=(2, 2)).svg()
    assert solve("count", board=(0, 0)).svg() is None
    large = solve("count", board=(130, 130), pieces="I1")
    assert large.svg() is None and "Too large to draw" in large._repr_html_()


COVER = """
    | Names are the user's.
    a <b> 0:2|é | x
    a <b> x:$1$
    a é x:red
    <b> é x:red
    <b> x:blue
"""


def test_an_exact_cover_as_text_or_as_a_file(tilebench):
    path = tilebench.write("-cover.txt", COVER)
    for dlx in (COVER, path, path.name):
        result = solve("count", dlx=dlx, strategy="dlx")
        assert (result.answer, result.board, result.svg()) == (2, None, None)
        assert sorted(map(sorted, tilings(dlx=dlx))) == [[1], [2, 3]]
    lines = [line.strip() for line in COVER.splitlines()]
    assert result.options == tuple(lines[2 + number] for number in result.witness)
    assert pickle.loads(pickle.dumps(result)) == result
    assert solve("tile", dlx="a b\na\n").witness is None
    assert solve("tile", dlx="0:1|a\n").witness == ()


def test_a_notebook_shows_the_options_as_text():
    shown = solve("tile", dlx="<b> & | x\n& <b> x:</div>\n")._repr_html_()
    page = ElementTree.fromstring(shown.replace("<br>", "<br/>"))
    assert "1: & <b> x:</div>" in list(page.itertext()) and "Too large" not in shown


@pytest.mark.parametrize(
    "problem, keys, message",
    [
        ("count", {"dlx": "a b\na c\n"}, "^dlx:2:3: "),
        ("count", {"dlx": "a b\na \udc80\n"}, "^dlx:2:"),
        ("count", {"dlx": "absent.dlx"}, "absent.dlx"),
        ("count", {"dlx": COVER, "board": (2, 3), "rotate": False}, "does not go with board, rotate"),
        ("count", {"dlx": ["a", "a"]}, "expected text or a path, but found list"),
        ("pack", {"dlx": COVER}, "pack"),
    ],
)
def test_a_bad_exact_cover_is_refused(problem, keys, message):
    with pytest.raises(InputError, match=message):
        solve(problem, **keys)


def test_a_suite_of_exact_covers(tilebench):
    entry = {"name": "c", "problem": "count", "file": tilebench.write("c.dlx", COVER)}
    assert run({"strategies": ["auto", "memo"], "instances": [entry]}, "out").answer.tolist() == [2, 2]


def test_run_takes_a_dict_or_a_path_and_gives_what_load_gives(tilebench):
    cases = tilebench.write("cases.in", "1\n2 3\n...\n...\n").relative_to(tilebench.folder)
    entries = [SMALL, {"name": "filed", "problem": "count", "file": cases}]
    runs = run({"name": "é x", "strategies": ["memo"], "instances": entries})
    assert list(runs.columns) == list(tilebench.rows("results/é x/runs.csv")[0])
    assert runs.answer.tolist() == [2, 2] and type(runs.answer[0]) is int
    assert runs.equals(load("results/é x"))
    tilebench.write("-odd.yaml", "instances: [{name: a, problem: count, board: 2x3}]")
    assert len(run(Path("-odd.yaml"), out=Path("-out"))) == len(tilebench.rows("-out/runs.csv")) == 4


def test_run_keeps_solutions_as_the_program_does(tilebench):
    run({"strategies": ["memo"], "instances": [{**SMALL, "problem": "tile"}]}, "out")
    (kept,) = (tilebench.folder / "out/solutions").rglob("*.json")
    assert [len(cells) for cells in json.loads(kept.read_text())["witness"]] == [3, 3]


def test_the_flags_of_run(tilebench):
    suite = {"instances": [SMALL, ENDLESS, {**SMALL, "name": "other"}]}
    keys = {"strategies": ["plain", "memo"], "only": ["sm*", "endless"], "repeats": 2, "node_limit": 50}
    runs = run(suite, "out", jobs=1, isolate=True, **keys)
    assert runs.groupby(["instance", "status"]).size().to_dict() == {
        ("small", "solved"): 4,
        ("endless", "node_limit"): 4,
    }
    assert runs.answer[runs.instance == "endless"].tolist() == [None] * 4
    assert run(suite, "out", jobs=1, isolate=True, **keys).equals(runs)
    assert not run(suite, "out", jobs=1, isolate=True, fresh=True, **keys).wall_s.equals(runs.wall_s)


def test_rows_have_their_seeds_and_crashes_can_be_retried(tilebench):
    flaky = {"name": "flaky", "command": ["sh", "-c", "test -d ready && echo 2"]}
    suite = {"strategies": [flaky], "instances": [SMALL], "repeats": 2}
    with pytest.raises(RunError):
        run(suite, "out", cpu_limit=30)
    (tilebench.folder / "ready").mkdir()
    runs = run(suite, "out", cpu_limit=30, retry="crashed")
    assert runs.answer.tolist() == [2, 2] and runs.cpu_limit_s.tolist() == [30.0, 30.0]
    assert runs.seed.dtype == "Int64" and runs.seed.is_unique


def test_a_folder_made_from_a_dict_runs_again_under_a_tag(tilebench):
    first = run({"strategies": ["memo"], "instances": [SMALL]}, "first")
    again = run("first", "again", tag="mine-2", any_build=True)
    assert again.nodes.equals(first.nodes) and again.answer.tolist() == [2]
    assert "mine-2" in (tilebench.folder / "again/manifest.json").read_text()


def test_a_wrong_answer_raises_with_the_rows():
    with pytest.raises(RunError, match="memo says 2, but expect says 3") as caught:
        run({"strategies": ["memo"], "instances": [{**SMALL, "expect": 3}]}, "out")
    assert caught.value.runs.verdict.tolist() == ["wrong"] and "Results are in" not in str(caught.value)


def test_what_run_and_load_refuse(tilebench):
    with pytest.raises(InputError, match=r"^instances\[1\]\.limits\.time: "):
        run({"instances": [SMALL, {**ENDLESS, "limits": {"time": "soon"}}]})
    with pytest.raises(InputError, match=r"bad\.yaml:2:1: .*unknown key 'repets'"):
        run(tilebench.write("bad.yaml", "name: x\nrepets: 2\n"))
    with pytest.raises(InputError, match="^only: the list is empty"):
        run({"instances": [SMALL]}, only=[])
    endless = {}
    endless["instances"] = [endless]
    with pytest.raises(InputError, match="contain itself"):
        run(endless)
    with pytest.raises(OutputError, match="cannot make the folder"):
        run({"instances": [SMALL]}, "bad.yaml/out")
    with pytest.raises(InputError, match="there is no runs.csv in this folder"):
        load(".")


def test_solve_needs_only_the_standard_library(tilebench):
    script = f"""if True:
        import tilebench
        assert "<svg" in tilebench.solve("count", board=(2, 3))._repr_html_()
        tilebench.run({{"instances": [{SMALL}]}}, "out")"""
    done = subprocess.run([sys.executable, "-S", "-c", script], capture_output=True, text=True)
    assert "ModuleNotFoundError: run and load need pandas" in done.stderr
    assert not (tilebench.folder / "out").exists()


def test_a_wrong_choice_of_program_is_named(monkeypatch):
    monkeypatch.setenv("TILEBENCH_PROGRAM", "./absent")
    with pytest.raises(ProgramError, match="TILEBENCH_PROGRAM is './absent'"):
        solve("count", board=(2, 3))


def processes_in(folder):
    """Children that start a session of their own still work in the test's folder."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder and int(process.name) != os.getpid():
                found[int(process.name)] = (process / "maps").read_text()
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def interrupt(folder, statement, is_under_way, send):
    """The interpreter lives on after the interrupt, as a notebook's does."""
    script = f"""if True:
        import signal, tilebench
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            {statement}
        except KeyboardInterrupt:
            print("interrupted", flush=True)
            input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as python:
        try:
            wait_until(is_under_way)
            send(python.pid, signal.SIGINT)
            wait_until(lambda: list(processes_in(folder)) == [python.pid])
            assert python.stdout.readline() == b"interrupted\n"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(python.pid, signal.SIGKILL)


def has_loaded(folder, name):
    return lambda: any(name in maps for maps in processes_in(folder).values())


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "python alone"])
def test_ctrl_c_ends_solve(tilebench, send):
    statement = 'tilebench.solve("count", board=(30, 30), strategy="plain")'
    interrupt(tilebench.folder, statement, has_loaded(tilebench.folder, str(tilebench.path)), send)


@pytest.mark.parametrize(
    "statement",
    [
        'tilebench.solve("count", board=(30, 30), strategy="plain")',
        f'tilebench.run(dict(strategies=["plain"], instances=[{ENDLESS}]), "out")',
    ],
    ids=["solve", "run"],
)
def test_the_program_dies_with_python(tilebench, statement):
    with subprocess.Popen(
        [sys.executable, "-c", f"import tilebench; {statement}"], start_new_session=True
    ) as python:
        try:
            wait_until(has_loaded(tilebench.folder, str(tilebench.path)))
            python.kill()
            wait_until(lambda: not processes_in(tilebench.folder))
        finally:
            for left in processes_in(tilebench.folder):
                with suppress(ProcessLookupError):
                    os.kill(left, signal.SIGKILL)


def test_tilings_come_as_they_are_asked_for(tilebench):
    both = {frozenset(piece.cells for piece in tiling) for tiling in tilings(board=(2, 3))}
    assert len(both) == 2 and {piece.cells for piece in solve("tile", board=(2, 3)).witness} in both
    assert list(tilings(board=(3, 3))) == []
    assert len(list(tilings(board=(2, 4), pieces="tetrominoes", distinct="rotations"))) == 4
    endless = tilings(board=(60, 60), pieces="I2")
    assert len({frozenset(tiling) for tiling in itertools.islice(endless, 50)}) == 50
    endless.close()
    assert not processes_in(tilebench.folder)


def test_tilings_raise_rather_than_end_early():
    with pytest.raises(LimitError):
        list(tilings(board=(8, 8), pieces="I2", node_limit=1000))
    with pytest.raises(InputError, match="L33"):
        list(tilings(board=(2, 3), pieces="L33"))


def test_boards_in_other_characters_and_as_cells():
    drawing = """
         XX
        XXXX
         XX
    """
    assert solve("count", board=drawing, free="X", pieces="I2").answer == 1
    assert solve("count", board="###/###", free="#", pieces="I2").answer == 3
    result = solve("tile", board={"cells": [(-1, 5), (-1, 6)]}, pieces={"cells": [(0, 0), (1, 0)]})
    assert result.witness[0].cells == ((-1, 5), (-1, 6))
    assert ElementTree.fromstring(result._repr_svg_()).tag == f"{SVG}svg"


def test_ctrl_c_while_the_program_starts_ends_it(monkeypatch):
    started, start = [], subprocess.Popen

    def interrupted_start(*arguments, **options):
        started.append(start(*arguments, **options))
        signal.raise_signal(signal.SIGINT)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", interrupted_start)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve("count", board=(30, 30), time_limit=60)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert started[0].returncode is not None


def test_ctrl_c_ends_a_plug_in_that_never_stops(tilebench):
    source = """#include <tilebench/strategy.h>
        #include <stdio.h>
        static void pack(tb_run *run, const tb_instance *instance, const tb_options *options) {
          fclose(fopen("spinning", "w"));
          for (;;) {}
        }
        TB_STRATEGY_PLUGIN(.name = "spin", .solve = {[TB_PACK] = pack});"""
    tilebench.build_plugin(tilebench.write("spin.c", source))
    statement = (
        "tilebench.child._SECONDS_TO_STOP = 0.1; "
        'tilebench.solve("pack", board=(1, 1), pieces="I1", strategy="./spin.so")'
    )
    interrupt(tilebench.folder, statement, (tilebench.folder / "spinning").exists, os.kill)


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "python alone"])
def test_ctrl_c_ends_run_and_keeps_its_rows(tilebench, send):
    sleeper = {"name": "sleeper", "command": ["sh", "-c", "touch asleep; sleep 600 & wait"]}
    entries = [{**SMALL, "strategies": ["memo"]}, {**SMALL, "name": "slow", "strategies": [sleeper]}]
    suite, runs = {"instances": entries}, tilebench.folder / "out/runs.csv"

    def is_under_way():
        return (tilebench.folder / "asleep").exists() and runs.exists() and "solved" in runs.read_text()

    interrupt(tilebench.folder, f'tilebench.run({suite}, "out", jobs=2)', is_under_way, send)
    with pytest.warns(UserWarning, match="did not finish"):
        kept = load("out")
    assert kept.answer.tolist() == [2]
    resumed = run(suite, "out", only="small")
    assert resumed.wall_s.tolist() == kept.wall_s.tolist()


STEPS = ("..", "..", "", ".#", ".#")


@pytest.mark.parametrize(
    "board",
    [
        STEPS,
        [["..", ".."], [".#", ".#"]],
        numpy.array([["..", ".."], [".#", ".#"]]),
        ["..\n..", ".#\n.#"],
        "\n    ..\n    ..\n\n    .#\n    .#\n    ",
        {"cells": numpy.argwhere([[[1, 1], [1, 1]], [[1, 0], [1, 0]]])},
    ],
)
def test_a_solid_board_in_each_form(board):
    found = solve("count", board=board, lattice="cube", pieces="#\n\n#")
    assert (found.answer, found.board, found.lattice, found.origin) == (3, STEPS, "cube", (0, 0, 0))


def test_empty_lines_in_a_flat_text_are_left_out():
    assert solve("count", board="..\n\n..", pieces="#\n\n#").answer == 2
    assert solve("frame", figures=["1\n\n1", "1"]).answer == 3


@pytest.mark.parametrize("board", [(2, 1, 1), "2x1x1", {"layers": 2, "height": 1, "width": 1}])
def test_a_size_with_layers_makes_the_pieces_solid(board):
    assert solve("count", board=board, pieces=[{"shape": "#\n\n#"}], rotate=False).answer == 1


@pytest.mark.parametrize(
    "lattice, cells, optional",
    [
        ("square", [(-1, 5)], [(-1, 6)]),
        ("cube", [(-1, 5, 2)], [(0, 5, 2)]),
        ("hex", [(-1, 5)], [(0, 4)]),
        ("triangle", [(-1, 5, 1)], [(0, 5, 0)]),
        ("sphere", [(-1, 5, 2)], [(0, 4, 2)]),
    ],
)
def test_solutions_have_the_coordinates_of_the_lattice(lattice, cells, optional):
    both = tuple(cells + optional)
    keys = {"lattice": lattice, "board": {"cells": cells, "optional": optional}, "pieces": {"cells": both}}
    found = solve("tile", **keys)
    assert [piece.cells for piece in found.witness] == [both]
    assert list(tilings(**keys)) == [found.witness]
    assert ElementTree.fromstring(found.svg()).tag == f"{SVG}svg"


def test_a_size_of_three_sides_and_a_board_that_wraps():
    ring = solve("count", board=(4, 1, 1), wrap="layers", pieces="I2")
    assert (ring.answer, ring.lattice, ring.wrap, len(ring.board)) == (2, "cube", ("layers",), 7)
    assert ring.svg()
    with pytest.raises(InputError, match=r"^wrap\[1\]: .*'columns'"):
        solve("count", board=(2, 2), wrap=["rows", "colums"], pieces="I2")
    with pytest.raises(InputError, match=r"^board.cells\[1\]: .*off the sphere lattice"):
        solve("count", lattice="sphere", board={"cells": [(0, 0, 0), (0, 0, 1)]}, pieces="I2")
