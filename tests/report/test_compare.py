import json
import math
import os
import random
import re
import subprocess

import pytest
import scipy.stats
from synthetic import (
    AWKWARD,
    HUNDRED_DIGITS,
    ROOT,
    TILEBENCH,
    facts,
    grid,
    ladder,
    repeats,
    run,
    stopped,
    write_csv,
)

FAMILIES = {"holes": "pack", "strips": "count"}


def section(done, title):
    """The lines under a heading, less the column titles."""
    return done.stdout.split(f"\n{title}\n")[1].split("\n\n")[0].splitlines()[1:]


def scaled(rows, factor, keys=("wall_s", "cpu_s"), **where):
    chosen = [row["status"] == "solved" and where.items() <= row.items() for row in rows]
    return [
        row | {key: row[key] * factor for key in keys * hit} for row, hit in zip(rows, chosen, strict=True)
    ]


def steady(*strategies, instances=4):
    times = [0.5, 0.505, 0.495]
    return [row for name in strategies for n in range(instances) for row in repeats(f"f/{n}", name, times)]


@pytest.mark.parametrize("repeat_count", [1, 3])
def test_noise_is_no_regression_and_thirty_percent_is(compare, repeat_count):
    def status(seed, slower=None):
        old = ladder(FAMILIES, 10, repeat_count, seed, noise=0.03)
        return compare(old, ladder(FAMILIES, 10, repeat_count, seed + 100, slower, noise=0.03)).status

    assert sum(status(seed) for seed in range(20)) <= 1
    assert [status(seed, {"memo": 1.3}) for seed in range(5)] == [1] * 5


def test_the_noise_is_a_t_interval(compare):
    old, new = (repeats("f/1", "a", times) for times in ([1, 1.02, 1.04], [1.5, 1.53, 1.56]))
    deviation = scipy.stats.tstd([math.log(time) for time in (1, 1.02, 1.04)])
    noise = math.expm1(scipy.stats.t.ppf(0.997, 4) * deviation * math.sqrt(2 / 3))
    (line,) = section(compare(old, new), "Slower (regression)")
    assert f"+50.0% CPU time, noise ±{100 * noise:.1f}%" in line


def test_a_change_must_pass_both_the_threshold_and_the_noise(compare):
    rows = steady("a")
    assert compare(rows, scaled(rows, 1.08)).status == 0
    assert compare(rows, scaled(rows, 1.08), "--threshold", "5%").status == 1
    assert compare(rows, scaled(rows, 2), "--time", "ignore").status == 0
    assert "ambiguous" in compare(rows, rows, "--threshold", "0.1").stderr
    noisy = repeats("f/1", "a", [1, 2, 3])
    done = compare(noisy, scaled(noisy, 1.3))
    assert (done.status, "Too noisy" in done.stdout) == (0, True)


@pytest.mark.parametrize(("times", "factor"), [([1], 2), ([1, 1.04, 1.08], 1.15)])
def test_too_few_runs_are_called_inconclusive(compare, times, factor):
    rows = repeats("f/1", "a", times)
    assert "the times of a are inconclusive" in compare(rows, scaled(rows, factor)).stdout.splitlines()[-1]
    assert "inconclusive" not in compare(rows, scaled(rows, factor), "--time", "ignore").stdout
    assert "inconclusive" not in compare(steady("a"), steady("a")).stdout


def test_drift_of_the_machine_is_excused_but_not_a_general_slowdown(compare):
    rows = steady("a", "b", "c")
    assert compare(rows, scaled(rows, 1.15)).status == 0
    assert len(section(compare(rows, scaled(rows, 1.3)), "Slower (regression)")) == 3
    done = compare(rows, scaled(scaled(rows, 0.5, strategy="a"), 0.5, strategy="b"))
    assert (done.status, len(section(done, "Faster"))) == (0, 2)


