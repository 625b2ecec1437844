"""Exports, checked by solvers that share nothing with ours: picosat, and GLPK's glpsol."""

import json
import random
import re
import signal
import subprocess
from collections import Counter

import pytest

SHAPES = [["#"], ["##"], ["###"], ["##", "#."], ["##", "##"], ["###", ".#."], ["##.", ".##"], ["#.#"]]
DOMINO, LONG = {"shape": ["##"]}, {"shape": ["#" * 9]}
EDGES = [
    {"board": ["##"], "pieces": [DOMINO]},
    {"board": ["##"], "pieces": [{**DOMINO, "copies": 2}]},
    {"board": ["."], "pieces": [DOMINO]},
    {"board": ["..#."], "pieces": [DOMINO]},
    {"board": ["..", ".."], "pieces": [DOMINO, {**LONG, "copies": 1}]},
    {"board": ["..", ".."], "pieces": [DOMINO, {**LONG, "copies": 0}]},
    {"board": ["..", ".."], "pieces": [{**DOMINO, "copies": 0}]},
    {"board": ["..", ".."], "pieces": [{**DOMINO, "copies": 1 << 20}]},
    {"board": ["." * 20], "pieces": [{"shape": ["#" * 18]}, DOMINO]},
]


def random_case(seed):
    chance = random.Random(seed)
    height, width = chance.randint(2, 3), chance.randint(3, 4)
    board = ["".join(chance.choices(".#", [9, 1], k=width)) for _ in range(height)]
    pieces = [{"shape": shape} for shape in chance.sample(SHAPES[1:], 2) + SHAPES[:1] * chance.randint(0, 1)]
    for piece in pieces:
        if chance.random() < 0.5:
            piece["copies"] = chance.randint(1, 3)
    return {"board": board, "pieces": pieces, "reflect": seed % 2 == 0, "rotate": seed % 5 > 0}


CASES = EDGES + [random_case(seed) for seed in range(40)]


def ask(tilebench, problem, case, form):
    """Our answer, and the export."""
    given = json.dumps(case)
    answer = int(tilebench("solve", problem, stdin=given).stdout)
    return answer, tilebench("export", problem, "--format", form, stdin=given).stdout


def legend(export):
    """By the number of a placement: its piece (0 for a gap) and its cells."""
    joined = re.sub(r"\n\S+   and", "", export)
    found = re.findall(r"^\S+ (?:option |variable |x)(\d+): (?:piece (\d+)|a gap) on (.*)", joined, re.M)
    return {int(number): (int(piece or 0), cells.split()) for number, piece, cells in found}


def free_cells(case):
    return sorted(f"({r},{c})" for r, row in enumerate(case["board"]) for c, x in enumerate(row) if x == ".")


def models(cnf):
    said = subprocess.run(["picosat", "--all"], input=cnf, capture_output=True, text=True).stdout
    found = [list(map(int, re.findall(r"-?\d+", part))) for part in re.findall(r"(?:^v .*\n)+", said, re.M)]
    assert f"s SOLUTIONS {len(found)}\n" in said
    return found


def optimum(tilebench, lp):
    """The objective and the placements chosen, or None if there is no integer solution."""
    report = tilebench.folder / "report.txt"
    subprocess.run(
        ["glpsol", "--lp", tilebench.write("x.lp", lp), "-o", report], check=True, capture_output=True
    )
    said = report.read_text()
    if "INTEGER OPTIMAL" not in said:
        assert "INTEGER EMPTY" in said
        return None
    return int(re.search(r"worth = (\d+)", said)[1]), [int(x) for x in re.findall(r" x(\d+) +\* +1 ", said)]


def exact_covers(dlx):
    """Counts by the rules of Knuth's DLX3, where a name has at most 8 characters."""
    header, *options = [line.split() for line in dlx.splitlines() if not line.startswith("|")]
    ranges, is_secondary = {}, False
    for word in header:
        if word == "|":
            is_secondary = True
            continue
        least, most, name = re.fullmatch(r"(?:(?:(\d{1,7}):)?([1-9]\d{0,6})\|)?([^:|]{1,8})", word).groups()
        assert name not in ranges and not (is_secondary and most)
        ranges[name] = (0, 1) if is_secondary else (int(least or most or 1), int(most or 1))

    def count(first, used):
        total = all(used[name] >= least for name, (least, _) in ranges.items())
        for i in range(first, len(options)):
            if all(used[name] < ranges[name][1] for name in options[i]):
                total += count(i + 1, used + Counter(options[i]))
        return total

    return count(0, Counter())


def test_each_model_of_the_cnf_is_one_tiling(tilebench):
    answers = []
    for case in CASES:
        answer, cnf = ask(tilebench, "count", case, "cnf")
        placements = legend(cnf)
        tilings = [frozenset(x for x in model if x in placements) for model in models(cnf)]
        assert len(tilings) == len(set(tilings)) == answer, case
        for tiling in tilings:
            assert sorted(cell for x in tiling for cell in placements[x][1]) == free_cells(case)
        answers.append(answer)
    assert sum(answer > 1 for answer in answers) > 10 and 0 in answers


def test_the_dlx_has_as_many_solutions(tilebench):
    for case in CASES:
        answer, dlx = ask(tilebench, "count", case, "dlx")
        assert exact_covers(dlx) == answer, case


