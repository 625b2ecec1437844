"""Gaps, bounds over time, sweeps, counters and history."""

import pytest
from synthetic import HUNDRED_DIGITS, facts, grid, laboratory, run, stopped, write_csv
from test_output import drawn, plot_texts

BOUNDS = "instance strategy repeat wall_s nodes lower upper"


def cells(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_gaps_and_best_bounds(report):
    rows = [stopped("f/1", "a", 73, 80), stopped("f/1", "b", 20, 100), run("f/2", "a", 1)]
    rows += [stopped("f/2", "b", 5, None), *grid("easy", a=[1], b=[1])]
    rows += [
        stopped("f/3", "a", 9, 100),
        stopped("f/3", "b", 10, 100),
        stopped("g/1", "a", 1, 2),
        stopped("g/1", "b", 1, 4),
    ]
    rows += [
        stopped("c/1", "a", HUNDRED_DIGITS, None, problem="count"),
        stopped("t/1", "a", 0, 1, problem="tile"),
    ]
    done = report(rows)
    assert cells(done.rows("gaps"), "family", "open", "stopped", "mean_gap", "worst_gap", "closest")[:2] == [
        ("f", "3", "2", "0.3325", "0.91", "2"),  # (7/80 + 0 + 0.91) / 3
        ("f", "3", "3", "0.9", "1", "1"),  # (0.8 + 1 + 0.9) / 3
    ]
    assert {row["family"] for row in done.rows("gaps")} == {"f", "g"}
    assert cells(done.rows("bounds"), "instance", "lower", "lower_by", "upper", "upper_by", "gap") == [
        ("f/1", "73", "a", "80", "a", "0.0875"),
        ("f/3", "10", "b", "100", "a and b", "0.9"),
        ("g/1", "1", "a and b", "2", "a", "0.5"),
        ("c/1", HUNDRED_DIGITS, "a", "", "", ""),
        ("t/1", "0", "a", "1", "a", ""),
    ]
    assert "a came closest" in done.row("winners", family="g")["reason"]


def test_the_primal_dual_integral_and_its_plot(report, folder):
    results = folder(
        [stopped("f/1", "a", 8, 10), run("f/1", "b", 4, answer=9), stopped("f/1", "mute", 8, 10)]
    )
    steps = [("f/1", "a", 1, 1.0, 0, 5, ""), ("f/1", "a", 1, 2.0, 0, 5, 10), ("f/1", "a", 1, 6.0, 0, 8, 10)]
    write_csv(results / "bounds.csv", facts(BOUNDS, *steps, ("f/1", "b", 1, 1.0, 0, 6, 12)))
    assert cells(report(results).rows("integrals"), "strategy", "integral_s", "integral_share") == [
        ("a", "4.8", "0.48"),  # 2 * 1 + 4 * 0.5 + 4 * 0.2
        ("b", "2.5", "0.25"),  # 1 * 1 + 3 * 0.5
        ("mute", "10", "1"),
    ]
    axes, lines = drawn(results, "bounds-f-1")
    steps = [
        points for points, line in zip(lines, axes.lines, strict=True) if "steps" in line.get_drawstyle()
    ]
    assert [[x, round(y)] for x, y in steps[0]] == [[0, 5], [0.301, 5], [0.7782, 8], [1, 8]]
    assert [[x, round(y)] for x, y in steps[1][1:]] == [[0.301, 10], [0.7782, 10], [1, 10]]
    assert steps[0][-1] != steps[4][-1]  # `a` and `mute` end on equal bounds, and both show
    assert [line.get_marker() for line in axes.lines if line.get_markersize() > 7] == list("xx**xx")


def test_the_empty_packing_does_not_stretch_the_plot(folder):
    results = folder([stopped("f/1", "a", 73, 80)])
    write_csv(results / "bounds.csv", facts(BOUNDS, ("f/1", "a", 1, 1.0, 0, 0, 80)))
    assert drawn(results, "bounds-f-1")[0].get_ylim()[0] > 70


def test_a_count_past_any_float_is_drawn(report, folder):
    results = folder([stopped("f/1", "a", "1" + "0" * 400, None, problem="count")])
    write_csv(results / "bounds.csv", facts(BOUNDS, ("f/1", "a", 1, 1.0, 0, 1, "")))
    assert drawn(results, "bounds-f-1")[1][0] == [[0, 0], [1, 400]]
    assert not (report(results).folder / "tables/integrals.csv").exists()


def test_a_sweep_of_two_options_gives_a_line_for_each_value_of_the_other(report):
    rows = [
        run("f/1", f"t/table={table}/max-depth={depth}", time * depth, nodes=depth * 10)
        | {"option_table": table, "option_max-depth": depth}
        for table, time in (("4KiB", 4), ("1MiB", 1))
        for depth in (1, 2)
    ]
    done = report([*rows, run("f/1", "plain", 1)], plots=2)
    assert cells(done.rows("sweeps"), "strategy", "value", "par2_s", "sgm_nodes", "step") == [
        ("t/max-depth=1", "4KiB", "4", "10", ""),
        ("t/max-depth=1", "1MiB", "1", "10", "4"),
        ("t/max-depth=2", "4KiB", "8", "20", ""),
        ("t/max-depth=2", "1MiB", "2", "20", "4"),
        ("t/table=4KiB", "1", "4", "10", ""),
        ("t/table=4KiB", "2", "8", "20", "0.5"),
        ("t/table=1MiB", "1", "1", "10", ""),
        ("t/table=1MiB", "2", "2", "20", "0.5"),
    ]
    assert {"4KiB", "1MiB", "t/max-depth=2"} <= set(plot_texts(done.folder / "plots/sweep-f-table.svg"))


def test_own_counters_stand_beside_the_built_in_ones(report, tmp_path):
    done = report(laboratory(tmp_path / "lab"))
    total = 2**61 + 3
    for table in ("ablation", "rules"):
        assert done.row(table, rule="prices")["counter:steps"] == str(total)
        assert f"steps {total:,}" in done.text(f"tables/{table}.md")
    assert cells(done.rows("counters"), "owner", "counter", "total") == [
        ("built in", "nodes", "2000"),
        ("prices", "steps", str(total)),
        ("prices", "'=x", str(total)),
    ]


def test_an_outside_solver_may_count_fractions(report, folder):
    results = folder(grid(a=[1, 1]))
    counted = [("f/1", "a", "", "bias", "-0.25"), ("f/2", "a", "", "bias", "1e-1")]
    write_csv(results / "counters.csv", facts("instance strategy owner counter value", *counted))
    assert report(results).row("counters", owner="the solver")["total"] == "-0.15"
    write_csv(
        results / "counters.csv", facts("instance strategy owner counter value", (*counted[0][:4], "x"))
    )
    assert "counters.csv:2: column value: 'x' is not a number" in report(results, status=2).stderr


def test_the_ablation_table_leads_with_the_verdict_in_plain_units(report):
    variants = {"all": (10, 0.001), "none": (10**7, 5), "only-x": (10, 0.001), "no-x": (10**7, 5)}
    rows = [
        run(f"f/{n}", f"b/{name}", time, nodes=nodes)
        for n in range(6)
        for name, (nodes, time) in variants.items()
    ]
    titles, _, row, *_ = report(rows).text("tables/ablation.md").replace("\\", "").splitlines()
    assert titles.startswith(
        "| Family | Rule | Verdict | Nodes saved | Cost per node | Net effect [95%] | p |"
    )
    # 100 µs less 0.5 µs
    assert row.startswith(
        "| f | x | pays | 99.9999% on 6 | +99.5 µs | 5,000× [5,000–5,000] faster on 6 | 0.031 |"
    )


@pytest.mark.parametrize("flags", [[], ["--strategies", "a"]])
def test_tagged_folders_give_a_history_in_the_order_that_they_were_run(report, folder, flags):
    def revision(tag, day, rows):
        return folder(rows, f"{tag}-{day}", tag=tag, started=f"2030-01-0{day}T00:00:00Z")

    folders = [
        revision("v10", 3, grid(a=[1, 1], b=[1, 1])),
        revision("v9", 1, grid(a=[4], b=[1])),
        revision("v9", 2, [run("f/2", "a", 4), run("f/2", "b", 1)]),  # another shard
    ]
    done = report(folders[0], *folders[1:], *flags, plots=1)
    assert cells(done.rows("history"), "strategy", "tag", "solved", "par2_s", "step")[:2] == [
        ("a", "v9", "2", "4", ""),
        ("a", "v10", "2", "1", "4"),
    ]
    assert len(done.rows("history")) == (2 if flags else 4)
    assert {"v9", "v10"} <= set(plot_texts(done.folder / "plots/history-f.svg"))


def history(report, folder, old, new, **more):
    days = {"v1": (old, "2030-01-01T00:00:00Z"), "v2": (new, "2030-01-02T00:00:00Z")}
    return report(*(folder(rows, tag, tag=tag, started=day) for tag, (rows, day) in days.items()), **more)


def test_a_history_leads_with_what_changed_and_what_was_not_run(report, folder):
    times = [1 + n / 10 for n in range(12)]
    old = grid(a=times, b=times, gone=times) + grid("g", a=[1], b=[1])
    done = history(report, folder, old, grid(a=[2 * time for time in times], b=times))
    said = " ".join(done.stdout.split())
    assert said.startswith("v2 is slower than v1 for a; v2 did not run gone and 1 instance of g.")
    verdicts = cells([row for row in done.rows("history") if row["tag"] == "v2"], "strategy", "verdict")
    assert verdicts == [
        ("a", "slower"),
        ("b", "the same"),
        ("gone", "not run"),
        ("a", "not run"),
        ("b", "not run"),
    ]


@pytest.mark.parametrize(
    ("new", "headline"),
    [
        (grid(a=[0.5] * 8), "v2 is faster than v1."),
        (grid(a=[0.9, 1.1] * 4), "No clear change from v1 to v2."),
        (grid(a=[1] * 7 + [None]), "No clear change from v1 to v2, but v2 solves 1 fewer."),
        (grid(a=[9] * 2), "Too few instances to tell v2 from v1; v2 did not run 6 instances of f."),
        ([row | {"verdict": "wrong"} for row in grid(a=[0.1] * 8)], "v2 gives WRONG answers with a."),
    ],
)
def test_the_headline_of_a_history(report, folder, new, headline):
    assert headline in " ".join(history(report, folder, grid(a=[1] * 8), new).stdout.split())


@pytest.mark.parametrize(
    ("third", "verdicts", "words"),
    [
        ([3] * 8, ["beaten", "best", "beaten"], "The best x for t is 2: t/x=2 is 2.00×"),
        ([0.9, 1.2] * 4, ["beaten", "may be best", "may be best"], "The best x for t is one of 2 and 3"),
    ],
)
def test_a_sweep_names_its_best_value(report, third, verdicts, words):
    rows = grid(**{"t/x=1": [2] * 8, "t/x=2": [1] * 8, "t/x=3": third})
    done = report([row | {"option_x": row["strategy"][-1]} for row in rows])
    assert [row["verdict"] for row in done.rows("sweeps")] == verdicts
    assert words in " ".join(done.stdout.split())
