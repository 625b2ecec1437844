"""Judging by nodes or a counter, under a lower limit, and by the answer."""

import pytest
from synthetic import facts, grid, laboratory, run, stopped, write_csv
from test_experiments import BOUNDS, cells
from test_output import plot_texts

COUNTERS = "instance strategy owner counter value"


def fast_or_frugal():
    """`a` is twice as fast, and `b` needs a tenth of the nodes."""
    return [
        run(f"f/{n}", name, time * 2**n / 100, nodes=nodes * 2**n, prunes=nodes, free_cells=10 * n)
        for n in range(1, 9)
        for name, time, nodes in (("a", 1, 100), ("b", 2, 10))
    ]


def test_nodes_decide_every_verdict_table_and_plot(report):
    assert report(fast_or_frugal()).row("winners")["winner"] == "a"
    done = report(fast_or_frugal(), "--measure", "nodes", plots=1)
    assert "b needs 10.0× [10.0–10.0] fewer nodes than a on 8 instances" in done.row("winners")["reason"]
    best = done.row("summary", strategy="b")
    assert (best["rank"], best["par2_nodes"], best["speedup"]) == ("1", "637.5", "10")  # 10 × 510 / 8
    assert done.row("overview")["strategy:b"] == "638"
    assert done.row("medians", strategy="b", value="30")["median_nodes"] == "80"
    for plot in (done.folder / "plots").glob("*.svg"):
        words = " ".join(plot_texts(plot))
        assert "nodes" in words and "time" not in words, plot.name


def test_the_laboratory_can_be_judged_by_nodes(report, tmp_path):
    done = report(laboratory(tmp_path / "lab"), "--measure", "nodes", "--versus", "p/all,p/none", plots=1)
    assert float(done.row("ablation", rule="prices")["last_nodes_ratio"]) == pytest.approx(1000 / 2828427)
    assert done.row("sweeps", family="holes", value="1MiB")["par2_nodes"] == "1250000"
    assert done.row("differences", instance="holes/1")["first_nodes"] == "1000"
    assert "integral_nodes" in done.rows("integrals")[0]
    assert "nodes" in plot_texts(done.folder / "plots/bounds-large-1.svg")


def test_stopped_runs_are_in_the_means_and_totals(report):
    rows = [run(f"f/{n}", name, 1, nodes=16, node_limit=10**5) for n in range(8) for name in "ab"]
    rows += [run(f"f/x{n}", "a", 1, nodes=1000, node_limit=10**5) for n in range(2)]
    rows += [run(f"f/x{n}", "b", None, status="node_limit", nodes=10**5, node_limit=10**5) for n in range(2)]
    a, b, _ = report(rows).rows("summary")
    assert (a["total_nodes"], b["total_nodes"]) == ("2128", "200128")
    assert float(b["sgm_nodes"]) == pytest.approx(26**0.8 * 100010**0.2 - 10)


def test_a_counter_is_a_measure(report, folder):
    results = folder([*fast_or_frugal(), run("f/1", "a", None, repeat=2)])
    counted = [(f"f/{n}", s, "rule", "steps", v) for n in range(1, 9) for s, v in (("a", 0.5), ("b", 0.125))]
    counted += [(f"f/{n}", "b", "order", "steps", 1.875) for n in range(1, 9)]
    write_csv(results / "counters.csv", facts(COUNTERS, *counted))
    for name, winner, ratio in (("steps", "a", "4"), ("rule.steps", "b", "4"), ("prunes", "b", "10")):
        row = report(results, "--measure", f"counter:{name}", "--only", "f/[2-8]").row("pairs")
        assert (row["strategy"], row["verdict"], row["speedup"]) == (winner, f"fewer {name}", ratio)
    done = report(results, "--measure", "counter:steps", plots=1)
    assert done.row("instances", instance="f/1", strategy="a")["median_count"] == "0.5"
    assert "steps" in plot_texts(done.folder / "plots/cactus.svg")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            ["--measure", "node"],
            "unknown measure 'node'; there are: wall, cpu, counter:up",
        ),
        (["--measure", "counter:x"], "there are: wall, cpu, counter:up"),
        (["--measure", "nodes"], "--measure nodes: b did not record it"),
        (["--measure", "counter:steps"], "or choose from: wall, cpu, counter:up"),
        (["--measure", "counter:up"], "negative"),
        (["--time-limit", "11s"], "is above the 10.0 s that these runs had"),
        (["--time-limit", "soon"], "'soon' is not a positive time"),
        (["--by", "answer"], "only the instances of tile and count"),
        (["--mesure", "nodes"], "usage: tilebench report [-h]"),
    ],
)
def test_what_cannot_be_judged_is_refused(report, folder, flags, message):
    results = folder([run("f/1", "a", 1), run("f/1", "b", 1, nodes=None)])
    counted = [("f/1", "a", "", "steps", 1), ("f/1", "a", "", "up", -1), ("f/1", "b", "", "up", 1)]
    write_csv(results / "counters.csv", facts(COUNTERS, *counted))
    done = report(results, *flags, status=2)
    assert message in done.stderr and "regenerate" not in done.stderr
    assert not done.folder.exists()


