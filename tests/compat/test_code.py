"""Plug-ins and programs of 1.0 keep working, once rebuilt."""

import json
import os
import re
import subprocess

import pytest
from release import assert_runs_as_released, build_plugins, compile_c

SOURCES = ["code/program.c", "code/rule.c", "code/strategy.c"]


def sanitizer_flags(build):
    sanitizers = re.search(r"^TILEBENCH_SANITIZE:\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M)[1]
    return [f"-fsanitize={sanitizers}"] if sanitizers else []


def test_the_program_prints_what_it_did(tilebench):
    build = tilebench.path.parent
    compile_c(tilebench, *sanitizer_flags(build), *SOURCES, build / "src/libtilebench.so", "-o", "program")
    environment = {**os.environ, "LD_LIBRARY_PATH": str(build / "src")}
    done = subprocess.run(tilebench.folder / "program", env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout == (tilebench.folder / "expected/program.txt").read_text()


def test_plugins_run_in_a_suite(tilebench):
    build_plugins(tilebench)
    assert_runs_as_released(tilebench, "suites/plugins.yaml", "plugins")


def test_plugins_run_in_solve(tilebench):
    build_plugins(tilebench)
    tilebench("generate", "suites/plugins.yaml", "-o", "cases")
    released = tilebench.rows("expected/plugins.csv")
    specs = {"old-strategy": "suites/strategy.so", "old-rule": "memo:rules=suites/rule.so+area"}
    for problem in ("count", "pack", "frame"):
        for label, spec in specs.items():
            done = tilebench("solve", problem, f"cases/instances/{problem}.in", "--json", "--strategy", spec)
            got = [
                (str(case["answer"]), str(case["nodes"]))
                for case in map(json.loads, done.stdout.splitlines())
            ]
            rows = [
                row for row in released if row["instance"].startswith(problem) and row["strategy"] == label
            ]
            assert got == [(row["answer"], row["nodes"]) for row in rows]


@pytest.mark.parametrize("spec", ["suites/strategy.so", "memo:rules=suites/rule.so+area"])
@pytest.mark.parametrize(
    ("problem", "keys", "reason"),
    [
        ("count", "pieces: [I2:1..]", "ranges of copies"),
        ("count", "pieces: [I2], gaps: true", "gaps"),
        ("pack", "pieces: [{name: I2, worth: 2}]", "worths"),
    ],
)
def test_plugins_answer_no_new_question(tilebench, spec, problem, keys, reason):
    build_plugins(tilebench)
    entry = f"{{name: a, problem: {problem}, board: 2x2, {keys}}}"
    (row,) = tilebench.run_suite(f"strategies: ['{spec}']\ninstances: [{entry}]")
    assert row["status"] == "unsupported" and reason in row["note"]


def test_a_strategy_plugin_neither_tiles_nor_counts_classes(tilebench):
    build_plugins(tilebench)
    entries = "{name: a, problem: tile, board: 2x3}, {name: b, problem: count, board: 2x3, distinct: true}"
    rows = tilebench.run_suite(f"strategies: [suites/strategy.so]\ninstances: [{entries}]")
    assert [(row["status"], bool(row["note"])) for row in rows] == [("unsupported", True)] * 2