def test_an_unsteady_machine_may_drift_further(compare):
    old, new = (ladder(FAMILIES, 10, 3, seed, noise=0.1) for seed in (1, 2))
    old, new = ([row for row in rows if row["free_cells"] < 60] for rows in (old, new))
    done = compare(old, scaled(new, 1.3))
    assert (done.status, "may have drifted" in done.stdout) == (0, True)
    assert compare(old, scaled(scaled(new, 1.3), 1.3, strategy="memo")).status == 1


def test_a_strategy_that_the_others_left_behind_is_named(compare):
    rows = steady("a", "b", "mine")
    done = compare(rows, scaled(scaled(rows, 0.7), 1.3, strategy="mine"))
    assert (done.status, "Left behind: mine" in done.stdout) == (0, True)


@pytest.mark.parametrize("others", [0, 3, 200])
@pytest.mark.parametrize("noise", [0.02, 0.4])
def test_a_change_far_beyond_any_noise_fails_on_one_run(compare, others, noise):
    def suite(seed, time):
        chance = random.Random(seed)
        return grid(a=[time] + [0.003 * chance.lognormvariate(0, noise) for _ in range(others)])

    (line,) = section(compare(suite(1, 0.0029), suite(2, 0.131)), "Slower (regression)")
    assert line.split()[1:6] == ["f/1", "2.90", "ms", "131", "ms"]
    assert compare(suite(1, 0.131), suite(2, 0.0029)).status == 0
    assert compare(suite(1, 0.0029), suite(2, 0.0029)).status == 0


def test_a_gross_change_fails_among_wild_repeats_and_in_wall_time_alone(compare):
    assert compare(repeats("f/1", "a", [0.0029, 0.02]), repeats("f/1", "a", [0.131, 0.9])).status == 1
    rows = grid(a=[0.0029] * 4)
    asleep = scaled(rows, 45, ("wall_s",), instance="f/2")
    assert compare(rows, scaled(asleep, 1.1, ("wall_s",))).status == 1
    assert compare(rows, scaled(asleep, 3, ("wall_s",))).status == 0  # a busy machine
    assert compare(rows[1:2], asleep[1:2]).status == 1


def test_one_interrupt_in_a_short_run_is_no_regression(compare):
    rows = grid(a=[2e-5] * 40)
    assert compare(rows, scaled(rows, 200, instance="f/2")).status == 0


def test_a_slowdown_of_one_family_or_instance_is_found(compare):
    rows = steady("a", instances=60) + [
        row | {"instance": "g" + row["instance"], "family": "g"} for row in steady("a")
    ]
    for where, factor in (({"family": "g"}, 1.3), ({"instance": "f/7"}, 2)):
        (line,) = section(compare(rows, scaled(rows, factor, **where)), "Slower (regression)")
        assert line.split()[1] in where.values()


def test_waiting_is_a_regression_only_on_a_quiet_machine(compare):
    rows = steady("a", "b")
    assert compare(rows, scaled(rows, 1.3, ("wall_s",), strategy="a")).status == 1
    busy = scaled(rows, 2, ("wall_s",))
    done = compare(rows, busy)
    assert (done.status, "machine busy" in done.stdout) == (0, True)
    assert compare(rows, busy, "--time", "wall").status == 1


