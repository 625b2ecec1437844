"""The generator `medley`."""

import hashlib
import json

import pytest
import yaml

LATTICES = ["square", "cube", "hex", "triangle", "sphere"]
OUTLINES = ["box", "disc", "ring", "blob", "rooms"]


def suite(problem, keys, **parameters):
    entry = {"name": "a", "problem": problem, **keys, "generate": {"kind": "medley", **parameters}}
    return json.dumps({"strategies": ["dlx" if problem != "pack" else "memo"], "instances": [entry]})


def instances(tilebench, problem="tile", **parameters):
    tilebench.write("suite.yaml", suite(problem, {}, **parameters))
    tilebench("generate", "suite.yaml", "-o", "frozen")
    (stored,) = (path for path in (tilebench.folder / "frozen/instances").iterdir() if path.suffix != ".tsv")
    return yaml.safe_load(stored.read_text())


def free_cells(instance):
    return instance["board"].count(".")


def size_of(piece):
    return "".join(piece["shape"]).count("#")


# Published results name their instances by seed, so a change here makes them impossible to repeat.
SIGNATURES = {
    "square": "e4f2db54",
    "cube": "c57cfcb1",
    "hex": "4c3a5ac7",
    "triangle": "d7eb1de4",
    "sphere": "053bcf7d",
}


@pytest.mark.parametrize("lattice", LATTICES)
def test_what_is_planted_has_a_tiling_and_is_the_same_everywhere(tilebench, lattice):
    layers = {"layers": 2} if lattice in ("cube", "sphere") else {}
    shape = {"size": 6, **layers, "outline": OUTLINES, "room": 2, "breadth": 2, "holes": 0.05}
    pieces = {"largest": 4, "scatter": [0, 0.3], "copies": ["unlimited", "bag", "ranges"]}
    config = suite("tile", {"lattice": lattice, "wrap": "rows"}, **shape, **pieces, optional=[0, 0.2])
    rows = tilebench.run_suite(config)
    assert {row["answer"] for row in rows} == {"1"}
    assert sum(int(row["free_cells"]) for row in rows) > 10 * len(rows)
    assert {row["param_outline"] for row in rows} == set(OUTLINES)
    hashes = sorted(row["instance_hash"] for row in rows)
    assert hashlib.sha256("".join(hashes).encode()).hexdigest()[:8] == SIGNATURES[lattice]
    tilebench("run", tilebench("generate", "suite.yaml", "-o", "frozen").stdout.strip(), "-o", "again")
    assert sorted(row["instance_hash"] for row in tilebench.rows("again/runs.csv")) == hashes


@pytest.mark.parametrize(
    ("parameters", "board"),
    [
        ({"size": 5, "outline": "disc"}, "#...#/...../...../...../#...#"),
        ({"size": 5, "outline": "ring", "breadth": 1}, "#...#/.###./.###./.###./#...#"),
        ({"height": 3, "width": 7, "outline": "rooms", "room": 3, "breadth": 1}, "...#.../......./...#..."),
    ],
)
def test_outlines(tilebench, parameters, board):
    (instance,) = instances(tilebench, keep="all", **parameters)
    assert "/".join(instance["board"].split()) == board


def test_a_flaw_keeps_the_area_of_the_bag_and_mostly_spoils_the_tiling(tilebench):
    parameters = {"size": 8, "outline": "disc", "copies": "bag", "flaws": 1, "count": 10}
    for instance in instances(tilebench, **parameters):
        assert free_cells(instance) == sum(size_of(piece) * piece["copies"] for piece in instance["pieces"])
    answers = [row["answer"] for row in tilebench.run_suite(suite("tile", {}, **parameters))]
    assert answers.count("0") > 5


def test_an_inventory_has_more_than_fits_and_worths_by_size(tilebench):
    (instance,) = instances(tilebench, "pack", size=8, kinds=6, copies="bag", worth=10)
    pieces = instance["pieces"]
    assert len(pieces) == 6
    assert sum(size_of(piece) * piece["copies"] for piece in pieces) > free_cells(instance)
    assert all(5 * size_of(piece) <= piece["worth"] <= 10 * size_of(piece) for piece in pieces)


@pytest.mark.parametrize("lattice", LATTICES)
def test_there_are_no_more_kinds_than_shapes(tilebench, lattice):
    config = suite("count", {"lattice": lattice}, size=2, kinds=9, smallest=1, largest=1)
    assert [row["answer"] for row in tilebench.run_suite(config)] == ["1"]


def test_optional_cells_are_a_share_of_the_free_ones(tilebench):
    (instance,) = instances(tilebench, size=10, keep="all", optional=0.2)
    assert instance["board"].count("?") == 20
