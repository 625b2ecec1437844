"""The peer adapters, against brute force and published values. A peer that is not installed is skipped."""

import functools
import importlib
import itertools
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

PEERS = Path(__file__).resolve().parents[2] / "scripts" / "peers"
PACKERS = ["cpsat", "highs", "scip"]
NOT_INSTALLED = 3
V_PENTOMINO = ["#..", "#..", "###"]


def launch(*args, script="run", stdin="", **environment):
    return subprocess.run(
        [PEERS / script, *args],
        input=stdin,
        text=True,
        capture_output=True,
        timeout=120,
        env=os.environ | environment,
    )


@functools.cache
def installed(peer):
    return launch(peer, "--version").returncode != NOT_INSTALLED


def require(peer):
    if not installed(peer):
        pytest.skip(f"{peer} is not installed: run scripts/peers/setup {peer}")


def ask(peer, **instance):
    require(peer)
    defaults = {"reflect": False, "rotate": True, "time_limit_s": None, "memory_limit_bytes": None}
    done = launch(peer, stdin=json.dumps(defaults | instance))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def pack(peer, board, *pieces, **options):
    pieces = [{"shape": shape, "copies": copies} for shape, copies in pieces]
    return ask(peer, problem="pack", board=board, pieces=pieces, **{"maximize": "pieces"} | options)


@pytest.mark.parametrize("peer", PACKERS)
@pytest.mark.parametrize(
    ("board", "pieces", "options", "answer"),
    [
        (["...."] * 4, [(["##", "#."], None)], {}, 5),
        (["...."] * 4, [(["##", "#."], 2)], {}, 2),
        (["#..", "..#"], [(["##.", ".##"], None)], {}, 0),
        (["#..", "..#"], [(["##.", ".##"], None)], {"reflect": True}, 1),
        (["."] * 4, [(["##"], None)], {"rotate": False}, 0),
        (["....."], [(["##"], None), (["###"], 1)], {"maximize": "cells"}, 5),
        (["..#."], [(["....", ".#.#"], None)], {}, 1),
        (["##"], [(["#"], None)], {}, 0),
        (["..."], [(["#"], None)], {}, 3),
    ],
    ids=["open", "copies", "one-sided", "reflect", "no-turns", "cells", "gap-margins", "full", "no-rows"],
)
def test_packers_solve_the_general_model(peer, board, pieces, options, answer):
    reply = pack(peer, board, *pieces, **options)
    assert (reply["status"], reply["lower"], reply["answer"], reply["upper"]) == ("solved", *[answer] * 3)
    assert reply["solver_s"] >= 0


@pytest.mark.parametrize("peer", PACKERS)
def test_packers_weigh_worths(peer):
    pieces = [{"shape": ["##"], "copies": 1, "worth": worth} for worth in (9, 5)]
    pieces.append({"shape": ["#"], "copies": None, "worth": 2})
    reply = ask(peer, problem="pack", board=[".."] * 2, pieces=pieces, maximize="worth")
    assert (reply["status"], reply["answer"]) == ("solved", 14)


def test_the_model_of_the_packers_has_the_worths(monkeypatch):
    monkeypatch.syspath_prepend(PEERS)
    request = {"board": [".."] * 2, "pieces": [{"shape": ["##"], "worth": 9}], "maximize": "worth"}
    model = importlib.import_module("set_packing").build_model(request)
    assert (model.weights, model.area_bound) == ([9] * 4, 18)


def test_a_question_that_a_peer_does_not_know_is_unsupported():
    assert ask("fft", problem="frame", figures=[["1"], ["1"]], gaps=True) == {"status": "unsupported"}


@pytest.mark.parametrize(
    "geometry, status",
    [({}, "solved"), ({"lattice": "hex"}, "unsupported"), ({"wrap": ["rows"]}, "unsupported")],
)
def test_the_adapters_take_only_a_plain_grid(geometry, status):
    adapter = "from protocol import *; serve('pack', lambda request: Bounds(0, 0, 0), '')"
    request = json.dumps({"problem": "pack", "board": [".."], "pieces": []} | geometry)
    reply = subprocess.check_output([sys.executable, "-Bc", adapter], input=request, text=True, cwd=PEERS)
    assert json.loads(reply)["status"] == status


