"""Lists of tilings, shapes listed twice, classes under turns, and boards as other programs write them."""

import json

import pytest

RED_AND_BLUE = (
    "board: 2x3\npieces: [{name: L3, copies: 1, label: red}, {shape: '.#/##', copies: 1, label: blue}]"
)
TETROMINOES = ["--board", "2x4", "--piece", "tetrominoes"]


def solve(tilebench, problem, *flags, **options):
    return json.loads(tilebench("solve", problem, "--json", *flags, **options).stdout)


def different(tilings):
    return {frozenset(json.dumps(piece) for piece in tiling) for tiling in tilings}


def test_a_hard_board_lists_tilings_without_counting_them(tilebench):
    flags = ["--board", "9x10", "--piece", "pentominoes:1", "--node-limit", 500000]
    tilings = solve(tilebench, "tile", *flags, "--all", 2)["tilings"]
    assert len(different(tilings)) == 2
    for tiling in tilings:
        assert len({tuple(cell) for piece in tiling for cell in piece}) == 90 and len(tiling) == 18
    assert "a limit stopped the listing" in tilebench("solve", "tile", *flags, "--all", 10**6, code=4).stderr


def test_json_holds_the_list(tilebench):
    result = solve(tilebench, "count", "--board", "2x3", "--piece", "L3", "--all", 5)
    assert result["answer"] == "2" and len(different(result["tilings"])) == len(result["tilings"]) == 2
    assert len(solve(tilebench, "count", "--board", "2x3", "--sample", 5)["tilings"]) == 5
    assert solve(tilebench, "count", "--board", "3x3", "--all", 5)["tilings"] == []
    lines = tilebench(
        "solve", "count", "--board", "2x3", "--all", 5, "--json", "--stream"
    ).stdout.splitlines()
    assert [json.loads(line)["witness"] for line in lines] == result["tilings"]


def test_a_shape_listed_twice_keeps_its_labels(tilebench):
    result = solve(tilebench, "count", "--all", 9, stdin=RED_AND_BLUE)
    assert result["answer"] == "2"
    assert [sorted(labels) for labels in [result["labels"], *result["tiling_labels"]]] == [
        ["blue", "red"]
    ] * 3
    tilebench("solve", "tile", "--svg", "out.svg", stdin=RED_AND_BLUE)
    assert all(label in (tilebench.folder / "out.svg").read_text() for label in ("red", "blue"))


def test_a_shape_with_two_worths_is_two_kinds(tilebench):
    case = "board: 2x2\npieces: [{name: I2, copies: 1, worth: 9}, {name: I2, copies: 1, worth: 5}]"
    assert solve(tilebench, "pack", stdin=case)["answer"] == "14"


def test_copies_listed_apart_are_the_same_instance(tilebench):
    entries = [
        {"name": name, "problem": "count", "board": "2x3", "pieces": pieces}
        for name, pieces in (("apart", ["L3:1", "L3:1"]), ("together", ["L3:2"]))
    ]
    apart, together = tilebench.run_suite(json.dumps({"strategies": ["memo"], "instances": entries}))
    assert apart["answer"] == "2" and apart["instance_hash"] == together["instance_hash"]


def test_classes_under_turns_alone(tilebench):
    flags = ["--distinct", "--distinct=rotations"]
    assert [solve(tilebench, "count", *TETROMINOES, flag)["answer"] for flag in flags] == ["3", "4"]
    entries = [
        {"name": str(kind), "problem": "count", "board": "2x4", "pieces": ["tetrominoes"], "distinct": kind}
        for kind in (True, "rotations")
    ]
    rows = tilebench.run_suite(json.dumps({"strategies": ["auto"], "instances": entries}))
    assert [row["answer"] for row in rows] == ["3", "4"] and rows[0]["instance_hash"] != rows[1][
        "instance_hash"
    ]


@pytest.mark.parametrize(("flags", "stdin"), [(["--board", "###/###"], ""), ([], "###\n###\n")])
def test_a_board_drawn_with_hashes_asks_for_free(tilebench, flags, stdin):
    assert "--free" in tilebench("solve", "count", *flags, "--piece", "I2", stdin=stdin, code=2).stderr
    assert solve(tilebench, "count", *flags, "--piece", "I2", "--free", "#", stdin=stdin)["answer"] == "3"


