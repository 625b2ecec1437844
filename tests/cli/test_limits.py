"""A limit never crashes a run, and a crash never ends a suite."""

import json
import os
import resource
import signal
import time
from pathlib import Path

import pytest

UNRULY = """
isolate: false
strategies: [{name: mine, plugin: ./unruly.so}, memo]
instances:
  - {name: row, problem: pack, generate: {kind: rectangle, height: 1, width: [1, WIDTH, 8]}, pieces: [I1]}
"""
V5 = ["--board", "40x40", "--piece", "V5"]


def solve(tilebench, *arguments, code, **options):
    return json.loads(tilebench("solve", *arguments, "--json", code=code, **options).stdout)


@pytest.fixture
def small_address_space(tilebench):
    if b"__asan_init" in tilebench.path.read_bytes():
        pytest.skip("ASan needs terabytes of address space")
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))}


@pytest.mark.parametrize("kibibytes", [300, 400, 480, 500, 512, 600])
def test_a_sweep_without_memory_gives_bounds(tilebench, kibibytes):
    result = solve(
        tilebench, "pack", "--board", "12x12", "--piece", "W5", "--memory-limit", f"{kibibytes}KiB", code=4
    )
    assert result["status"] == "memory_limit" and 0 < int(result["lower"]) <= 26 <= int(result["upper"])


def test_many_pieces_fit_a_small_limit(tilebench):
    flags = ["--board", "20x20", "--piece", "octominoes:1", "--reflect", "--memory-limit", "64MiB"]
    assert solve(tilebench, "pack", *flags, code=0)["answer"] == "50"


def test_an_engine_without_memory_says_so(tilebench):
    flags = ["--board", "9x10", "--piece", "pentominoes:1", "-s", "tile-beam", "--memory-limit", "64KiB"]
    assert solve(tilebench, "tile", *flags, code=4)["status"] == "memory_limit"


def test_a_tensor_takes_no_memory_past_its_time_limit(tilebench):
    flags = ["--board", "15x22", "--piece", "tetrominoes", "--piece", "I1", "-s", "count-tensor"]
    process = tilebench.start(
        "solve", "count", *flags, "--json", "--time-limit", "50ms", "--memory-limit", "5200MiB"
    )
    result = json.loads(process.stdout.read())
    resident_bytes = os.wait4(process.pid, 0)[2].ru_maxrss << 10
    assert result["status"] == "timeout" and resident_bytes < 2 << 30


def test_threads_that_cannot_start_are_only_missed(tilebench, small_address_space):
    result = solve(tilebench, "count", "--board", "18x18", "--threads", 256, code=0, **small_address_space)
    assert result["answer"] == solve(tilebench, "count", "--board", "18x18", code=0)["answer"]
    result = solve(tilebench, "count", "--board", "60x60", "--threads", 256, code=4, **small_address_space)
    assert result["status"] == "memory_limit"


def test_a_suite_takes_the_jobs_that_fit(tilebench, small_address_space):
    config = "repeats: 300\nstrategies: [memo]\ninstances: [{name: a, problem: count, board: 2x3}]"
    rows = tilebench.run_suite(config, "-j", 256, **small_address_space)
    assert [row["answer"] for row in rows] == ["2"] * 300


@pytest.mark.parametrize(("width", "note"), [(2, "SIGABRT"), (5, "7")])
def test_a_crash_is_named_and_then_recorded(tilebench, width, note):
    tilebench.build_plugin("tests/cli/plugins/unruly.c")
    config = tilebench.write("suite.yaml", UNRULY.replace("WIDTH", str(width)))
    first = tilebench("run", config, "-o", "out", "-j", 1, code=None)
    assert first.returncode != 0 and f"the run of 'mine' on 'row/width={width}'" in first.stderr
    tilebench("run", config, "-o", "out", code=None)
    rows = tilebench.rows()
    (crashed,) = [row for row in rows if row["status"] != "solved"]
    assert len(rows) == 6 and (crashed["status"], crashed["strategy"]) == ("crashed", "mine")
    assert note in crashed["note"]
    assert "0 runs to do" in tilebench("run", config, "-o", "out", code=None).stderr


def ticks_used(process):
    return int(Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11])


def interrupted(tilebench, *flags):
    """Ctrl-C comes once the search is under way."""
    process = tilebench.start("solve", "pack", *V5, *flags)
    while ticks_used(process) < 30:
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    out, said = process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT  # which a shell shows as 130
    return out, said


def test_ctrl_c_keeps_the_bounds_and_the_best_packing(tilebench):
    result = json.loads(interrupted(tilebench, "--json")[0])
    assert result["status"] == "interrupted" and result["answer"] is None
    assert 200 < len(result["witness"]) == int(result["lower"]) < int(result["upper"]) <= 320
    out, said = interrupted(tilebench)
    assert out.startswith("?") and "interrupted" in said and len(said.splitlines()) > 40
