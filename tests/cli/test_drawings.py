"""Drawings on every lattice, in the terminal and as SVG, against the witness that they show."""

import itertools
import json
import math
import re
import textwrap
import xml.etree.ElementTree as ET

import pytest

ROW = math.sqrt(3) / 2
STEPS = {
    "square": [(0, 1), (1, 0)],
    "hex": [(0, 1), (1, 0), (1, -1)],
    "cube": [(0, 0, 1), (0, 1, 0), (1, 0, 0)],
    "sphere": [step for step in itertools.product((-1, 0, 1), repeat=3) if step.count(0) == 1],
}
BENT = {
    "square": [[0, 0], [0, 1], [1, 0]],
    "hex": [[0, 0], [0, 1], [1, 1]],
    "triangle": [[0, 0, 0], [0, 0, 1], [0, 1, 0]],
    "cube": [[0, 0, 0], [0, 0, 1], [0, 1, 0]],
    "sphere": [[0, 0, 0], [0, 1, 1], [1, 1, 2]],
}
PYRAMID = [[i + j + z, i - j, z] for z in range(3) for i in range(3 - z) for j in range(3 - z)]
TETRAHEDRON = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]


def packed(tilebench, lattice, sides, wrap=()):
    """A packing of bent pieces: its witness, its text and its SVG."""
    case = {"lattice": lattice, "board": "x".join(map(str, sides)), "pieces": [{"cells": BENT[lattice]}]}
    command = "solve", "pack", "--strategy", "bound", "--node-limit", 400
    stdin = json.dumps(case | ({"wrap": wrap} if wrap else {}))
    witness = json.loads(tilebench(*command, "--json", stdin=stdin, code=None).stdout)["witness"]
    shown = tilebench(*command, "--show", "--svg", "a.svg", stdin=stdin, code=None).stdout
    pieces = [[tuple(cell) for cell in piece] for piece in witness]
    return pieces, shown.split("\n")[1:], ET.parse(tilebench.folder / "a.svg").getroot()


def neighbours(lattice, cell, sides, wrap):
    if lattice == "triangle":
        row, column, half = cell
        way = 2 * half - 1
        found = [(row, column, 1 - half), (row + way, column, 1 - half), (row, column + way, 1 - half)]
    else:
        found = [tuple(a + b for a, b in zip(cell, step, strict=True)) for step in STEPS[lattice]]
    axes = ["layers", "rows", "columns"][-len(sides) :]
    periods = [side * (axis in wrap) for side, axis in zip(sides, axes, strict=True)] + [0]
    return [tuple(a % p if p else a for a, p in zip(other, periods, strict=False)) for other in found]


def typed_at(lattice, cell, sides):
    """The line and the character."""
    if lattice == "hex":
        return cell[0], 2 * cell[1] + cell[0]
    if lattice == "triangle":
        return cell[0], 2 * cell[1] + cell[2] + cell[0]
    return cell if lattice == "square" else (cell[0] * (sides[1] + 1) + cell[1], cell[2])


