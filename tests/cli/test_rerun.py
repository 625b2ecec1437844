"""`run RESULTS-DIR` and `bundle`."""

import json
import resource
import shutil
import signal

import pytest
from test_resume import SUITE

STUDY = """
name: study
anytime: true
limits: {nodes: 5000}
strategies:
  - {name: t, use: memo, table: [4KiB, 1MiB]}
  - {name: parts, use: bound, rules: [area, {plugin: ../lib/tunable_rule.so}],
     order: {plugin: HOME/lib/last_cell_order.so}}
  - {name: cut, use: bound, rules: [area], ablate: true}
  - name: theirs
    command: [PYTHON, HOME/study/bin/sol.py, "--level={level}", "--data=HOME/lib/data.txt", "{input}"]
    params: {level: [1, 2]}
    env: {BONUS: "100"}
    version: [./bin/version.sh]
    depends: [bin/helper.py]
    format: json
    problems: [count]
instances:
  - {name: stored, problem: count, file: "cases/*.in", expect: cases/answers.txt}
  - {name: made, problem: pack, generate: {kind: random, size: 4, holes: 0.1, count: 2},
     pieces: [L3], strategies: [t]}
  - {name: tall, problem: count, board: {height: 3, width: 2}, gaps: true, strategies: [t]}
"""
SOLVER = """import os, sys, helper
assert os.path.exists(sys.argv[3])
nodes = int(sys.argv[1][8:]) + int(open(sys.argv[2][7:]).read()) + int(os.environ["BONUS"])
print('{"answer": %d, "nodes": %d}' % (helper.ANSWER, nodes))
"""
FACTS = ("instance", "instance_hash", "strategy", "repeat", "status", "verdict", "answer", "nodes", "expect")


def facts(rows):
    described = [name for name in rows[0] if name.startswith(("param_", "option_"))]
    return [{name: row[name] for name in (*FACTS, "node_limit", *described)} for row in rows]


@pytest.fixture
def study(tilebench):
    """Runs a suite with all that one can name into home/results, and returns its rows."""
    home = tilebench.folder / "home"
    tilebench.write("home/lib/data.txt", "10")
    for name in ("tunable_rule", "last_cell_order"):
        tilebench.build_plugin(f"tests/cli/plugins/{name}.c").rename(home / f"lib/{name}.so")
    tilebench.write(
        "home/study/suite.yaml", STUDY.replace("HOME", str(home)).replace("PYTHON", shutil.which("python3"))
    )
    tilebench.write("home/study/bin/sol.py", SOLVER)
    tilebench.write("home/study/bin/helper.py", "ANSWER = 2")
    tilebench.write("home/study/bin/version.sh", "#!/bin/sh\necho 1.5").chmod(0o755)
    tilebench.write("home/study/cases/a.in", "1\n2 3\n...\n...\n")
    tilebench.write("home/study/cases/b.in", "1\n3 2\n..\n..\n..\n")
    tilebench.write("home/study/cases/answers.txt", "2 2")
    tilebench("run", "home/study/suite.yaml", "-o", "home/results", "--node-limit", 4000, "-j", 1)
    return tilebench.rows("home/results/runs.csv")


def test_a_folder_runs_again_without_its_config(tilebench, study):
    (tilebench.folder / "home/study/suite.yaml").unlink()
    shutil.rmtree(tilebench.folder / "home/study/cases")
    for source, output in [("home/results", "again"), ("again", "once-more")]:
        assert "The set-up is the same" in tilebench("run", source, "-o", output, "-j", 1).stderr
        rows = tilebench.rows(f"{output}/runs.csv")
        assert facts(rows) == facts(study) and [r["run_key"] for r in rows] == [r["run_key"] for r in study]
        shutil.rmtree(tilebench.folder / source)
    assert "with -o DIR" in tilebench("run", "once-more", code=2).stderr
    assert "no folder of results" in tilebench("run", "home", "-o", "x", code=2).stderr


def test_what_differs_is_named(tilebench, study):
    tilebench.write("home/study/bin/helper.py", "ANSWER = 1 + 1")
    tilebench.write("home/study/bin/version.sh", "#!/bin/sh\necho 1.6")
    path = tilebench.folder / "home/results/manifest.json"
    manifest = json.loads(path.read_text())
    manifest["machine"]["cpu"] = "Z80"
    manifest["config"]["seed"] = 2
    path.write_text(json.dumps(manifest))
    said = tilebench("run", "home/results", "-o", "again", "-j", 2, "--node-limit", 9, "--dry-run").stderr
    for words in [
        "the CPU: 'Z80' then",
        "jobs: '1' then, '2' now",
        "bin/helper.py, a file of the strategy 'theirs/level=1', has changed",
        "the version of 'theirs/level=2': '1.5' then, '1.6' now",
        "had another instance",
        "had other limits",
    ]:
        assert words in said
    assert "sol.py" not in said


