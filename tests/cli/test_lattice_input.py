"""What people type for lattices, wrapping and optional cells, and how it is stored."""

import json

import pytest


def solved(tilebench, problem="count", flags=(), **keys):
    return json.loads(tilebench("solve", problem, "-", "--json", *flags, stdin=json.dumps(keys)).stdout)


ONE_CELL = {"square": "I1", "cube": "I1", "hex": "monohexes", "triangle": "moniamonds", "sphere": "I1"}
STAIRS = [[0, 0, 0], [0, 0, 1], [1, 0, 1]]


@pytest.mark.parametrize(
    ("lattice", "board", "cells"),
    [
        ("cube", "..//#.", STAIRS),
        ("cube", "..\n\n\n#.\n", STAIRS),
        ("cube", [[".."], ["#."]], STAIRS),
        ("cube", ["./#", "#/."], [[0, 0, 0], [1, 1, 0]]),
        ("cube", {"layers": 2, "height": 1, "width": 1}, [[0, 0, 0], [1, 0, 0]]),
        ("hex", " . ./. . .", [[0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]),
        ("hex", "#. ./. # .", [[0, 1], [0, 2], [1, 0], [1, 2]]),
        ("hex", "../.#", [[0, 0], [0, 1], [1, 0]]),
        ("triangle", " ^/^v^", [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]),
        ("triangle", "\u25bd.", [[0, 0, 0], [0, 0, 1]]),
        ("triangle", "#./ .#", [[0, 0, 1], [1, 0, 0]]),
        ("triangle", "1x1", [[0, 0, 0], [0, 0, 1]]),
        ("sphere", "2x2x2", [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]),
        ("sphere", " .//. .", [[0, 0, 2], [1, 0, 1], [1, 0, 3]]),
        ("sphere", {"cells": [[-1, 0, 10**9 - 1]]}, [[-1, 0, 10**9 - 1]]),
        ("triangle", {"cells": [[10**9, -(10**9), 1]]}, [[10**9, -(10**9), 1]]),
    ],
)
def test_a_board_has_these_cells(tilebench, lattice, board, cells):
    witness = solved(tilebench, lattice=lattice, board=board, pieces=[ONE_CELL[lattice]])["witness"]
    assert sorted(cell for piece in witness for cell in piece) == sorted(cells)


@pytest.mark.parametrize(
    ("answer", "keys"),
    [
        (9, {"board": "2x2x2", "pieces": [{"cells": [[0, 0], [0, 1]]}]}),
        (9, {"board": "2x2x2", "pieces": ["#//#"]}),
        (1, {"board": "1x2x2", "pieces": [{"set": 4}]}),
        (2, {"board": "1x2x3"}),
        (3, {"lattice": "sphere", "board": "2x2x2", "pieces": [{"shape": "##"}]}),
        (3, {"lattice": "sphere", "board": "2x2x2", "pieces": ["dihexes"]}),
        (4, {"lattice": "sphere", "board": "2x2x2", "pieces": ["trihexes", "monohexes:1"]}),
        (20, {"lattice": "triangle", "board": " ^v^v^/^v^v^v^/v^v^v^v/ v^v^v", "pieces": [{"shape": "^v"}]}),
        (2, {"lattice": "triangle", "free": "^vx", "board": "^x^o/v^x", "pieces": [{"shape": "##"}]}),
        (1, {"board": "X?/XX", "free": "X", "pieces": ["I2", "L3"]}),
        (1, {"board": "X?", "free": "X?", "pieces": ["I1"]}),
        (3, {"board": "A..A/....", "wrap": "columns", "pieces": ["I2"]}),
        (1, {"lattice": "hex", "board": ". A/ A .", "pieces": ["dihexes:1", "monohexes"]}),
        (2, {"lattice": "cube", "board": "A./..//A./..", "pieces": ["I2:2", "O4:1"]}),
    ],
)
def test_a_puzzle_has_this_count(tilebench, answer, keys):
    assert solved(tilebench, **keys)["answer"] == str(answer)


def test_soma_has_one_of_each_piece_with_its_letter(tilebench):
    assert sorted(solved(tilebench, "tile", board="3x3x3", pieces="soma")["labels"]) == sorted("VLTZABP")


def test_the_list_draws_a_solid_piece_in_layers(tilebench):
    assert (
        "A       B       P\n##   ###   ###   ##.   ## ..   ## .#   ## #.\n"
        in tilebench("list", "pieces").stdout
    )


def test_a_trace_has_the_coordinates_of_the_witness(tilebench):
    case = json.dumps(
        {"lattice": "triangle", "board": {"cells": [[-3, 5, 1], [-3, 6, 0]]}, "pieces": "diamonds"}
    )
    shown = tilebench("solve", "tile", "-", "--trace", "--strategy", "plain", stdin=case).stdout
    assert "lay (-3,5,1) (-3,6,0)" in shown


def test_flags_reach_files(tilebench):
    assert solved(tilebench, flags=["--lattice", "hex", "--piece", "dihexes"], board="../..")["answer"] == "2"
    assert solved(tilebench, "tile", flags=["--piece", "soma"], board="3x3x3")["answer"] == "1"
    torus = solved(tilebench, flags=["--wrap", "rows", "--wrap", "columns"], board="4x4", pieces="I2")
    assert torus["answer"] == "272"
    flags = "--lattice", "sphere", "--piece", "trihexes:0..1", "--piece", "I1"
    assert solved(tilebench, flags=flags, board="2x2x2", reflect=True)["answer"] == "5"
    judged = "1\n2 2\n..\n..\n"
    assert (
        tilebench("solve", "count", "--wrap", "rows,columns", "--piece", "I2", stdin=judged).stdout == "2\n"
    )
    assert "square lattice" in tilebench("solve", "count", "--lattice", "hex", stdin=judged, code=2).stderr
    stated = tilebench("solve", "count", "--lattice", "hex", stdin="lattice: cube\nboard: 2x2", code=2)
    assert "1:10: this is on the cube lattice, but hex" in stated.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lattice: hexx\nboard: 2x2", "1:10: unknown lattice 'hexx'; did you mean 'hex'?"),
        ("lattice: hex\nboard: 2x2x2", "2:8: the hex lattice is flat"),
        ("lattice: hex\nboard: 2x2", "the hex lattice has no default piece"),
        (
            "lattice: sphere\nboard: {cells: [[0, 0, 1]]}",
            "2:17: the cell [0, 0, 1] is off the sphere lattice",
        ),
        ("lattice: triangle\nboard: {cells: [[0, 0, 2]]}", "2:17: the cell [0, 0, 2] is off the triangle"),
        ("lattice: cube\nboard: {cells: [[0, 0]]}", "2:17: a cell is [layer, row, column], but this has 2"),
        ("board: 2x2x2\npieces: [{cells: [[0, 0, 0], [0, 1]]}]", "2:30: a cell is [layer, row, column]"),
        ("board: {cells: [[0, 0]], optional: [[0, 0]]}", "1:17: the cell [0, 0] is listed twice"),
        (
            "board: 2x2\npieces: [soma]",
            "2:10: the square lattice has no set 'soma', which needs the lattice cube",
        ),
        ("board: 2x2x2\npieces: [trihexes]", "needs the lattice hex or sphere; it has sets such as tricubes"),
        (
            "lattice: sphere\nboard: 2x2x2\npieces: [trihexes:1]",
            "3:10: on the sphere lattice, trihexes take all",
        ),
        ("lattice: sphere\nboard: 2x2x2\npieces: [trihexes:1..]", "only with --reflect"),
        ("board: 2x2x2\npieces: [pentacube]", "did you mean 'pentacubes'?"),
        ("board: 2x2x2\npieces: [{set: 9}]", "limits of 1 to 8 cells"),
        ("lattice: hex\nboard: 2x2\npieces: [T4]", "3:10: the hex lattice has no piece 'T4'"),
        ("board: {cells: [[0, 0]]}\nwrap: rows", "2:7: wrap needs a board given by its size or a drawing"),
        ("board: 2x2\nwrap: [layers]", "2:7: the square lattice has no layers"),
        ("board: 2x2\nwrap: [row]", "2:8: unknown axis 'row'; did you mean 'rows'?"),
        ("board: 2x2\nwrap: rows\ndistinct: true", "2:7: a board that wraps has no distinct count"),
        ("lattice: sphere\nboard: 2x3x2\nwrap: rows", "3:7: the sphere lattice wraps only round an even"),
        (
            "lattice: hex\nwrap: rows\nboard: ' . ./. . .'",
            "3:8: to wrap, the drawing must fill a parallelogram",
        ),
        ("lattice: hex\nboard: |\n  . .\n  . .\n", "4:3: this cell is off the hex lattice"),
        ("lattice: hex\nboard: |\n   # #\n  # # #\n", "YAML reads this line as a comment"),
        ("lattice: triangle\nboard: '.../...'", "2:9: which way does this triangle point?"),
        ("lattice: triangle\nboard: '^v^/^v^'", "2:13: this triangle cannot point up"),
        ("lattice: triangle\nboard: 2x2\npieces: [^v^, v^v]", "3:10: a piece is a name"),
        ("lattice: sphere\nboard: '. .//. .'", "2:14: this cell is off the sphere lattice"),
        ("lattice: cube\nboard: '../..//..'", "2:16: layer 2 of the board has 1 row, but its first has 2"),
        ("lattice: cube\nboard: '../.'", "2:13: this row of the board is 1 long, but its first is 2"),
        ("lattice: cube\nboard: '.. ..'", "2:11: a blank in a row"),
        ("lattice: cube\nboard: '..//.A'", "2:14: no piece has the shape of the 1 cell marked 'A'"),
        ("board: ^v^/v^v", "for any other drawing, give its --lattice"),
        ("board: '..//..'", "layers need --lattice cube"),
        ("board: 4096x4096x4096", "1:8: the board spans 4096x4096x4096, past the limits"),
        ("board: 100x100x100\npieces: [soma]", "1:8: the pieces have too many places"),
        (
            "lattice: triangle\nboard: {cells: [[0, -1000000000, 0], [1000000000, 1000000000, 1]]}",
            "2:16: the board spans",
        ),
    ],
)
def test_a_fault_has_its_place_and_cause(tilebench, text, message):
    assert message in tilebench("solve", "count", "-", stdin=text, code=2).stderr


