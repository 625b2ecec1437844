import json
import shutil
import subprocess

import pytest
from sheets import forged, save

SUITE = """
name: parts
repeats: 2
limits: {nodes: 3000}
strategies: [plain, memo]
instances:
  - {name: holes, problem: pack, generate: {kind: random, size: [4, 7], holes: 0.1, count: 5}, pieces: [L3]}
  - {name: strip, problem: count, board: {height: 2, width: 6}, strategies: [memo, bound, plain], expect: 4}
"""
SHARDS = [f"results/parts/shard-{i}-of-3" for i in (1, 2, 3)]


@pytest.fixture
def whole(tilebench):
    """The rows of the unsharded run; its three shards have been run too."""
    rows = tilebench.untimed(tilebench.run_suite(SUITE))
    for i in (1, 2, 3):
        tilebench("run", "suite.yaml", "--shard", f"{i}/3")
    return rows


def edit(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


def test_shards_are_even_and_merge_to_the_whole(tilebench, whole):
    parts = [{row["instance"] for row in tilebench.rows(f"{shard}/runs.csv")} for shard in SHARDS]
    assert sorted(map(len, parts)) == [3, 4, 4] and len(set.union(*parts)) == 11
    done = tilebench("merge", *reversed(SHARDS), SHARDS[0], "-o", "all")
    assert tilebench.untimed(tilebench.rows("all/runs.csv")) == whole
    assert tilebench.rows("all/rules.csv") == tilebench.rows("out/rules.csv")
    assert "warning" not in done.stderr
    manifest = json.loads((tilebench.folder / "all/manifest.json").read_text())
    assert (manifest["complete"], manifest["name"], manifest["config"]["repeats"]) == (True, "parts", 2)


def test_missing_runs_are_named_and_can_be_merged_later(tilebench, whole):
    lost = tilebench.rows(f"{SHARDS[1]}/runs.csv")
    said = tilebench("merge", SHARDS[0], SHARDS[2], "-o", "all").stderr
    assert f"{len(lost)} runs missing" in said and "incomplete" in said.splitlines()[-1]
    assert f"missing: {lost[0]['strategy']} on {lost[0]['instance']}, repeat 1" in said
    assert not json.loads((tilebench.folder / "all/manifest.json").read_text())["complete"]
    assert " 0 runs missing" in tilebench("merge", "all", SHARDS[1], "-o", "all").stderr
    assert tilebench.untimed(tilebench.rows("all/runs.csv")) == whole


@pytest.mark.parametrize(
    "style", [{"separators": (",", ":")}, {"indent": "\t", "sort_keys": True, "separators": (",", " : ")}]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.usefixtures("whole")
def test_a_manifest_means_the_same_in_any_spelling(tilebench, style, encoding):
    odd = {"about": {"format_version": 9}, "name": "\U0001f389"}
    paths = [tilebench.folder / folder / "manifest.json" for folder in ("out", *SHARDS)]
    for path in paths:
        path.write_text(json.dumps({"about": None, **json.loads(path.read_text()), **odd}, **style), encoding)
    before = [path.read_bytes() for path in paths]
    tilebench("run", "suite.yaml", "-o", "out")
    tilebench("run", "suite.yaml", "--shard", "1/3")
    assert [path.read_bytes() for path in paths] == before
    for name, folders in {"one": ["out"], "all": SHARDS}.items():
        assert "warning" not in tilebench("merge", *folders, "-o", name).stderr
        merged = json.loads((tilebench.folder / name / "manifest.json").read_text("utf-8"))
        assert merged["complete"] and merged["name"] == odd["name"]


def test_an_unfinished_folder_without_a_plan_is_not_called_whole(tilebench):
    tilebench.run_suite(SUITE)
    edit(tilebench.folder / "out/manifest.json", '"complete": true', '"complete": false')
    said = tilebench("merge", "out", "-o", "all").stderr
    assert "out is not marked as finished" in said and "0 runs missing" not in said


@pytest.mark.usefixtures("whole")
def test_shards_that_an_edit_gave_no_work_still_match(tilebench):
    tilebench.write("suite.yaml", SUITE + "  - {name: last, problem: count, board: ['...']}\n")
    for i in (1, 2, 3):
        tilebench("run", "suite.yaml", "--shard", f"{i}/3")
    assert "warning" not in tilebench("merge", *SHARDS, "-o", "all").stderr


@pytest.mark.usefixtures("whole")
def test_mismatched_builds_and_cpus_are_named(tilebench):
    edit(tilebench.folder / SHARDS[1] / "manifest.json", '"id": "', '"id": "other')
    edit(tilebench.folder / SHARDS[2] / "manifest.json", '"cpu": "', '"cpu": "other')
    builds, cpus = tilebench("merge", *SHARDS, "-o", "all").stderr.splitlines()[:2]
    assert "mismatched builds" in builds and SHARDS[1] in builds
    assert "mismatched CPUs" in cpus and SHARDS[2] in cpus


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3000", "4000", "instances or limits"),
        ("holes: 0.1", "holes: 0.2", "instances or limits"),
        ("[plain, memo]", "[plain, {name: memo, use: bound}]", "strategy options or code"),
    ],
)
def test_shards_of_an_edited_suite_are_named(tilebench, old, new, message):
    tilebench.run_suite(SUITE.replace("[memo, bound, plain]", "[plain]"), "--shard", "1/2")
    tilebench(
        "run",
        tilebench.write("suite.yaml", SUITE.replace("[memo, bound, plain]", "[plain]").replace(old, new)),
        "--shard",
        "2/2",
        "-o",
        "other",
    )
    assert f"mismatched {message}" in tilebench("merge", "out", "other", "-o", "all").stderr