def test_a_strategys_figures_do_not_depend_on_the_others(report, folder):
    def of(name, times):
        ends = [{} if time else {"status": "node_limit", "wall_s": 0.002, "nodes": 999} for time in times]
        return [
            row | end | {"time_limit_s": None} for row, end in zip(grid(**{name: times}), ends, strict=True)
        ]

    def own(rows):
        results = folder(rows)
        write_csv(
            results / "bounds.csv", facts(BOUNDS, *((f"f/{n}", "a", 1, 1e-5, 0, 5, 9) for n in (1, 2, 3)))
        )
        done = report(results)
        found = [done.row(table, strategy="a") for table in ("summary", "gaps", "integrals")]
        return [{key: row[key] for key in row if key not in ("rank", "open", "closest")} for row in found]

    two = of("plain", [1e-3, 1e-3, 1e-3]) + of("a", [1e-4, None, 3e-4])
    assert own(two) == own(two + of("third", [None, 5]))
    assert float(own(two)[0]["par2_s"]) == pytest.approx((1e-4 + 2 * 0.002 + 3e-4) / 3)
    assert report(two).row("overview")["strategy:a"] == "≥ 1.47 ms (2/3)"


def test_a_lower_time_limit(report, folder):
    rows = [*grid(a=[0.1, 0.4, 3, 0.5], b=[0.2, 2, None, 0.6]), run("f/5", "a", 9, verdict="wrong", answer=1)]
    results = folder(rows)
    write_csv(
        results / "bounds.csv", facts(BOUNDS, ("f/3", "a", 1, 0.3, 0, 4, 9), ("f/3", "a", 1, 2.0, 0, 7, 8))
    )
    done = report(results, "--time-limit", "500ms")
    assert cells(done.rows("summary"), "solved", "par2_s") == [("3", "0.6"), ("1", "0.8")]
    late = [done.row("instances", instance="f/3", strategy=name) for name in "ab"]
    assert cells(late, "outcome", "answer", "lower", "upper", "nodes") == [
        ("timeout", "", "4", "9", ""),
        ("timeout", "", "", "", ""),
    ]
    assert done.row("failures")["instance"] == "f/5"
    assert "judged under a limit of 500 ms" in done.text("report.md")


def test_unequal_limits_are_pointed_out(report):
    rows = [run("f/1", "a", 5), stopped("f/1", "b", 5, 9, time_limit_s=1.0)]
    assert "b stopped at a lower time limit than others" in report(rows).stderr
    assert "lower time limit" not in report(rows, "--time-limit", "1").stderr


def transition():
    """From all to none that can be tiled. The cost follows a law at first, and one board is too hard."""
    rows = []
    for step, tileable in enumerate([8, 8, 7, 4, 1, 0]):
        for n in range(8):
            answer = int(n < tileable)
            more = {
                "problem": "tile",
                "param_holes": step / 20,
                "param_seed": n,
                "free_cells": 300 - 30 * step,
            }
            time = 10 ** (min(step, 4) - 5)
            for name, factor in (("a", 1), ("b", 3 if answer else 0.5)):
                end = {"answer": answer, "lower": answer, "upper": answer}
                end = {"lower": 0, "upper": 1} if (step, n) == (3, 7) else end
                rows.append(
                    run(f"f/{step}-{n}", name, time * factor if "answer" in end else None, **more, **end)
                )
    return rows


def test_the_answer_splits_yes_from_no(report):
    done = report(transition(), "--by", "answer")
    assert cells(done.rows("winners"), "answer", "winner") == [("yes", "a"), ("no", "b"), ("unknown", "")]
    hurried = report(transition(), "--by", "family,answer", "--time-limit", "1us", "--strategies", "b")
    assert cells(hurried.rows("overview"), "group", "instances")[:2] == [
        ("f, answer=yes", "28"),
        ("f, answer=no", "19"),
    ]


def test_a_transition_is_plotted_and_gets_no_law(report):
    done = report(transition(), plots=3)
    assert [path.name for path in (done.folder / "plots").glob("[gt]*.svg")] == ["transition-f-holes.svg"]
    assert "share that can be tiled" in plot_texts(done.folder / "plots/transition-f-holes.svg")
    row = done.row("medians", strategy="a", value="0.15")
    assert cells([row], "parameter", "yes", "no", "unknown", "median_s") == [("holes", "4", "3", "1", "0.01")]
    for flags in ([], ["--size", "holes"]):
        assert not (report(transition(), *flags).folder / "tables/growth.csv").exists()
    assert report(transition(), "--only", "f/[012]-*", "--size", "holes").row("growth", strategy="a")[
        "time_law"
    ]
