"""The Python package keeps the program for the next call. That must never show."""

import dataclasses
import multiprocessing
import os
import pickle
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from test_python import interrupt, processes_in, surroundings, wait_until  # noqa: F401

from tilebench import InputError, Placed, ProgramError, solve, tilings  # isort: skip

FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55]
ENDLESS = {"board": (30, 30), "strategy": "plain"}


def dominoes(length):
    return solve("count", board=(2, length), pieces="I2").answer


def the_child(folder):
    """It ends by itself after a second, which a busy machine may take over one call."""
    while not (found := processes_in(folder)):
        assert dominoes(3) == 3
    (pid,) = found
    return pid


def test_calls_share_a_child_which_ends_by_itself(tilebench, monkeypatch):
    started, start = [], subprocess.Popen

    def counted_start(*arguments, **options):
        started.append(arguments)
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", counted_start)
    for _ in range(100):
        assert dominoes(4) == len(list(tilings(board=(2, 4), pieces="I2"))) == 5
    assert len(started) < 50
    files = len(os.listdir("/proc/self/fd"))
    wait_until(lambda: not processes_in(tilebench.folder))
    assert dominoes(5) == 8
    assert len(os.listdir("/proc/self/fd")) <= files


def test_nothing_carries_over_to_the_next_call():
    def usual():
        return dataclasses.replace(solve("count", board=(4, 4), pieces="I2"), cpu_s=0, wall_s=0)

    first = usual()
    assert solve("count", **ENDLESS, node_limit=1).status == "node_limit"
    assert solve("count", board=(12, 12), strategy="memo", memory_limit=9, seed=7).status == "memory_limit"
    assert solve("count", board=(12, 12), threads=2).peak_bytes > first.peak_bytes
    assert solve("count", board=(3, 3), pieces="I2").note
    assert usual() == first
    for _ in range(2):
        with pytest.warns(UserWarning, match="one thread"):
            solve("count", board=(2, 3), strategy="memo", threads=2)
        with pytest.raises(InputError, match="^board"):
            solve("count", board="!")
        with pytest.raises(InputError, match="NUL"):
            solve("count", board=(2, 3), strategy="memo\0--show")
        assert usual() == first


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_an_idle_child_does_not_reach_the_next_call(tilebench, number):
    for length in range(1, 10):
        os.kill(the_child(tilebench.folder), number)
        assert dominoes(length) == FIBONACCI[length]


def test_a_child_that_is_killed_at_work_is_reported(tilebench):
    def has_worked(pid):
        return int(Path(f"/proc/{pid}/stat").read_text().split()[13]) > 5

    the_child(tilebench.folder)
    with ThreadPoolExecutor() as threads:
        call = threads.submit(solve, "count", **ENDLESS, time_limit=60)
        wait_until(lambda: any(map(has_worked, processes_in(tilebench.folder))))
        os.kill(the_child(tilebench.folder), signal.SIGKILL)
        with pytest.raises(ProgramError, match="signal 9"):
            call.result()
    assert dominoes(4) == 5


def test_a_call_sees_the_folder_and_environment_of_its_time(tilebench, monkeypatch):
    for options in (1, 2, 3):
        monkeypatch.chdir(tilebench.write(f"{options}/a.dlx", "a\n" + "a\n" * options).parent)
        assert solve("count", dlx="a.dlx").answer == options
    monkeypatch.setenv("TILEBENCH_PROGRAM", "/bin/false")
    with pytest.raises(ProgramError):
        dominoes(2)