def test_the_suite_notices_a_new_scipy(tilebench):
    def install(version):
        python = tilebench.write("envs/fft/bin/python", f"#!/bin/sh\necho SciPy {version}\n")
        python.chmod(0o755)

    def run(*flags):
        study = PEERS.parents[1] / "configs/studies/peers.yaml"
        environment = os.environ | {"TILEBENCH_PEERS": str(tilebench.folder / "envs")}
        return tilebench(
            "run", study, "--strategies", "scipy-fft", "-o", "out", *flags, env=environment, code=None
        ).stderr

    install("1.10")
    run()
    assert "not reused" not in run("--dry-run")
    install("1.11")
    assert "its version changed" in run("--dry-run")


@pytest.mark.parametrize("peer", PACKERS)
@pytest.mark.parametrize("limit", [1e-6, 0.02, 0.4])
def test_packers_give_sound_bounds_at_a_limit(peer, limit):
    reply = pack(peer, ["." * 20] * 20, (V_PENTOMINO, None), time_limit_s=limit)
    assert reply["status"] == "timeout"
    assert "answer" not in reply
    assert reply["lower"] <= 77 <= reply["upper"] <= 80  # 77 is from OEIS A214294.


def least_frame(figures, rotate, reflect):
    fixed, moving = (
        {(r, c) for r, row in enumerate(f) for c, x in enumerate(row) if x == "1"} for f in figures
    )
    sides = [moving] + [{(r, -c) for r, c in moving}] * reflect
    for _ in range(3 * rotate * len(sides)):
        sides.append({(c, -r) for r, c in sides[-1 - reflect]})
    areas = []
    for side, down, right in itertools.product(sides, range(-14, 15), range(-14, 15)):
        cells = fixed | {(r + down, c + right) for r, c in side}
        if len(cells) == len(fixed) + len(moving):
            rows, columns = zip(*cells, strict=True)
            areas.append((max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1))
    return min(areas)


def random_figure(chance):
    height, width = chance.randint(2, 7), chance.randint(2, 7)
    rows = ["".join(chance.choices("01", k=width)) for _ in range(height)]
    return rows if "1" in "".join(rows) else random_figure(chance)


@pytest.mark.parametrize("seed", range(16))
def test_fft_agrees_with_brute_force(seed):
    chance = random.Random(seed)
    figures, rotate, reflect = [random_figure(chance), random_figure(chance)], seed % 2 == 0, seed % 4 < 2
    reply = ask("fft", problem="frame", figures=figures, rotate=rotate, reflect=reflect)
    assert (reply["status"], reply["answer"]) == ("solved", least_frame(figures, rotate, reflect))


def test_fft_gives_sound_bounds_at_a_limit():
    reply = ask("fft", problem="frame", figures=[["111", "101", "111"], ["1"]], time_limit_s=1e-9)
    assert (reply["status"], reply["lower"], reply["upper"]) == ("timeout", 9, 12)


@pytest.mark.parametrize("peer", [*PACKERS, "fft"])
def test_other_problems_are_unsupported(peer):
    assert ask(peer, problem="count") == {"status": "unsupported"}


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        ("2 2", "line 1 column 3"),
        ('{"problem": "frame"}', "lacks the key 'figures'"),
        ('{"problem": "frame", "figures": [["0"], ["1"]]}', "a figure has no cell"),
    ],
)
def test_bad_input_names_its_cause(stdin, cause):
    require("fft")
    done = launch("fft", stdin=stdin)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_missing_environment_says_how_to_get_it(tmp_path):
    done = launch("highs", TILEBENCH_PEERS=str(tmp_path))
    assert (done.returncode, done.stdout) == (NOT_INSTALLED, "")
    assert "scripts/peers/setup highs" in done.stderr
    assert str(tmp_path) in done.stderr


@pytest.mark.parametrize("script", ["run", "setup"])
def test_an_unknown_peer_is_refused(script):
    done = launch("simplex", script=script)
    assert done.returncode == 2
    assert "unknown peer 'simplex'" in done.stderr