def loops_of(path):
    return [
        [(float(x), float(y)) for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", loop)]
        for loop in path.get("d").split("z")[:-1]
    ]


def covers(path, x, y):
    if "a" in path.get("d"):  # circles, each from its left end
        return any(math.dist((x - 0.48, y), start) < 0.1 for (start,) in loops_of(path))
    sides = [side for loop in loops_of(path) for side in itertools.pairwise(loop + loop[:1])]
    crossed = [(a, b) for a, b in sides if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in crossed) % 2 == 1


def fills_at(svg, x, y):
    """Of the cells in the panels, which are the opaque paths in the first group."""
    paths = svg.find("{*}g").findall("{*}path[@fill]")
    solid = [
        path for path in paths if not path.get("fill-opacity") and path.get("fill") not in ("none", "#22252a")
    ]
    return [path.get("fill") for path in solid if covers(path, x, y)]


def captions(svg):
    places = [
        (text, re.match(r"translate\((\S+) (\S+)\)", text.get("transform")))
        for text in svg.findall(".//{*}text")
    ]
    return [(text.text, float(place[1]), float(place[2])) for text, place in places]


@pytest.mark.parametrize(
    ("lattice", "sides", "wrap"),
    [
        ("hex", (4, 5), []),
        ("triangle", (6, 6), []),
        ("cube", (3, 4, 4), []),
        ("sphere", (3, 4, 5), []),
        ("square", (4, 5), ["rows", "columns"]),
        ("hex", (4, 4), ["rows"]),
        ("triangle", (3, 4), ["columns"]),
        ("cube", (4, 2, 4), ["layers", "columns"]),
    ],
)
def test_a_piece_has_its_own_letter_where_its_cells_are_typed(tilebench, lattice, sides, wrap):
    pieces, lines, svg = packed(tilebench, lattice, sides, wrap)
    places = [[typed_at(lattice, cell, sides) for cell in piece] for piece in pieces]
    letters = ["".join({lines[line][at] for line, at in piece}) for piece in places]
    assert len(pieces) > 3 and len(set(letters)) == len(pieces)
    assert all(len(letter) == 1 and letter.isalpha() for letter in letters)
    assert lattice != "triangle" or "v" not in letters
    if len(sides) == 2 and not wrap:
        return
    seen = {(word, *fills_at(svg, x, y)) for word, x, y in captions(svg) if word in letters}
    fills = dict(seen)
    assert len(seen) == len(fills) == len(pieces)
    owners = {cell: letter for piece, letter in zip(pieces, letters, strict=True) for cell in piece}
    for cell, letter in owners.items():
        touching = {owners.get(other) for other in neighbours(lattice, cell, sides, wrap)} - {None, letter}
        assert all(fills[other] != fills[letter] for other in touching)


@pytest.mark.parametrize("lattice", ["hex", "triangle"])
def test_a_slanted_cell_is_painted_as_its_piece(tilebench, lattice):
    pieces, _, svg = packed(tilebench, lattice, (5, 5))

    def centre(row, column, half=0):
        if lattice == "hex":
            return column + row / 2 + 0.5, (row + 2 / 3) * ROW
        return column + row / 2 + (1 + half) / 2, (row + (1 + half) / 3) * ROW

    fills = {cell: fills_at(svg, *centre(*cell)) for piece in pieces for cell in piece}
    for piece in pieces:
        assert [fills[cell] for cell in piece] == [fills[piece[0]][:1]] * 3
        around = {other for cell in piece for other in neighbours(lattice, cell, (5, 5), [])} - set(piece)
        assert all(fills.get(other) != fills[piece[0]] for other in around)


def test_both_ends_of_a_joint_between_layers_are_marked(tilebench):
    pieces, _, svg = packed(tilebench, "cube", (3, 3, 3))
    joints = sum((layer + 1, *rest) in piece for piece in pieces for layer, *rest in piece)
    (marks,) = svg.findall(".//{*}path[@fill='#22252a']")
    pointing_up = [tip[1] < foot[1] for tip, foot, _ in loops_of(marks)]
    assert joints > 0 and pointing_up.count(True) == pointing_up.count(False) == joints
    assert [word for word, *_ in captions(svg) if word.startswith("layer")] == [
        "layer 0",
        "layer 1",
        "layer 2",
    ]


def test_a_huge_solid_has_headings_but_no_captions(tilebench):
    tilebench("solve", "tile", "--board", "2x130x128", "--piece", "##/##//##/##", "--svg", "a.svg")
    assert (tilebench.folder / "a.svg").read_text().count("<text") == 2 + 2  # the layers' names, and the key


def test_a_piece_is_open_where_it_crosses_a_seam(tilebench):
    case = "board: .##.\nwrap: [columns]\npieces: [I2]"
    shown = tilebench("solve", "tile", "--show", "--svg", "a.svg", stdin=case).stdout
    assert shown.split("\n")[1:3] == ["A##A", "The left edge joins the right edge."]
    svg = ET.parse(tilebench.folder / "a.svg").getroot()
    (seams,) = svg.findall(".//{*}path[@stroke-dasharray]")
    (borders,) = svg.findall(".//{*}path[@fill='none']")
    (ghosts,) = svg.findall(".//{*}path[@fill-opacity]")
    assert seams.get("d") == "M1 1L1 0M5 0L5 1" and not re.search("M1 1L1 0|M5 0L5 1", borders.get("d"))
    assert covers(ghosts, 0.5, 0.5) and covers(ghosts, 5.5, 0.5)


def heap(tilebench, cells, pieces, *flags):
    case = {"lattice": "sphere", "board": {"cells": cells}, "pieces": pieces}
    return tilebench("solve", "tile", *flags, stdin=json.dumps(case)).stdout


def test_a_heap_of_balls_is_stood_on_its_base(tilebench):
    shown = heap(tilebench, PYRAMID, [{"cells": [[0, 0, 0]]}], "--show", "--svg", "a.svg")
    assert re.sub("[A-Z]", "o", shown).split("\n")[1:9] == [
        *("o o o   z = 0", "o o o", "o o o", ""),
        *(" o o    z = 1", " o o", ""),
        "  o     z = 2",
    ]
    (beneath,) = ET.parse(tilebench.folder / "a.svg").findall(".//{*}path[@fill-opacity]")
    assert len(loops_of(beneath)) == 9 + 4


@pytest.mark.parametrize("sign", [1, -1])
def test_a_heap_that_is_turned_is_not_mirrored(tilebench, sign):
    def turns_right(a, b, c, d):
        u, v, w = ([y - x for x, y in zip(a, other, strict=True)] for other in (b, c, d))
        return sum(u[i] * (v[i - 2] * w[i - 1] - v[i - 1] * w[i - 2]) for i in range(3)) > 0

    cells = [[sign * x, y, z] for x, y, z in TETRAHEDRON]
    pieces = [{"cells": [[0, 0, 0]], "copies": 1, "label": label} for label in "PQRS"]
    result = json.loads(heap(tilebench, cells, pieces, "--json"))
    given = {label: cell for label, (cell,) in zip(result["labels"], result["witness"], strict=True)}
    layers = heap(tilebench, cells, pieces, "--show").partition("\n")[2].split("\n\n")
    drawn = {
        match[0]: (height, row, match.start())
        for height, layer in enumerate(layers[:2])
        for row, line in enumerate(layer.split("\n")[: 2 - height])
        for match in re.finditer("[P-S]", line)
    }
    assert turns_right(*map(drawn.get, "PQRS")) == turns_right(*map(given.get, "PQRS"))


def test_optional_cells_and_holes_show_but_padding_does_not(tilebench):
    ring = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0]]
    case = {"lattice": "hex", "board": {"cells": ring, "optional": [[2, 1]]}, "pieces": [{"cells": ring}]}
    shown = tilebench("solve", "tile", "--show", "--svg", "a.svg", stdin=json.dumps(case)).stdout
    assert shown.split("\n")[1:4] == [" A A", "A # A", " A ?"]
    svg = ET.parse(tilebench.folder / "a.svg").getroot()
    assert [len(loops_of(path)) for path in svg.findall(".//{*}path[@fill='#4a4f57']")] == [1]
    assert [word for word, *_ in captions(svg)] == ["?"]


