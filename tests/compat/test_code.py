"""Plug-ins and programs of earlier releases keep working, once rebuilt."""

import json
import os
import re
import subprocess

import pytest
from release import assert_runs_as_released, build_plugins, compile_c, since_1_1


def sanitizer_flags(build):
    sanitizers = re.search(r"^TILEBENCH_SANITIZE:\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M)[1]
    return [f"-fsanitize={sanitizers}"] if sanitizers else []


def output_of_example(tilebench, name, *arguments):
    build = tilebench.path.parent
    source = f"examples/library/{name}.c"
    compile_c(tilebench, *sanitizer_flags(build), source, build / "src/libtilebench.so", "-o", name)
    environment = {**os.environ, "LD_LIBRARY_PATH": str(build / "src")}
    return subprocess.check_output([tilebench.folder / name, *arguments], env=environment, text=True)


@since_1_1
def test_each_header_has_the_names_that_the_docs_showed(tilebench):
    for header, *names in map(str.split, (tilebench.folder / "names.txt").read_text().splitlines()):
        compile_c(
            tilebench, "-E", "-dD", tilebench.write("a.c", f"#include <tilebench/{header}>"), "-o", "a.i"
        )
        declared = set(re.findall(r"\w+", (tilebench.folder / "a.i").read_text()))
        assert set(names) <= declared, header


@since_1_1
def test_the_example_programs_run(tilebench):
    assert output_of_example(tilebench, "count") == "solved: 8\n"
    answer, *placements = output_of_example(tilebench, "pack", "..../..../..../....", "T4").splitlines()
    assert answer == "4 pieces fit"
    assert sorted(" ".join(placements).split()) == [f"({row},{col})" for row in range(4) for col in range(4)]


@since_1_1
def test_the_example_plugins_give_the_same_trees(tilebench):
    for source in (tilebench.folder / "examples/plugins").glob("*.c"):
        compile_c(tilebench, "-shared", "-fPIC", source, "-o", source.with_suffix(".so"))
    assert_runs_as_released(tilebench, "examples/plugins/suite.yaml", "examples", "--time-limit", "100s")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("kind", "spec"),
    [("strategy", "./old.so"), ("rule", "bound:rules=./old.so"), ("order", "bound:order=./old.so")],
)
def test_an_old_binary_is_told_to_rebuild(tilebench, kind, spec, version):
    """Its struct starts with the version, as in every release, and it calls a function that is gone."""
    source = f"const int tilebench_{kind} = {version}; void tb_gone(void); void call(void) {{ tb_gone(); }}"
    compile_c(tilebench, "-shared", "-fPIC", tilebench.write("old.c", source), "-o", "old.so")
    said = tilebench("solve", "count", "--board", "2x3", "--strategy", spec, code=2).stderr
    assert f"built for interface version {version}" in said and "rebuild it" in said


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