@pytest.mark.parametrize(
    ("old", "new", "title", "status"),
    [
        (run("f/1", "a", 1), run("f/1", "a", 1, answer=8), "Changed answers", 1),
        (run("f/1", "a", 1), run("f/1", "a", None, upper=6), "Changed answers", 1),
        (run("f/1", "a", 1), run("f/1", "a", 1, verdict="wrong"), "Wrong answers", 1),
        (run("f/1", "a", 1, verdict="wrong", answer=8), run("f/1", "a", 1), "No longer wrong", 0),
        (run("f/1", "a", None), run("f/1", "a", None, status="crashed"), "New crashes", 1),
        (run("f/1", "a", 7.5), run("f/1", "a", None), "Lost solves", 1),
        (run("f/1", "a", 1), run("f/1", "a", None, cpu_s=0.001), "Lost solves", 1),
        (run("f/1", "a", 1), run("f/1", "a", None, status="memory_limit"), "Lost solves", 1),
        (run("f/1", "a", 1), run("f/1", "a", None, status="unsupported"), "Lost solves", 1),
        (run("f/1", "a", 9.5), run("f/1", "a", None), "close to the limit", 0),
        (run("f/1", "a", 5), run("f/1", "a", None, cpu_s=4.0), "a busy machine", 0),
        (run("f/1", "a", 5), run("f/1", "a", None, time_limit_s=2.0), "limit was lowered", 0),
        (run("f/1", "a", None), run("f/1", "a", 1), "Newly solved", 0),
        (run("f/1", "a", 1), run("f/1", "a", 1, nodes=200), "More nodes", 1),
        (run("f/1", "a", 1), run("f/1", "a", 1, nodes=101), "Changed node counts", 0),
        (run("f/1", "a", 1), run("f/1", "a", 1, nodes=0), "Changed node counts", 0),
        (run("f/1", "a", None), run("f/1", "a", None, nodes=999), "No regression", 0),
        (run("f/1", "a", 0, nodes=0), run("f/1", "a", 0, nodes=0), "No regression", 0),
    ],
)
def test_one_changed_run(compare, old, new, title, status):
    done = compare([old], [new])
    assert (done.status, title in done.stdout) == (status, True), done.stdout
    assert not {"nan", "inf"} & set(done.stdout.lower().replace("%", " ").split())


def test_the_last_of_a_hundred_digits_counts(compare):
    old, new = ([run("f/1", "a", 1, answer=HUNDRED_DIGITS[:-1] + last)] for last in "01")
    (line,) = section(compare(old, new), "Changed answers (regression)")
    assert line.split()[2:] == [old[0]["answer"], new[0]["answer"]]


def test_node_policies(compare):
    old, fewer, more = ([run("f/1", "a", 1, nodes=2**63 + step)] for step in (0, -1, 2**62))
    assert compare(old, fewer, "--nodes", "exact").status == 1
    assert compare(old, more, "--nodes", "ignore").status == 0
    varying = [*more, run("f/1", "a", 1, nodes=2**64 - 1, repeat=2)]
    done = compare(old, varying)
    assert (done.status, "vary between repeats" in done.stdout) == (0, True)


def test_instances_are_matched_by_content(compare):
    old = [run("f/1", "a", 1, answer=1), run("f/2", "a", 1, answer=2), run("f/3", "a", 1)]
    new = [
        old[0] | {"instance": "f/2"},
        old[1] | {"instance": "f/1"},
        old[2] | {"instance_hash": "ab", "answer": 9},
    ]
    done = compare(old, new)
    assert (done.status, "not the content: f/3" in done.stdout, "in 2 pairs" in done.stdout) == (
        0,
        True,
        True,
    )


def test_a_gate_is_not_passed_by_running_less(compare, folder):
    old = grid(a=[1, 1])
    assert compare(old, folder(old[:1], "cut", complete=False)).status == 1
    assert "Only in the old results" in compare(old, old[:1]).stdout
    assert compare(old, [*old, run("g/1", "a", 1, verdict="wrong")]).status == 1
    done = compare(old, grid(b=[1]))
    assert (done.status, "nothing to compare" in done.stderr) == (2, True)


def test_markdown_for_a_pull_request(compare):
    old, new = (grid(**{AWKWARD: [time] * 20}) for time in (1, None))
    done = compare(old, new, "--format", "markdown")
    assert done.stdout.startswith("**REGRESSION: lost solves (20).**")
    assert done.stdout.count(r"&lt;b&gt;\_%\|\$ | f/") == 15
    assert len(section(compare(old, new, "--all"), "Lost solves (regression)")) == 20


def kinds(done):
    return [change["kind"] for change in json.loads(done.stdout)["changes"]]


