"""Choosing what a report shows, head-to-heads, and claims that the data must bear."""

import pytest
from synthetic import grid, repeats, run, stopped
from test_output import plot_texts

ROWS = grid(a=[1, 2], b=[2, 8], c=[4, 4]) + grid("g", a=[1], b=[1], c=[9])


def strategies(done):
    return list(dict.fromkeys(row["strategy"] for row in done.rows("instances")))


def test_strategies_are_chosen_in_order_and_all_is_worked_out_among_them(report):
    done = report(ROWS, "--strategies", "c,b")
    assert strategies(done) == ["c", "b"]
    assert done.row("summary", family="f", strategy="virtual best")["par2_s"] == "3"  # (2 + 4) / 2
    assert "selected from more" in done.text("report.md")


def test_a_name_takes_its_variants_and_may_hold_a_comma(report):
    rows = grid(**{name: [1] for name in ("t/x=1", "t/x=2", "tt", "a,b", "a")})
    assert strategies(report(rows, "--strategies", "t,a,b")) == ["t/x=1", "t/x=2", "a,b"]


def test_only_takes_families_globs_and_names_as_they_are(report):
    done = report([*ROWS, run("h[1]/1", "a", 1)], "--only", "g", "--only", "f/[2-9]", "--only", "h[1]/1")
    assert {row["instance"] for row in done.rows("instances")} == {"f/2", "g/1", "h[1]/1"}


def test_a_selection_does_not_hide_that_a_strategy_is_wrong(report):
    done = report([ROWS[0] | {"verdict": "wrong"}, *ROWS[1:]], "--only", "g")
    assert "Outside this selection, a gave WRONG answers" in done.stderr


def test_columns_narrow_the_tables_that_have_them(report):
    done = report(ROWS, "--columns", "speedup_low,solved,median_s")
    assert list(done.rows("summary")[0]) == ["family", "strategy", "speedup_low", "solved"]
    assert done.text("tables/summary.md").startswith("| Family | Strategy | speedup\\_low | Solved |\n")
    assert list(done.rows("instances")[0]) == ["instance", "strategy", "median_s"]
    assert "reason" in done.rows("winners")[0]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--strategies", "a,x"], "unknown strategy 'x'; there are: a, b, c"),
        (["--strategies", ""], "there are: a, b, c"),
        (["--only", "z*"], "the families are: f, g; the instances are: f/1, f/2, g/1"),
        (["--columns", "par2"], "did you mean 'par2_s'? there are: family, strategy, rank"),
        (["--versus", "a"], "needs two strategies, as A,B; there are: a, b, c"),
        (["--versus", "a,a"], "needs two strategies"),
        (["--versus", "a,c", "--strategies", "a,b"], "strategy 'c'; there are: a, b"),
    ],
)
def test_an_error_lists_the_choices_and_writes_nothing(report, flags, message):
    done = report(ROWS, *flags, status=2)
    assert message in done.stderr
    assert not done.folder.exists()


def test_versus(report):
    rows = grid(a=[1, 1, 8, 1, 2e-6, 0.1, 3], b=[16, 1.1, 2, None, 9e-6, 0.2, 3])
    rows += [stopped("f/8", "a", 8, 9), stopped("f/8", "b", 5, 9)]
    rows += repeats("f/9", "a", [1, 1, 3]) + repeats("f/9", "b", [2, 2, 2])
    done = report([row | {"time_limit_s": 20.0} for row in rows], "--versus", "a,b", plots=1)
    row = done.row("versus")
    assert [row[key] for key in ("wins", "losses", "ties", "only_first", "pairs")] == list("61217")
    assert (row["speedup"], row["p"]) == (done.row("pairs")["speedup"], "0.109375")  # 2 × 7 of 128 signings
    assert [
        (r["instance"], r["winner"], r["factor"], r["factor_at_least"]) for r in done.rows("differences")
    ][:3] == [
        ("f/1", "a", "16", ""),
        ("f/4", "a", "", "10"),
        ("f/5", "a", "4.5", ""),
    ]
    assert done.stdout.startswith("No clear difference between a and b.")
    assert "a: wins 6, loses 1 of 9" in plot_texts(done.folder / "plots/scatter-a-vs-b.svg")


@pytest.mark.parametrize(("nodes", "verdict"), [(50, "too few instances"), (100, "saves no nodes")])
def test_one_lucky_instance_does_not_make_a_rule_pay(report, nodes, verdict):
    rows = [run("f/1", "b/none", 1), run("f/1", "b/only-x", 0.5, nodes=nodes)]
    assert report(rows).row("ablation")["verdict"] == verdict


def test_each_figure_of_a_rule_says_what_it_rests_on(report):
    done = report(grid(**{"b/all": [0.001] + [None] * 5, "b/no-x": [3.48] + [None] * 5}))
    assert "| none on 1 | −34.8 ms | 3,480× faster on 1 |" in done.text("tables/ablation.md")


def test_a_rules_verdict_is_on_the_effect_beside_it(report):
    times = {"b/all": [1, 1, 1, 1, 1, 1, 3, 4], "b/no-x": [1.5] * 8, "b/only-x": [4] * 8, "b/none": [2] * 8}
    rows = [row | {"nodes": int(row["wall_s"] * 10)} for row in grid(**times)]
    assert report(rows).row("ablation", rule="x")["verdict"] == "no clear effect"


def test_the_opening_the_tables_and_the_plots_count_the_same_solves(report):
    rows = grid(plain=[5, None, None], b=[1, 1]) + [run("f/3", "b", None, status="unsupported")]
    rows += [run("g/1", "plain", None, status="unsupported"), *repeats("g/1", "b", [1, 1, None])]
    done = report(rows, plots=1)
    assert "b solves 3 of 4 instances; the baseline, plain, solves 1 of 3." in " ".join(done.stdout.split())
    assert {"b (3/4)", "plain (1/3)"} <= set(plot_texts(done.folder / "plots/cactus.svg"))
    counts = [(row["solved"], row["attempted"]) for row in done.rows("summary") if row["rank"]]
    assert counts == [("1", "3"), ("2", "3"), ("1", "1")]


def test_the_law_in_the_table_is_the_one_in_the_plot(report):
    # A power fits the nodes best, but not by enough to be drawn.
    rows = [run(f"f/{n}", "a", 1e-3 * n**2, nodes=n**7, free_cells=n) for n in (2, 4, 6, 8, 10)]
    done = report(rows, plots=1)
    row = done.row("growth")
    assert (row["time_law"], row["nodes_law"][-1], row["nodes_degree_r2"]) == ("n^2.0", "ⁿ", "1")
    assert f"a: n^2.0, {row['nodes_law']}" in plot_texts(done.folder / "plots/growth-f.svg")
    assert row["nodes_law"] in done.text("tables/growth.md")
