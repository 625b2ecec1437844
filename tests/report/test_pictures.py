"""Where pictures come from, and what they say of themselves."""

import html
import json
import random
import re
import shlex
import shutil

import pytest
from matplotlib.path import Path as Outline
from synthetic import run, write_solution
from tilebench_report.pictures.drawing import draw

SUITE = """
strategies: [memo]
instances:
  - {name: cases, problem: pack, file: cases.in}
  - name: strips
    problem: count
    generate: {kind: rectangle, height: 2, width: [1, 2, 3, 4, 5, 6], pieces: [I2]}
"""
CASES = "5\n" + "".join(f"1 {width} 1 2\n{'.' * width}\n##\n" for width in range(2, 7))


def pictures(done):
    found = re.findall(r'<template data-instance="(.*?)">(.*?)</template>', done.text("report.html"))
    return {html.unescape(name): figure for name, figure in found}


def test_what_the_folder_lacks_is_drawn_from_its_suite_only_while_that_is_unchanged(program, tmp_path):
    (tmp_path / "suite.yaml").write_text(SUITE)
    (tmp_path / "cases.in").write_text(CASES)
    program("run", "suite.yaml", "-o", "results")
    shutil.rmtree(tmp_path / "results/solutions")
    flags = "report", "results", "-o", "out", "--max-plots", 0
    drawn = pictures(program(*flags))
    assert len(drawn) == 11
    assert "pack: 3 pieces" in drawn["cases/5"]
    assert all(re.search("was found by (auto|dlx) for this report", figure) for figure in drawn.values())

    (tmp_path / "old").mkdir()
    for name in ("suite.yaml", "cases.in"):
        shutil.copy(tmp_path / name, tmp_path / "old")
    (tmp_path / "cases.in").write_text(CASES.replace("......", "...#.."))
    done = program(*flags)
    assert set(drawn) - set(pictures(done)) == {"cases/5"}
    assert "No picture for 1 of 11 instances" in done.text("report.html")
    assert len(pictures(program(*flags, "--suite", "old/suite.yaml"))) == 11
    assert "absent.yaml" in program(*flags, "--suite", "absent.yaml", status=2).stderr


def test_a_huge_suite_gives_the_command_that_draws_what_was_left_out(program, tmp_path):
    sides = list(range(1, 24))
    boards = {"kind": "rectangle", "height": sides, "width": sides, "pieces": ["I1"]}
    entry = {"name": "r", "problem": "count", "generate": boards}
    (tmp_path / "suite.yaml").write_text(json.dumps({"strategies": ["auto"], "instances": [entry]}))
    program("run", "suite.yaml", "-o", "results")
    done = program("report", "results", "-o", "out", "--max-plots", 0)
    (command,) = re.findall(
        r"No picture for \d+ of 529.*?To draw one: tilebench (.*?) NAME", done.text("report.html")
    )
    last = done.rows("instances")[-1]["instance"]
    assert last not in pictures(done)
    done = program(*shlex.split(html.unescape(command)), last, "--max-plots", 0)
    done.folder = tmp_path / "picture"
    assert list(pictures(done)) == [last]


def test_placed_pieces_labels_and_ranges_are_shown(report, folder):
    results = folder([run("f/1", "a", 1, problem="tile", answer=1)])
    pieces = [
        {"shape": ["##"], "copies": "1..3", "label": "<b>", "worth": 4},
        {"shape": ["##", "#."], "copies": 1, "label": "L"},
    ]
    instance = {"problem": "tile", "board": ["A...", "AA.#"], "pieces": pieces, "gaps": True}
    write_solution(results, "f/1", instance, [[[0, 2], [1, 2]]], "1", strategy="dlx", labels=["<b>"])
    figure = pictures(report(results))["f/1"]
    labels = re.findall(r"<text .*?translate\((.*?)\).*?>(.*?)</text>", figure)
    assert labels == [("2.5 0.5", "&#60;b&#62;"), ("1 1.5", "A")]
    for words in (
        "tile: there is a tiling",
        "&lt;b&gt; ×1..3 worth 4",
        "This tiling is from the run of dlx.",
    ):
        assert words in figure