def test_a_child_has_the_memory_limit_of_its_time(tilebench):
    before = resource.getrlimit(resource.RLIMIT_DATA)
    if before[1] != resource.RLIM_INFINITY:
        pytest.skip("memory is limited already")
    the_child(tilebench.folder)
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 60, before[1]))
    try:
        dominoes(2)
        assert resource.prlimit(the_child(tilebench.folder), resource.RLIMIT_DATA)[0] == 1 << 60
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def test_a_plug_in_starts_afresh_each_time(tilebench):
    source = """#include <tilebench/strategy.h>
        #include <stdlib.h>
        static int calls;
        static void pack(tb_run *run, const tb_instance *instance, const tb_options *options) {
          if (calls++) abort();
          tb_refuse(run, "not now");
        }
        TB_STRATEGY_PLUGIN(.name = "once", .solve = {[TB_PACK] = pack});"""
    plugin = tilebench.build_plugin(tilebench.write("once.c", source))
    for _ in range(2):
        assert solve("pack", board=(1, 1), pieces="I1", strategy=plugin).status == "unsupported"


def test_threads_forks_and_open_listings_keep_their_own_replies():
    lengths = list(range(1, 10)) * 20
    expected = [FIBONACCI[length] for length in lengths]
    listing = tilings(board=(6, 6), pieces="I2")
    next(listing)
    with ThreadPoolExecutor(4) as threads:
        in_threads = threads.map(dominoes, lengths)
        with multiprocessing.get_context("fork").Pool(2) as processes:
            assert processes.map(dominoes, lengths) == expected
        assert list(in_threads) == expected
    assert 1 + sum(1 for _ in listing) == 6728


def test_ctrl_c_ends_a_child_that_has_answered_before(tilebench):
    statement = (
        'tilebench.solve("count", board=(2, 3)); '
        'signal.signal(signal.SIGALRM, lambda *_: open("busy", "w")); '
        f'signal.setitimer(signal.ITIMER_REAL, 0.1); tilebench.solve("count", **{ENDLESS})'
    )
    interrupt(tilebench.folder, statement, (tilebench.folder / "busy").exists, os.kill)


def run_script(script):
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, timeout=60)
    assert done.stderr == b""


def test_an_interpreter_that_exits_leaves_nothing(tilebench):
    run_script('import tilebench; tilebench.solve("count", board=(2, 3))')
    assert not processes_in(tilebench.folder)


@pytest.mark.parametrize(
    "statement",
    [f'tilebench.solve("count", **{ENDLESS})', 'tilebench.run("suite.yaml", "out")'],
    ids=["solve", "run"],
)
def test_a_python_that_dies_as_it_starts_the_program_leaves_nothing(tilebench, statement):
    tilebench.write(
        "suite.yaml", "{strategies: [plain], instances: [{name: a, problem: count, board: 30x30}]}"
    )
    run_script(f"""if True:
        import os, subprocess, tilebench
        start = subprocess.Popen
        subprocess.Popen = lambda *arguments, **options: (start(*arguments, **options), os._exit(0))
        {statement}""")
    wait_until(lambda: not processes_in(tilebench.folder))
    assert not (tilebench.folder / "out").exists()


def test_a_fork_does_not_keep_the_program_of_a_dead_python_alive(tilebench):
    script = """if True:
        import os, sys, tilebench
        listing = tilebench.tilings(board=(8, 8), pieces="I2")
        next(listing)
        if os.fork() == 0:
            os.chdir("/")
            sys.stdin.read()
        os._exit(0)"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as python:
        python.wait()
        wait_until(lambda: not processes_in(tilebench.folder))


def test_a_large_witness_is_whole_and_like_any_other():
    cells = [(row, column - 70) for row in range(150) for column in range(140)]
    found = solve("tile", board={"cells": cells}, pieces=["I2", "I1:2"])
    copy = pickle.loads(pickle.dumps(found))
    assert type(found.witness) is tuple and found.witness is found.witness and copy == found
    assert sorted(cell for piece in found.witness for cell in piece.cells) == cells
    assert all(piece == Placed(piece.cells, f"I{len(piece.cells)}") for piece in found.witness)
    cells[-1] = cells[0]
    with pytest.raises(InputError, match=r"^board.cells\[20999\]: .* listed twice"):
        solve("tile", board={"cells": cells}, pieces="I2")