def test_two_things_of_one_name_do_not_collapse(tilebench):
    for use in ("plain", "memo"):
        config = (
            f"strategies: [{{name: x, use: {use}}}]\ninstances: [{{name: a, problem: count, board: ['...']}}]"
        )
        tilebench("run", tilebench.write("s.yaml", config), "-o", use)
    assert "stands for different code" in tilebench("merge", "plain", "memo", "-o", "all").stderr
    assert len(tilebench.rows("all/runs.csv")) == 2


def test_a_merge_cross_checks_answers(tilebench):
    config = "instances: [{name: a, problem: count, board: {height: 4, width: 6}}]"
    tilebench.run_suite(config, "--strategies", "plain")
    tilebench("run", "suite.yaml", "--strategies", "memo", "-o", "other")
    assert tilebench.rows()[0]["verdict"] == "unchecked"
    tilebench("merge", "out", "other", "-o", "all")
    assert [row["verdict"] for row in tilebench.rows("all/runs.csv")] == ["ok", "ok"]
    wrong = forged(tilebench.rows("other/runs.csv")[0], answer="19", lower="19", upper="19")
    save(tilebench.folder / "other/runs.csv", [wrong])
    assert "memo says 19, but plain says 18" in tilebench("merge", "out", "other", "-o", "all", code=1).stderr
    assert len(tilebench.rows("all/superseded/runs-1.csv")) == 2


def test_shards_may_follow_each_other_into_one_folder(tilebench, whole):
    for i in (2, 1):
        tilebench("run", "suite.yaml", "--shard", f"{i}/2", "-o", "one")
    assert tilebench.untimed(tilebench.rows("one/runs.csv")) == whole


def test_a_merge_of_nothing_is_bad_input(tilebench):
    assert "no such folder" in tilebench("merge", "nowhere", "-o", "all", code=2).stderr
    assert "-o DIR" in tilebench("merge", ".", code=2).stderr
    assert not (tilebench.folder / "all").exists()


def slurm_answers():
    return (
        shutil.which("scontrol") and subprocess.run(["scontrol", "ping"], capture_output=True).returncode == 0
    )