def painted(svg, cell):
    """The fills at the middle of a cell. A hole takes back what the outline around it gave."""
    fills = []
    for fill, path in re.findall(r'<path fill="(.*?)" d="(.*?)"', svg):
        loops = [re.findall(r"[ML](\d+) (\d+)", loop) for loop in path.split("z")[:-1]]
        outlines = [Outline([(int(x), int(y)) for x, y in loop + loop[:1]]) for loop in loops]
        if sum(outline.contains_point((cell[1] + 0.5, cell[0] + 0.5)) for outline in outlines) % 2:
            fills.append(fill)
    return fills


def test_each_cell_has_the_one_colour_of_what_is_on_it():
    """Scattered cells make holes, islands and corners that touch."""
    chance = random.Random(1)
    cells = [(row, column) for row in range(6) for column in range(7)]
    boards = [{cell: chance.choice("#.A000001") for cell in cells} for _ in range(20)]
    requests = [
        {
            "board": [re.sub(r"\d", ".", "".join(board[r, c] for c in range(7))) for r in range(6)],
            "witness": [[cell for cell in cells if board[cell] == mark] for mark in "01"],
        }
        for board in boards
    ]
    for board, drawing in zip(boards, draw(requests), strict=True):
        looks = {(board[cell], *painted(drawing.svg, cell)) for cell in cells}
        assert len(looks) == len({fill for _, fill in looks}) == len(set(board.values()))


@pytest.mark.parametrize("piece", [[[0, 2]], [[-1, 0]], [[0, 2**70]], [["a", 0]], [], 7])
def test_a_damaged_solution_costs_only_its_own_picture(report, folder, piece):
    results = folder([run(name, "a", 1, problem="tile", answer=1) for name in ("f/1", "f/2")])
    instance = {"problem": "tile", "board": [".."], "pieces": [{"shape": ["##"]}]}
    write_solution(results, "f/1", instance, [piece], "1")
    write_solution(results, "f/2", instance, [[[0, 0], [0, 1]]], "1")
    done = report(results)
    assert list(pictures(done)) == ["f/2"] and "piece 1 of the witness is not on the board" in done.stderr


COVERS = """
strategies: [auto, dlx]
instances:
  - {name: covers, problem: count, file: "*.dlx"}
  - {name: wide, problem: tile, file: wide.txt, from: dlx}
  - {name: board, problem: count, board: 2x3}
"""


@pytest.mark.parametrize("is_stored", [True, False])
def test_an_exact_cover_shows_its_options_as_text(program, tmp_path, is_stored):
    items = [f"i{number}" for number in range(200)]  # with as many options, more than a board may have cells
    (tmp_path / "wide.txt").write_text("\n".join([" ".join(items), *items]))
    (tmp_path / "odd.dlx").write_text("a <b> c&d | x\n<b> c&d\nc&d x:</li>\na <b> x:</li>\n")
    (tmp_path / "none.dlx").write_text("a b\na\n")
    (tmp_path / "suite.yaml").write_text(COVERS)
    program("run", "suite.yaml", "-o", "results")
    if not is_stored:
        shutil.rmtree(tmp_path / "results/solutions")
    done = program("report", "results", "-o", "out", "--max-plots", 1)
    drawn = pictures(done)
    lines = {name: list(map(html.unescape, re.findall("<li>([^<]*)</li>", drawn[name]))) for name in drawn}
    assert lines["covers/odd/1"] == ["2: c&d x:</li>", "3: a <b> x:</li>"]
    assert lines["wide/1"][-2:] == ["40: i39", "and 160 more"]
    assert "count: 1 solution<" in drawn["covers/odd/1"] and "There is no solution" in drawn["covers/none/1"]
    assert [name for name in drawn if "<svg" in drawn[name]] == ["board"]
    assert "Height, or options" in done.text("report.html") and "warning" not in done.stderr
    assert '"Engines"' in done.text("report.html")


