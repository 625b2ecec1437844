"""Builds the C files that were written for a release, and compares rows with those that it gave."""

import subprocess

import pytest

each_release = pytest.mark.parametrize("release", ["1.0", "1.1"])
since_1_1 = pytest.mark.parametrize("release", ["1.1"])

# What a run of a suite gives on any machine and with any build.
ANSWER_COLUMNS = (
    "instance",
    "instance_hash",
    "strategy",
    "repeat",
    "status",
    "verdict",
    "answer",
    "lower",
    "upper",
)
STABLE_COLUMNS = (*ANSWER_COLUMNS, "nodes", "prunes", "memo_hits", "witness", "rule_stats")


def compile_c(tilebench, *arguments):
    command = ["cc", "-O0", "-Wall", "-Werror", f"-I{tilebench.root / 'src/include'}", *arguments]
    subprocess.run(command, cwd=tilebench.folder, check=True)


def build_plugins(tilebench):
    for name in ("rule", "strategy"):
        compile_c(tilebench, "-shared", "-fPIC", f"code/{name}.c", "-o", f"suites/{name}.so")


def stable(rows):
    """How `auto` gets to its answer may change."""
    return [
        {column: row[column] for column in (ANSWER_COLUMNS if row["strategy"] == "auto" else STABLE_COLUMNS)}
        for row in rows
    ]


def assert_runs_as_released(tilebench, suite, expected, *flags):
    tilebench("run", suite, "-o", "out", *flags)
    first_repeats = [row for row in tilebench.rows() if row["repeat"] == "1"]
    assert stable(first_repeats) == stable(tilebench.rows(f"expected/{expected}.csv"))