@pytest.mark.parametrize("ending", ["%j", "\\%j"])
def test_submit_sends_only_what_is_missing(tilebench, ending):
    if not slurm_answers():
        pytest.skip("Slurm is absent (.ci/slurm starts one on loopback)")
    whole = tilebench.untimed(tilebench.run_suite(SUITE))
    awkward = 'it\'s $(touch hit) `touch hit` "x"; 100' + ending
    config = tilebench.write(f"{awkward}.yaml", SUITE)
    flags = [
        "submit",
        config,
        "--shards",
        3,
        "-o",
        awkward,
        "--only",
        "*",
        "--only",
        f"*[!{awkward}]",
        "--wait",
        "--",
        "--time=5",
    ]
    done = tilebench(*flags)
    assert "46 runs to do, in 3 of 3 shards" in done.stderr and "speed-up" in done.stdout
    first = tilebench.rows(f"{awkward}/runs.csv")
    assert tilebench.untimed(first) == whole
    assert "0 runs to do, in 0 of 3 shards" in tilebench(*flags).stderr
    assert tilebench.rows(f"{awkward}/runs.csv") == first

    lost = tilebench.rows(f"{awkward}/shard-2-of-3/runs.csv")
    shutil.rmtree(tilebench.folder / awkward / "shard-2-of-3")
    assert (
        f"{len(lost)} runs to do, in 1 of 3 shards" in tilebench(*[f for f in flags if f != "--wait"]).stderr
    )
    assert "nothing more is submitted" in tilebench(*flags).stderr
    again = tilebench.rows(f"{awkward}/runs.csv")
    assert tilebench.untimed(again) == whole
    # A run of a microsecond may take the same time twice, so not every lost row need differ.
    changed = {(row["run_key"], row["repeat"]) for row in again if row not in first}
    assert changed and changed <= {(row["run_key"], row["repeat"]) for row in lost}
    assert not list(tilebench.folder.rglob("hit"))


def submit_by_hand(tilebench, shards, *flags):
    """What `submit` says, which a dry run must foretell. Its jobs are not run."""
    tools = tilebench.folder / "bin"
    tools.mkdir(exist_ok=True)
    for name, body in (("sbatch", "echo 1"), ("squeue", "true")):
        (tools / name).write_text(f"#!/bin/sh\n{body}\n")
        (tools / name).chmod(0o755)
    command = ["submit", "suite.yaml", "--shards", shards, *flags]
    foretold = tilebench(*command, "--dry-run").stderr
    said = tilebench(*command, env={"PATH": str(tools)}).stderr
    assert said.startswith(foretold)
    return said


def run_the_jobs(tilebench, shards):
    scripts = tilebench.folder / "results/parts/slurm"
    for i in range(1, shards + 1):
        subprocess.run(["sh", scripts / "shard.sh", "0"], env={"SLURM_ARRAY_TASK_ID": str(i)}, check=True)
    subprocess.run(["sh", scripts / "merge.sh"], check=True)
    assert "mismatched" not in (scripts / "merge.log").read_text()
    return tilebench.rows("results/parts/runs.csv")


@pytest.mark.usefixtures("whole")
@pytest.mark.parametrize("shards", [2, 3])
def test_rows_follow_their_instances_to_other_shards(tilebench, shards):
    times = {row["wall_s"] for shard in SHARDS for row in tilebench.rows(f"{shard}/runs.csv")}
    first = "instances:\n  - {name: first, problem: count, generate: {kind: aztec, order: 2}}"
    edited = SUITE.replace("instances:", first).replace("name: holes", "name: '=renamed'")
    whole = tilebench.untimed(tilebench.run_suite(edited))
    assert submit_by_hand(tilebench, shards).startswith("4 runs to do")
    merged = run_the_jobs(tilebench, shards)
    assert tilebench.untimed(merged) == whole
    assert {row["wall_s"] for row in merged if row["family"] != "first"} == times
    assert submit_by_hand(tilebench, shards).startswith("0 runs to do, in 0 of")


@pytest.mark.usefixtures("whole")
def test_fresh_holds_for_jobs_that_never_start_or_start_twice(tilebench):
    assert submit_by_hand(tilebench, 3, "--fresh").startswith("46 runs to do")
    assert sum(len(tilebench.rows(f"{shard}/superseded/runs-1.csv")) for shard in SHARDS) == 46
    assert run_the_jobs(tilebench, 3) == run_the_jobs(tilebench, 3)
    assert submit_by_hand(tilebench, 2, "--fresh").startswith("46 runs to do")
    assert submit_by_hand(tilebench, 2).startswith("46 runs to do")


def test_submit_without_slurm_says_what_to_do(tilebench):
    said = tilebench(
        "submit", tilebench.write("s.yaml", SUITE), "--shards", 2, code=2, env={"PATH": "/nowhere"}
    ).stderr
    assert "cannot run sbatch" in said and "--shard I/N" in said
