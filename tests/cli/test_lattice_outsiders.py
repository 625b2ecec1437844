"""Lattices, wrap and optional cells, as plug-ins and outside solvers get them."""

import json
import shutil
import sys

import pytest

PUZZLES = {
    "lattice": {"board": "2x3x3", "pieces": ["L3"]},
    "wrap": {"board": "4x6", "wrap": ["columns"], "pieces": ["L3"]},
    "optional": {"board": ["?..", "...", "..?"], "pieces": ["I2", "L3"]},
}
CAUSES = {
    "lattice": "lattices other than the square",
    "wrap": "boards that wrap",
    "optional": "optional cells",
}
DECLINES = [sys.executable, "-S", "-c", 'print(\'{"status": "unsupported", "note": "asked"}\')']


def run(tilebench, problem, strategies):
    instances = [{"name": name, "problem": problem, **puzzle} for name, puzzle in PUZZLES.items()]
    suite = tilebench.write("suite.yaml", json.dumps({"instances": instances, "strategies": strategies}))
    tilebench("run", suite, "-o", "out", "--time-limit", 60)
    return {(row["family"], row["strategy"]): row for row in tilebench.rows()}


def test_a_command_gets_only_what_it_lists(tilebench):
    listed = ["dlx", *PUZZLES]
    commands = [{"name": name, "command": DECLINES, "format": "json", "features": [name]} for name in listed]
    rows = run(tilebench, "count", [*commands, {"name": "judge", "command": DECLINES}])
    for puzzle in PUZZLES:
        assert puzzle in rows[puzzle, "judge"]["note"]
        for name in listed:
            note = rows[puzzle, name]["note"]
            assert note == "asked" if name == puzzle else f"'features' leave out {puzzle}" in note


def test_a_model_is_checked_as_a_witness(tilebench):
    lies = [sys.executable, "-S", "-c", "print('s SATISFIABLE'); print('v 1 0')"]
    strategies = [
        {"name": "sat", "command": ["picosat"], "format": "cnf"},
        {"name": "liar", "command": lies, "format": "cnf"},
    ]
    instances = [{"name": name, "problem": "tile", **puzzle} for name, puzzle in PUZZLES.items()]
    suite = tilebench.write("suite.yaml", json.dumps({"instances": instances, "strategies": strategies}))
    tilebench("run", suite, "-o", "out", "--time-limit", 60, code=1)
    verdicts = [(row["strategy"], row["answer"], row["verdict"] == "wrong") for row in tilebench.rows()]
    assert sorted(verdicts) == [("liar", "1", True)] * 3 + [("sat", "1", False)] * 3


def test_a_plug_in_gets_the_geometry_if_it_asks(tilebench):
    for name in ("stranded", "lonely", "any_cover"):
        tilebench.build_plugin(tilebench.root / f"examples/plugins/{name}.c")
    rules = [
        {"name": name, "use": "bound", "rules": ["area", {"plugin": f"./{name}.so"}]}
        for name in ("stranded", "lonely")
    ]
    area = {"name": "area", "use": "bound", "rules": ["area"]}
    rows = run(tilebench, "count", [area, *rules, {"name": "cover", "plugin": "./any_cover.so"}])
    for puzzle, cause in CAUSES.items():
        assert len({rows[puzzle, name]["answer"] for name in ("area", "stranded", "cover")}) == 1
        assert f"the rule 'lonely' does not take {cause}" in rows[puzzle, "lonely"]["note"]
    for puzzle in ("lattice", "wrap"):
        assert int(rows[puzzle, "stranded"]["nodes"]) < int(rows[puzzle, "area"]["nodes"])


def test_a_lattice_is_never_laid_out_as_a_grid(tilebench):
    source = shutil.copy(tilebench.root / "examples/plugins/recursive.c", tilebench.folder / "bold.c")
    source.write_text(source.read_text().replace(".solve =", ".features = TB_ANY_COVER, .solve ="))
    tilebench.build_plugin(source)
    for row in run(tilebench, "count", [{"name": "bold", "plugin": "./bold.so"}]).values():
        assert row["status"] == "unsupported" and "tb_layout_new" in row["note"]


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (
            {
                "lattice": "hex",
                "board": {"cells": [[-3, 5], [-3, 6], [-3, 7], [0, -9]]},
                "pieces": ["dihexes"],
            },
            "no piece can cover the cell [0, -9]",
        ),
        (
            {"board": "6x6x6", "pieces": ["I4"]},
            "with each cell [a, b, c] shaded where a + b + c is 0 modulo 4, the pieces cannot cover exactly",
        ),
        (
            {
                "lattice": "triangle",
                "board": {"cells": [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]]},
                "pieces": ["diamonds"],
            },
            "coloured as a chessboard, the board has 3 cells of one colour and 1 of the other",
        ),
        ({"board": ["?....", "....."], "pieces": ["I4"]}, "no choice of pieces has an area of 9 to 10"),
        ({"board": ["?....", "....."], "pieces": ["I4:2"]}, "the board has 9 cells that must be covered"),
    ],
)
def test_a_reason_is_in_the_terms_of_the_board(tilebench, case, reason):
    assert reason in json.loads(tilebench("solve", "tile", "--json", stdin=json.dumps(case)).stdout)["note"]
