"""Builds the C files that were written for 1.0, and compares rows with those that 1.0 gave."""

import subprocess

# What a run of a suite gives on any machine and with any build.
STABLE_COLUMNS = (
    *("instance", "instance_hash", "strategy", "repeat", "status", "verdict", "answer", "lower", "upper"),
    *("nodes", "prunes", "memo_hits", "witness", "rule_stats"),
)


def compile_c(tilebench, *arguments):
    command = ["cc", "-O0", "-Wall", "-Werror", f"-I{tilebench.root / 'src/include'}", *arguments]
    subprocess.run(command, cwd=tilebench.folder, check=True)


def build_plugins(tilebench):
    for name in ("rule", "strategy"):
        compile_c(tilebench, "-shared", "-fPIC", f"code/{name}.c", "-o", f"suites/{name}.so")


def stable(rows):
    return [{column: row[column] for column in STABLE_COLUMNS} for row in rows]


def assert_runs_as_released(tilebench, suite, expected):
    tilebench("run", suite, "-o", "out")
    first_repeats = [row for row in tilebench.rows() if row["repeat"] == "1"]
    assert stable(first_repeats) == tilebench.rows(f"expected/{expected}.csv")