def test_the_rows_say_what_is_a_cover_and_not_the_names_of_files(program, tmp_path):
    items = [f"i{number}" for number in range(200)]
    (tmp_path / "mixed.dlx").mkdir()
    (tmp_path / "mixed.dlx/board.txt").write_text(("." * 150 + "\n") * 150)
    (tmp_path / "cover.dlx").write_text("\n".join([" ".join(items), *items]))
    entries = [{"name": "a", "file": "cover*"}, {"name": "b", "file": "mixed.dlx/board.txt"}]
    suite = {"strategies": ["auto"], "instances": [entry | {"problem": "tile"} for entry in entries]}
    (tmp_path / "suite.yaml").write_text(json.dumps(suite))
    program("run", "suite.yaml", "-o", "results")
    done = program("report", "results", "-o", "out", "--max-plots", 0)
    assert list(pictures(done)) == ["a/cover/1"]
    assert "Too large for the page: b/1." in done.text("report.html")


def test_exact_covers_are_compared_and_reported_from_a_bundle(program, tmp_path):
    (tmp_path / "suite.yaml").write_text("instances: [{name: c, problem: count, file: c.dlx}]")
    for name, cover in (("old", "a b\na\nb\na b\n"), ("new", "a b\na b\n")):
        (tmp_path / "c.dlx").write_text(cover)
        program("run", "suite.yaml", "-o", name)
    program("bundle", "new", "-o", "bundle")
    (tmp_path / "c.dlx").unlink()
    (results,) = [path.parent for path in (tmp_path / "bundle").rglob("runs.csv")]
    shutil.rmtree(results / "solutions")
    assert "<li>1: a b</li>" in pictures(program("report", results, "-o", "out", "--max-plots", 0))["c/1"]
    program("compare", "new", results, "--nodes", "exact")
    assert "differ in content" in program("compare", "old", "new", status=2).stderr


LATTICES = """
strategies: [auto]
instances:
  - {name: box, problem: tile, board: 2x2x3, pieces: [L3]}
  - {name: comb, problem: tile, lattice: hex, board: 2x3, wrap: [rows], pieces: [{cells: [[0, 0], [0, 1]]}]}
"""


def test_a_picture_is_on_the_lattice_of_its_instance(program, tmp_path):
    (tmp_path / "suite.yaml").write_text(LATTICES)
    program("run", "suite.yaml", "-o", "results")
    next((tmp_path / "results/solutions").iterdir()).unlink()  # so that one is found anew
    done = program("report", "results", "-o", "out", "--max-plots", 0, "--by", "lattice")
    box, comb = pictures(done).values()
    assert "2 × 2 × 3 on the cube lattice" in box and ">layer 1<" in box
    assert "2 × 3 on the hex lattice" in comb and "hex lattice; rows wrap round" in comb
    assert [row["lattice"] for row in done.rows("summary")] == ["cube", "hex"]


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ({"lattice": "fudge"}, "there is no lattice 'fudge'"),
        ({"witness": [[[0, 0]]]}, "piece 1 of the witness is not on the board"),
        ({"witness": [[[1, 0, 1]]]}, "piece 1 of the witness is not on the board"),
        ({"witness": [[[1, 0, 0]]], "wrap": 7, "origin": "here", "shapes": [["", "", "#"], 3]}, ""),
    ],
)
def test_a_damaged_solid_is_refused_or_drawn_as_far_as_it_goes(more, error):
    (drawing,) = draw([{"lattice": "cube", "board": ["..", "..", "", "."]} | more])
    assert drawing.error == error and (error or "layer 1" in drawing.svg)