@pytest.mark.parametrize(
    ("flags", "stdin"),
    [
        (["--free", "X"], "  XX\nXXXX\nXX\n"),
        (["--free", "X"], "\ufeff  XX  \r\nXXXX\r\nXX\r\n\r\n"),
        (["--free", "■o"], "□□■■\n■oo■\n■■□□"),
        ([], "free: X\nboard: ['  XX', XXXX, XX]"),
        ([], "free: X\nboard: |2\n    XX\n  XXXX\n  XX\n"),
        ([], "board: {cells: [[-1, 0], [-1, 1], [0, -2], [0, -1], [0, 0], [0, 1], [1, -2], [1, -1]]}"),
    ],
)
def test_other_drawings_and_cells_give_the_same_board(tilebench, flags, stdin):
    result = solve(tilebench, "count", *flags, "--piece", "I2", "--with-board", stdin=stdin)
    assert (result["board"], result["answer"]) == (["##..", "....", "..##"], "4")


def test_a_witness_has_the_boards_own_coordinates(tilebench):
    case = {
        "board": {"cells": [[-7, 3], [-6, 3], [-6, 4]]},
        "pieces": [{"cells": [[0, 0], [0, -1], [-1, 0]]}],
    }
    assert solve(tilebench, "tile", stdin=json.dumps(case))["witness"] == [case["board"]["cells"]]


def test_such_instances_rerun_from_their_results(tilebench):
    tilebench.write("home/drawn.txt", " XX\nXXXX\nXXXX\n")
    entries = [
        {"name": "drawn", "problem": "count", "file": "drawn.txt", "free": "X", "pieces": ["I2:2", "I2"]},
        {
            "name": "listed",
            "problem": "count",
            "board": {"cells": [[0, -1], [0, 0]]},
            "pieces": [{"cells": [[0, 0]]}],
        },
    ]
    tilebench(
        "run",
        tilebench.write("home/s.yaml", json.dumps({"strategies": ["auto"], "instances": entries})),
        "-o",
        "out",
    )
    tilebench("bundle", "out", "-o", "bundle")
    (tilebench.folder / "home/drawn.txt").unlink()
    tilebench("run", "bundle", "-o", "again")
    assert [row["answer"] for row in tilebench.rows()] == ["6", "1"]
    assert tilebench.untimed(tilebench.rows("again/runs.csv")) == tilebench.untimed(tilebench.rows())


@pytest.mark.parametrize(
    ("case", "place", "cause"),
    [
        ("free: X\nboard: [..., ...]", "2:8", "none of the free characters 'X'"),
        ("free: X\nboard: |\n  X\tX\n", "3:4", "a tab"),
        ("board: {cells: [[0, 0], [0, 0]]}", "1:25", "listed twice"),
        ("board: {cells: [[0, 0, 1]]}", "1:17", "3 coordinates"),
        ("board: {cells: [[0, 0.5]]}", "1:21", "no coordinate"),
        ("board: {cells: [[0, 0], [0, 99999]]}", "1:16", "past the limits"),
        ("board: 2x3\npieces: [{cells: []}]", "2:18", "no cells"),
        ("board: 2x3\ndistinct: rotation", "2:11", "rotations"),
    ],
)
def test_mistakes_name_their_place(tilebench, case, place, cause):
    said = tilebench("solve", "count", tilebench.write("case.yaml", case).name, code=2).stderr
    assert f"case.yaml:{place}:" in said and cause in said


def test_an_unknown_answer_needs_no_quotes(tilebench):
    config = """
strategies: [memo]
instances:
  - {name: a, problem: count, generate: {kind: rectangle, height: 2, width: [3, 6, 9]}, expect: [2, ?, ?]}
"""
    assert [row["answer"] for row in tilebench.run_suite(config)] == ["2", "4", "8"]
    rows = tilebench.run_suite(config.replace("?]", "9]"), code=1)
    assert [row["verdict"] == "wrong" for row in rows] == [False, False, True]


def test_json_with_an_emoji_is_read(tilebench):
    case = {"board": "2x3", "pieces": [{"name": "L3", "label": "🧩 é"}]}
    assert solve(tilebench, "tile", stdin=json.dumps(case))["labels"] == ["🧩 é"] * 2