SUITE = """
isolate: true
strategies: [memo]
instances:
  - {name: flat, problem: count, board: 4x2, pieces: [I2]}
  - {name: tube, problem: count, board: 4x2, wrap: rows, pieces: [I2]}
  - {name: torus, problem: count, board: 4x2, wrap: [rows, columns], pieces: [I2]}
  - {name: loose, problem: count, board: "??/../../..", pieces: [I2]}
  - {name: slab, problem: count, board: 1x4x2, pieces: [I2]}
  - {name: box, problem: count, board: 2x2x2, pieces: [I2]}
  - {name: hex, problem: count, lattice: hex, file: board.txt, pieces: [{shape: "##"}]}
  - {name: halves, problem: count, lattice: triangle, board: 4x1, pieces: [{shape: "##"}]}
"""


def test_rows_tell_the_questions_apart_and_survive_freezing(tilebench):
    tilebench.write("board.txt", "..\n..\n..\n..\n")
    rows = tilebench.run_suite(SUITE)
    assert len({row["instance_hash"] for row in rows}) == len(rows)
    columns = ("lattice", "layers", "height", "width", "wrap", "answer")
    described = {row["family"]: " ".join(row[name] for name in columns) for row in rows}
    assert described["torus"] == "square 1 4 2 rows+columns 9"
    assert described["box"] == "cube 2 2 2  9"
    assert described["halves"] == "triangle 1 4 1  1"
    tilebench("generate", "suite.yaml", "-o", "frozen")
    tilebench("run", "frozen/suite.yaml", "-o", "again")
    assert tilebench.untimed(tilebench.rows("again/runs.csv")) == tilebench.untimed(rows)