@pytest.mark.parametrize(
    ("new", "kind"),
    [
        ({"lower": 19}, "worse_bound"),
        ({"lower": 19, "nodes": 10}, "worse_bound"),
        ({"lower": 19, "run_key": "k"}, "worse_bound"),
        ({"upper": 120}, "worse_bound"),
        ({"upper": None}, "worse_bound"),
        ({"lower": 75}, "better_bound"),
        ({"lower": 72}, "looser_bound"),
        ({"lower": 19, "time_limit_s": 1.0}, "looser_bound"),
        ({"lower": 19, "nodes": 90, "run_key": "k"}, "looser_bound"),
        ({"lower": 19, "nodes": 30, "cpu_s": 3.0}, "looser_bound"),
    ],
)
def test_a_worse_bound_at_the_same_limit_is_a_regression(compare, new, kind):
    old = stopped("f/1", "a", 73, 80, run_key="k")
    done = compare([old], [old | {"run_key": "other"} | new], "--format", "json")
    assert (done.status, kinds(done)) == (int(kind == "worse_bound"), [kind])


def test_bounds_that_vary_or_came_late_are_no_regression(compare, folder):
    old = [stopped("f/1", "a", lower, 80, repeat=at) for at, lower in enumerate((73, 19, 73), 1)]
    assert compare(old, [row | {"lower": 19} for row in old]).status == 0
    results, worse = folder(old[:1], "late"), [old[0] | {"lower": 19, "nodes": 95}]
    for found_at, status in ((9.5, 0), (0.5, 1)):
        step = "f/1", "a", 1, found_at, 73, 80
        write_csv(results / "bounds.csv", facts("instance strategy repeat wall_s lower upper", step))
        assert compare(results, worse).status == status


def test_json_gives_the_verdict_and_every_change(compare):
    rows = steady(AWKWARD, "b") + [stopped(f"g/{n}", "b", 73, 80) for n in range(20)]
    worse = [row | {"lower": 19} if row["lower"] == 73 else row for row in scaled(rows, 2, strategy=AWKWARD)]
    done = compare(rows, worse, "--format", "json")
    found = json.loads(done.stdout)
    assert (done.status, found["regression"], kinds(done)) == (1, True, ["worse_bound"] * 20 + ["slower"])
    assert (found["changes"][0]["old"], found["changes"][0]["new"]) == ("73", "19")
    assert (found["strategies"][0]["strategy"], found["changes"][-1]["new_s"]) == (
        AWKWARD,
        pytest.approx(0.99),
    )
    assert json.loads(compare(rows, rows, "--format", "json").stdout)["regression"] is False


def test_the_recipe_for_ci_passes_a_harmless_commit_and_fails_a_harmful_one(tmp_path):
    (recipe,) = re.findall(r"```bash\n(.*?)```", (ROOT / "docs/compare.md").read_text(), re.S)
    recipe = recipe.replace("tilebench compare", "tilebench compare --time ignore")  # no test may be timed
    environment = os.environ | {"PATH": f"{TILEBENCH.parent}:{os.environ['PATH']}", "BASE": "HEAD~"}

    def shell(script):
        return subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True
        ).returncode

    def commit(rules):
        (tmp_path / "bench.yaml").write_text(
            f"strategies: [plain, {{name: mine, use: bound, rules: {rules}}}]\n"
            "instances: [{name: a, problem: pack, board: {height: 4, width: 5}, pieces: [T4]}]\n"
        )
        assert (
            shell("git add bench.yaml Makefile; git -c user.name=t -c user.email=t@t commit -m change") == 0
        )

    (tmp_path / "Makefile").write_text("all:\n")
    assert shell("git init") == 0
    commit("[area, dead-cells]")
    commit("[area,  dead-cells]")
    assert shell(recipe) == 0
    commit("[]")
    assert shell(recipe) == 1
    assert "more_nodes" in (tmp_path / "compare.json").read_text()
