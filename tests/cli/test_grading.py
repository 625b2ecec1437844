"""`check --json` and `--keep-going`, each judge's memory limit, and the recipe in docs/check.md."""

import json
import os
import subprocess

import pytest
from test_docs import ROOT, blocks

QUICK = ["--cases", 90, "--time-limit", "60s", "--shrink-time", "100ms", "-o", "out"]
# Of its first three runs, the first has one wrong answer, the second crashes, and the third is right.
UNEVEN = """echo >> runs
case $(wc -l < runs) in
1) "$0" solve count | sed '2s/.*/999999/' ;;
2) exit 7 ;;
*) "$0" solve count ;;
esac"""


def check(tilebench, script, *flags, problem="count", code=1):
    command = ["sh", "-c", script, tilebench.path]
    return tilebench("check", problem, *QUICK, *flags, "--", *command, code=code).stdout


def test_keep_going_scores_every_file(tilebench):
    found = json.loads(check(tilebench, UNEVEN, "--json", "--keep-going"))
    scores = [(file["verdict"], file["right_cases"], file["cases"]) for file in found["files"]]
    assert scores == [("wrong_answer", 29, 30), ("crashed", 0, 30), ("accepted", 30, 30)]
    assert (found["verdict"], found["right_cases"], found["accepted_files"]) == ("wrong_answer", 59, 1)
    assert found["wall_s"] == max(file["wall_s"] for file in found["files"]) > 0
    assert (tilebench.folder / found["saved_in"] / "verdict.txt").read_text().startswith(found["message"])


def test_keep_going_names_each_failure_and_explains_the_first(tilebench):
    lines = check(tilebench, UNEVEN, "--keep-going").splitlines()
    assert lines[0].startswith("file 1: WRONG ANSWER") and lines[1].startswith("file 2: CRASHED")
    assert lines[2] == "1 of 3 files accepted, and 59 of 90 cases right"
    assert lines[4].endswith("it printed 999999 (file 1 of 3)")


def test_without_keep_going_the_first_failure_ends_it(tilebench):
    found = json.loads(check(tilebench, UNEVEN, "--json"))
    assert (len(found["files"]), found["planned_files"]) == (1, 3)
    assert (found["cases"], found["planned_cases"]) == (30, 90)


@pytest.mark.parametrize(
    ("script", "flags", "verdict"),
    [
        (r"printf '\377\"\n'", [], "wrong_answer"),
        ('"$0" solve count; echo 0', [], "wrong_answer"),
        ('"$0" solve count; sleep 60', ["--time-limit", "100ms"], "too_slow"),
        ('"$0" solve count; sleep 60', ["--memory-limit", "1KiB"], "out_of_memory"),
    ],
)
def test_a_run_that_ends_badly_has_no_right_case(tilebench, script, flags, verdict):
    found = json.loads(check(tilebench, script, "--json", "--cases", 2, *flags))
    assert (found["verdict"], found["right_cases"]) == (verdict, 0)


@pytest.mark.parametrize(
    ("problem", "flags", "mebibytes"),
    [
        ("count", [], 64),
        ("tile", [], 64),
        ("pack", [], 64),
        ("frame", [], 512),
        ("frame", ["--memory-limit", "9MiB"], 9),
    ],
)
def test_each_judge_has_its_own_memory_limit(tilebench, problem, flags, mebibytes):
    found = json.loads(check(tilebench, "exit 1", "--json", "--cases", 1, *flags, problem=problem))
    assert found["memory_limit_bytes"] == mebibytes << 20


def test_the_recipe_grades_a_folder(tilebench):
    # More memory than the judge's, since under sanitizers the right submission needs it.
    wrapper = '[ "$1" = check ] && shift && set -- check --cases 40 --time-limit 60s --memory-limit 1GiB "$@"'
    tilebench.write("bin/tilebench", f'#!/bin/sh\n{wrapper}\nexec "$PROGRAM" "$@"\n').chmod(0o755)
    tilebench.write("submissions/c $(y).py", "not Python at all")
    recipe = "".join(
        body for _, body in blocks(ROOT / "docs/check.md") if "submissions/" in body or "grades.jsonl" in body
    )
    variables = os.environ | {"PROGRAM": str(tilebench.path), "PATH": f"bin:{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-ec", recipe], cwd=tilebench.folder, env=variables, text=True)
    ada, ben, broken = printed.splitlines()
    assert ada == "submissions/ada.py accepted 40 of 40"
    assert ben.startswith("submissions/ben.py wrong_answer ") and 0 < int(ben.split()[2]) < 40
    assert broken == "submissions/c $(y).py crashed 0 of 40"
    assert sorted(os.listdir(tilebench.folder / "feedback")) == ["ben.py", "c $(y).py"]