def test_dlx_names_fit_on_the_largest_board(tilebench):
    case = {"board": ["#" * 1024] * 1023 + ["#" * 1022 + ".."], "pieces": [DOMINO]}
    answer, dlx = ask(tilebench, "count", case, "dlx")
    assert exact_covers(dlx) == answer == 1
    assert legend(dlx) == {1: (1, ["(1023,1022)", "(1023,1023)"])}


LATTICE_CASES = [
    {"board": "2x2x2", "pieces": ["I2", "L3:0..2"]},
    {"lattice": "hex", "board": "2x3", "wrap": ["columns"], "pieces": ["dihexes"]},
    {"lattice": "triangle", "board": "2x2", "wrap": ["rows"], "pieces": ["diamonds"], "gaps": True},
    {"lattice": "sphere", "board": "2x2x3", "pieces": ["dispheres"]},
    {"board": ["?..", "..?"], "pieces": ["I2", "L3:1"]},
    {"board": "1x2", "wrap": ["columns"], "pieces": ["I2"]},
]


@pytest.mark.parametrize("case", LATTICE_CASES)
def test_every_format_takes_a_lattice(tilebench, case):
    answer, dlx = ask(tilebench, "count", case, "dlx")
    assert exact_covers(dlx) == len(models(ask(tilebench, "count", case, "cnf")[1])) == answer > 0
    packing = {**case, "gaps": False, "pieces": case["pieces"][:1]}
    answer, lp = ask(tilebench, "pack", packing, "lp")
    assert optimum(tilebench, lp)[0] == answer


def test_a_solid_is_exported_in_its_coordinates(tilebench):
    far = [[-5, 0, 0], [-5, 0, 1], [96, 100, 99], [96, 100, 100]]
    answer, dlx = ask(
        tilebench, "count", {"lattice": "cube", "board": {"cells": far}, "pieces": ["I2"]}, "dlx"
    )
    assert exact_covers(dlx) == answer == 1
    assert "(0,0,0) is [-5, 0, 0]" in dlx
    assert legend(dlx) == {1: (1, ["(0,0,0)", "(0,0,1)"]), 2: (1, ["(101,100,99)", "(101,100,100)"])}


@pytest.mark.parametrize("maximize", ["pieces", "cells"])
def test_the_optimum_of_the_lp_is_the_best_packing(tilebench, maximize):
    for case in CASES:
        answer, lp = ask(tilebench, "pack", {**case, "maximize": maximize}, "lp")
        worth, chosen = optimum(tilebench, lp)
        cells = [cell for x in chosen for cell in legend(lp)[x][1]]
        assert worth == answer == len(cells if maximize == "cells" else chosen), case
        assert len(set(cells)) == len(cells) and set(cells) <= set(free_cells(case))
        assert max(map(len, lp.splitlines())) <= 255


@pytest.mark.parametrize("problem", ["count", "tile"])
def test_the_lp_is_feasible_if_there_is_a_tiling(tilebench, problem):
    for case in CASES:
        answer, lp = ask(tilebench, problem, case, "lp")
        assert (optimum(tilebench, lp) is not None) == (answer > 0), case


def test_tile_is_satisfiable_if_there_is_a_tiling(tilebench):
    for case in CASES:
        answer, cnf = ask(tilebench, "tile", case, "cnf")
        assert (
            subprocess.run(["picosat"], input=cnf.encode(), capture_output=True).returncode
            == [20, 10][answer]
        )
        assert min(exact_covers(ask(tilebench, "tile", case, "dlx")[1]), 1) == answer, case


def test_it_takes_the_flags_of_solve(tilebench):
    two = tilebench.write("two.in", "2\n1 1\n.\n4 4\n" + "....\n" * 4)
    flags = ["--case", 2, "--piece", "L4", "--reflect"]
    assert tilebench("solve", "count", two, *flags).stdout == "10\n"
    assert len(models(tilebench("export", "count", two, "--format", "cnf", *flags).stdout)) == 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pack", "--format", "dlx"], "pack cannot be written as dlx, which has nothing to maximise; lp can"),
        (["pack", "--format", "cnf"], "pack cannot be written as cnf"),
        (["frame", "--format", "lp"], "frame cannot be written as lp"),
        (["count", "--format", "cfn"], "unknown format 'cfn'"),
        (["count"], "--format is missing"),
        (["count", "--format", "lp"], "the input has 2 cases, and an export holds one; pick it with --case"),
        (["count", "--format", "lp", "--case", 3], "--case 3: the input has 2"),
        (["count", "--format", "cnf", "--case", 2, "--piece", "I2:45000"], "dlx and lp can express"),
    ],
)
def test_a_refusal_names_its_cause(tilebench, arguments, message):
    done = tilebench("export", *arguments, stdin="2\n1 1\n.\n300 300\n" + ("." * 300 + "\n") * 300, code=2)
    assert message in done.stderr and not done.stdout


def test_it_stops_when_its_output_is_gone(tilebench):
    command = [
        "export",
        "count",
        tilebench.write("a.in", "1\n60 60\n" + ("." * 60 + "\n") * 60),
        "--format=cnf",
    ]
    with tilebench.start(*command) as running:
        running.stdout.close()
        assert (running.wait(60), running.stderr.read()) == (-signal.SIGPIPE, "")
    with open("/dev/full", "w") as full:
        done = subprocess.run([tilebench.path, *command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3 and "No space left" in done.stderr
