"""Every expected figure is worked out in the comment beside it, or by SciPy."""

import math

import numpy as np
import pytest
import scipy.stats
from synthetic import grid, repeats, run
from tilebench_report import text
from tilebench_report.analysis import stats


def number(row, key):
    return pytest.approx(float(row[key]), rel=1e-7)


def test_summary_of_a_small_example(report):
    rows = grid(a=[1, 7, None, None], b=[3, 0.5, 8, None])
    for row, nodes in zip(rows, [10, 70, 500, 420, 0, 30, 60, 10], strict=True):
        row |= {"nodes": nodes, "peak_bytes": nodes * 2}
    done = report(rows, "--time-shift", 1)
    a, b, best = (done.row("summary", strategy=name) for name in ("a", "b", "virtual best"))
    assert [(row["solved"], row["rank"], row["common"]) for row in (a, b)] == [
        ("2", "2", "4"),
        ("3", "1", "4"),
    ]
    assert number(a, "par2_s") == 12  # (1 + 7 + 20 + 20) / 4
    assert number(b, "par2_s") == 7.875  # (3 + 0.5 + 8 + 20) / 4
    assert number(a, "sgm_time_s") == (2 * 8 * 11 * 11) ** 0.25 - 1
    assert number(b, "sgm_time_s") == (4 * 1.5 * 9 * 11) ** 0.25 - 1
    assert number(a, "sgm_nodes") == (20 * 80 * 510 * 510) ** 0.25 - 10  # with no node limit, its dearest run
    assert number(b, "sgm_nodes") == (10 * 40 * 70 * 70) ** 0.25 - 10
    assert number(a, "nodes_per_s") == 1000 / 28
    assert a["peak_bytes"] == "1000"
    # The ratios are 1/3, 14 and over 1.25. The middle two of their six Walsh averages are 1.25 and √(14 / 3).
    assert number(b, "speedup_at_least") == (1.25 * math.sqrt(14 / 3)) ** 0.5
    assert (b["speedup_instances"], b["speedup_low"], b["baseline"]) == ("3", "", "a")
    assert number(best, "par2_s") == 7.375  # (1 + 0.5 + 8 + 20) / 4
    assert number(best, "speedup_at_least") == (1.25 * math.sqrt(14)) ** 0.5  # likewise, from 1, 14 and 1.25


def test_the_baseline_can_be_chosen_and_is_plain_by_default(report):
    rows = grid(a=[1], plain=[8], c=[2])
    assert number(report(rows).row("summary", strategy="c"), "speedup") == 4
    assert number(report(rows, "--baseline", "a").row("summary", strategy="c"), "speedup") == 0.5
    assert "did you mean 'plain'" in report(rows, "--baseline", "plian", status=2).stderr


def test_performance_ratios():
    times = np.array([[1, 2], [6, 2], [np.inf, 5], [np.inf, np.inf], [0, 0]])
    assert stats.performance_ratios(times, 1e-7).tolist() == [
        [1, 2],
        [3, 1],
        [np.inf, 1],
        [np.inf, np.inf],
        [1, 1],
    ]


def test_fitted_line_agrees_with_scipy():
    x, y = np.array([1.0, 2, 4, 7]), np.array([2.0, 1, 5, 6])
    ours, theirs = stats.fit_line(x, y), scipy.stats.linregress(x, y)
    assert (ours.slope, ours.intercept, ours.r_squared) == pytest.approx((*theirs[:2], theirs.rvalue**2))


@pytest.mark.parametrize(
    ("times", "outcome", "median", "spread"),
    [
        ([4, 1, 2], "solved", "2", "1.5"),
        ([1, 2, 4, 9], "solved", "3", "2.66666667"),
        ([1, None, 2], "solved", "2", "0.5"),
        ([1, None], "timeout", "", ""),
        ([None, 0.1, None], "timeout", "", ""),
    ],
)
def test_repeats_fold_to_a_median_in_which_a_timeout_is_slowest(report, times, outcome, median, spread):
    (row,) = report(repeats("f/1", "a", times)).rows("instances")
    assert (row["outcome"], row["median_s"], row["spread"]) == (outcome, median, spread)