def test_a_missing_file_is_never_passed_over_in_silence(tilebench, study):
    (tilebench.folder / "home/lib/tunable_rule.so").unlink()
    assert (
        "the strategy 'parts' cannot be loaded" in tilebench("run", "home/results", "-o", "x", code=2).stderr
    )
    tilebench("run", "home/results", "-o", "x", "--strategies", "t")
    tilebench.write("home/study/bin/helper.py", "ANSWER = 1 + 1")
    tilebench("bundle", "home/results", "-o", "bundle")
    listed = (tilebench.folder / "bundle/not-included.txt").read_text()
    assert "'parts' cannot be loaded" in listed and "bin/helper.py" in listed
    assert tilebench.rows("bundle/runs.csv") == study


def test_a_bundle_reruns_and_reports_after_a_move(tilebench, study):
    said = tilebench("bundle", "home/results", "-o", "home/bundle").stderr
    assert "which must be installed and on PATH" in said and "strategy" not in said
    assert "not an empty folder" in tilebench("bundle", "home/results", "-o", "home/bundle", code=2).stderr
    moved = tilebench.folder / "far/away"
    shutil.copytree(tilebench.folder / "home/bundle", moved)
    shutil.rmtree(tilebench.folder / "home")
    for path in moved.rglob("*"):
        assert path.is_dir() or str(tilebench.folder).encode() not in path.read_bytes(), path
    assert '"/' not in (moved / "manifest.json").read_text()
    assert tilebench.rows(moved / "runs.csv") == study
    assert (moved / "bounds.csv").exists()
    assert "The set-up is the same" in tilebench("run", "far/away", "-o", "again", "-j", 1).stderr
    assert facts(tilebench.rows("again/runs.csv")) == facts(study)
    assert "warning" not in tilebench("report", "far/away", "--max-plots", 1).stderr
    tilebench("compare", "far/away", "again", "--time", "ignore", "--nodes", "exact")


def test_a_bundle_names_the_variables_that_it_holds(tilebench):
    strategy = {"name": "x", "command": ["sh", "-c", "echo 2"], "env": {"LICENCE_KEY": "hush"}}
    instance = {"name": "a", "problem": "count", "board": ["..."] * 2}
    tilebench.run_suite(json.dumps({"strategies": [strategy], "instances": [instance]}))
    said = tilebench("bundle", "out", "-o", "bundle").stderr
    assert "the value of LICENCE_KEY, from the 'env' of 'x'" in said and "hush" not in said


def test_a_bundle_that_cannot_be_written_can_be_tried_again(tilebench, study):
    room = (tilebench.folder / "home/results/runs.csv").stat().st_size  # but not for the plug-in

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    tilebench("bundle", "home/results", "-o", "bundle", code=3, preexec_fn=fill_the_disk)
    tilebench("bundle", "home/results", "-o", "bundle")
    assert tilebench.rows("bundle/runs.csv") == study


def test_a_bundle_lists_what_it_cannot_carry(tilebench):
    tilebench.write("study/models/a.txt", "")
    tilebench.write("data/b.txt", "")
    strategy = {
        "name": "x",
        "command": ["sh", "-c", "echo 4", "models"],
        "env": {"DATA": f"{tilebench.folder}/data"},
    }
    config = {
        "strategies": [strategy],
        "instances": [{"name": "a", "problem": "count", "board": ["......"] * 2}],
    }
    tilebench("run", tilebench.write("study/s.yaml", json.dumps(config)), "-o", "out")
    said = tilebench("bundle", "out", "-o", "bundle").stderr
    assert "what 'models' names" in said and "/data, whose absolute path stays" in said


@pytest.mark.parametrize(
    "commands",
    [
        [["--only", "strip"]],
        [["--strategies", "memo,bound:rules=area"]],
        [[], ["--only", "strip", "--strategies", "bitmask"]],
        [["--shard", "2/3", "--repeats", 2]],
    ],
)
def test_just_what_the_folder_holds_runs_again(tilebench, commands):
    for flags in commands:
        rows = tilebench.run_suite(SUITE, *flags)
    tilebench("bundle", "out", "-o", "bundle")
    for source, output in [("out", "a"), ("bundle", "b"), ("b", "c")]:
        tilebench("run", source, "-o", output)
        assert sorted(facts(tilebench.rows(f"{output}/runs.csv")), key=str) == sorted(facts(rows), key=str)


def test_merged_shards_run_again(tilebench, study):
    for shard in (1, 2):
        tilebench("run", "home/study/suite.yaml", "--shard", f"{shard}/2", "--node-limit", 4000)
    tilebench("merge", "results/study/shard-1-of-2", "results/study/shard-2-of-2", "-o", "all")
    shutil.rmtree(tilebench.folder / "results")
    shutil.rmtree(tilebench.folder / "home/study/cases")
    tilebench("run", "all", "-o", "again")
    assert facts(tilebench.rows("again/runs.csv")) == facts(study)