@pytest.mark.parametrize(
    ("lattice", "rows"),
    [
        ("hex", [" . . ?", ". # . .", " . . ."]),
        ("triangle", ["  ^v^", " ^v#v?", " v^v"]),
        ("cube", ["..#", "?..", "", "#..", "###"]),
        ("sphere", [". . .", " . ?", "", " . .", ". . ."]),
    ],
)
def test_a_bare_board_is_shown_as_it_was_typed(tilebench, lattice, rows):
    case = {"lattice": lattice, "board": "\n".join(rows), "pieces": [{"cells": BENT[lattice], "copies": 9}]}
    shown = tilebench("solve", "tile", "--show", stdin=json.dumps(case)).stdout
    assert re.sub(" +layer .", "", shown) == "0\n" + textwrap.dedent("\n".join(rows)) + "\n\n"


def test_a_label_that_is_its_letter_needs_no_legend(tilebench):
    shown = tilebench("solve", "tile", "--board", "3x3x3", "--piece", "soma", "--show").stdout
    assert set(re.findall("[A-Z:]", shown)) == set("VLTZABP")


SCREW = [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
HOOK = [[0, 0], [0, 1], [0, 2], [1, 2]]


@pytest.mark.parametrize(
    ("case", "piece", "hint"),
    [
        (
            {"lattice": "cube", "board": {"cells": [[-a, b, c] for a, b, c in SCREW]}},
            SCREW,
            "there is one with --reflect .*the mirror image of a solid is another piece",
        ),
        (
            {"lattice": "cube", "board": "2x1x1", "rotate": False},
            [[0, 0, 0], [0, 0, 1]],
            "one without --no-rotate",
        ),
        (
            {"lattice": "hex", "board": {"cells": [[b, a] for a, b in HOOK]}},
            HOOK,
            r"one with --reflect \(.*\)$",
        ),
        ({"board": "#.##/..#.", "wrap": ["columns"]}, HOOK, "one with --reflect"),
        (
            {"board": {"cells": [[0, 0], [0, 1], [0, 2]], "optional": [[1, 0], [2, 2]]}},
            HOOK,
            "one with --reflect",
        ),
    ],
)
def test_a_hint_is_true_of_the_lattice(tilebench, case, piece, hint):
    done = tilebench("solve", "tile", stdin=json.dumps(case | {"pieces": [{"cells": piece}]}))
    assert done.stdout == "0\n" and re.search(hint, done.stderr.strip())