def test_skipped_repeats_do_not_count(report):
    rows = [run("f/1", "a", None), *(run("f/1", "a", 0, status="skipped", repeat=n) for n in (2, 3))]
    (row,) = report(rows).rows("instances")
    assert (row["outcome"], row["repeats"]) == ("timeout", "1")


@pytest.mark.parametrize("status", ["timeout", "node_limit", "memory_limit", "crashed", "skipped"])
def test_stopping_early_is_never_a_fast_solve(report, status):
    rows = [*grid(slow=[9, 9], quitter=[1]), run("f/2", "quitter", None, status=status, wall_s=0.001)]
    done = report(rows)
    quitter = done.row("summary", strategy="quitter")
    assert (quitter["rank"], quitter["solved"], quitter["par2_s"]) == ("2", "1", "10.5")  # (1 + 20) / 2
    assert done.row("summary", strategy="virtual best")["par2_s"] == "5"  # (1 + 9) / 2
    assert done.row("pairs", strategy="slow")["only_first"] == "1"


def test_with_no_time_limit_its_own_longest_run_stands_in(report):
    rows = [run("f/1", "a", 3), run("f/2", "a", 0.1, status="node_limit")]
    done = report([row | {"time_limit_s": None} for row in rows])
    assert done.row("summary")["par2_s"] == "4.5"  # (3 + 2 * 3) / 2
    assert "no time limit" in done.text("tables/summary.md")


def test_a_baseline_that_solves_nothing_gives_a_lower_bound(report):
    done = report(grid(plain=[None, None], b=[1, 0.25]))
    row = done.row("summary", strategy="b")
    assert (row["speedup"], row["speedup_at_least"], row["common"]) == ("", "20", "2")  # sqrt(10 * 40)
    assert "&gt; 20.0×" in done.text("tables/summary.md")


def test_a_wrong_strategy_is_ranked_nowhere_and_shown_first(report):
    rows = grid(cheat=[0.1, 0.1], honest=[2, 2]) + grid("g", cheat=[0.1], honest=[2], third=[3])
    rows[0] |= {"verdict": "wrong", "answer": 8, "note": "8, but expected 7"}
    rows.append(run("f/1", "cheat", 0.1, repeat=2))
    rows.append(run("f/1", "cheat", 0.1, repeat=3))
    done = report(rows)
    assert done.row("winners", family="f")["winner"] == "honest"
    assert "cheat" not in done.text("tables/pairs.csv")
    for family in "fg":
        row = done.row("summary", family=family, strategy="cheat")
        assert (row["rank"], row["speedup"], row["baseline"]) == ("", "", "honest")
    assert done.row("summary", family="f", strategy="cheat")["solved"] == "1"
    assert done.row("summary", family="g", strategy="virtual best")["par2_s"] == "2"
    assert done.row("failures")["note"] == "8, but expected 7"
    assert done.stdout.startswith("1 WRONG answer")
    page = done.text("report.html")
    assert page.index('role="alert"') < page.index("8, but expected 7") < page.index("<h1>")
    assert all("1 WRONG" in done.text(f"tables/summary.{kind}") for kind in ("md", "tex"))
    assert "wrong answers" in report(rows, "--baseline", "cheat", status=2).stderr


def test_missing_runs_are_neither_solved_nor_charged(report):
    done = report(grid(a=[2, 2, 9], b=[1, 1]))
    a, b = (done.row("summary", strategy=name) for name in "ab")
    assert (a["attempted"], b["attempted"], b["par2_s"], b["rank"]) == ("3", "2", "1", "1")
    assert done.row("pairs")["instances"] == "2"
    assert "Runs are missing in f" in done.stderr


def test_an_outside_solver_is_timed_without_its_start(report):
    rows = [run("f/1", "a", 5, solver_s=2.0, cpu_s=4.0)]
    assert report(rows).row("summary")["par2_s"] == "2"
    assert report(rows, "--time", "cpu").row("summary")["par2_s"] == "4"


@pytest.mark.parametrize(("sizes", "times"), [([48, 49, 50], [1, 2, 4]), ([10, 20, 30, 40], [1, 9, 1, 3])])
def test_no_law_is_claimed_unasked_for_a_family_that_does_not_grow(report, sizes, times):
    rows = [run(f"f/{n}", "a", time, free_cells=n, nodes=time) for n, time in zip(sizes, times, strict=True)]
    assert not (report(rows).folder / "tables" / "growth.csv").exists()
    assert report(rows, "--size", "free_cells").row("growth")["sizes"] == str(len(sizes))


def test_grouping_by_a_parameter(report):
    rows = [run(f"f/{at}", "a", at, param_side=side) for at, side in enumerate([10, 9, 10, None], 1)]
    summary = report(rows, "--by", "side").rows("summary")
    assert [(row["side"], row["par2_s"]) for row in summary] == [("9", "2"), ("10", "2"), ("(none)", "4")]
    assert report(rows, "--by", "family,side").rows("summary")[0]["group"] == "f, side=9"
    assert "did you mean 'side'" in report(rows, "--by", "sdie", status=2).stderr


def test_growth_finds_the_base_and_the_degree(report):
    rows = [run(f"f/{n}", "a", 1e-3 * 1.5**n, nodes=n**3, free_cells=n) for n in (2, 4, 6, 8)]
    # One lucky solve among timeouts says nothing about its size.
    rows += [run(f"f/big{at}", "a", time, free_cells=30) for at, time in enumerate([0.001, None, None])]
    row = report(rows).row("growth")
    assert float(row["time_base"]) == pytest.approx(1.5)
    assert (row["time_r2"], row["nodes_degree"], row["nodes_degree_r2"], row["largest"]) == (
        "1",
        "3",
        "1",
        "8",
    )


def test_ablation(report):
    variants = {"none": (1000, 8), "only-area": (100, 2), "only-dead-cells": (500, 9), "all": (80, 3)}
    variants |= {"no-area": variants["only-dead-cells"], "no-dead-cells": variants["only-area"]}
    rows = [
        run(f"f/{n}", f"b/{name}", time, nodes=nodes)
        for n in range(8)
        for name, (nodes, time) in variants.items()
    ]
    done = report(rows)
    keys = ("rule", "alone_nodes_saved", "alone_time_ratio", "last_nodes_saved", "last_time_ratio", "verdict")
    assert [tuple(row[key] for key in keys) for row in done.rows("ablation")] == [
        ("area", "0.9", "0.25", "0.84", "0.333333333", "pays"),
        ("dead-cells", "0.5", "1.125", "0.2", "1.5", "costs time"),
        ("all rules", "0.92", "0.375", "", "", "pays"),
    ]
    assert done.stdout.startswith("Of 2 rules, area pays.")
    rows[1]["verdict"] = "wrong"
    assert report(rows).row("ablation", rule="area")["verdict"] == "WRONG"


@pytest.mark.parametrize(
    ("show", "value", "shown"),
    [
        (text.seconds, 0.0009996, "1.00 ms"),
        (text.seconds, 0, "0 s"),
        (text.seconds, 1234.5, "1,230 s"),
        (text.amount, 999_999, "1.00 M"),
        (text.amount, 6, "6"),
        (text.percent, 0.99997, "99.997%"),
        (text.percent, 0.999996, "99.9996%"),
        (text.percent, -1e-9, "0.0%"),
        (text.memory, 1536, "1.50 KiB"),
        (text.change, 0.7, "−30.0%"),
    ],
)
def test_rounding(show, value, shown):
    assert show(value) == shown
