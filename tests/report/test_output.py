"""What is written: hostile names, degenerate data, LaTeX, plots and the output folder."""

import os
import re
import shutil
import subprocess
import sys
from math import log10
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tilebench_report
from synthetic import AWKWARD, HUNDRED_DIGITS, PUBLISHED, grid, laboratory, ladder, run, showcase, write_csv
from tilebench_report.analysis.study import analyse
from tilebench_report.options import Options
from tilebench_report.plots.catalogue import choose_plots
from tilebench_report.reading.results import read_results

NAMES = [AWKWARD, "=1+1", "_$x^$", r"[1]\input{/x} & ~#", "*`é한\x1b[0m\n--", "</script><!--", "nan"]


def sized(rows):
    return [row | {"free_cells": int(row["instance"][-1])} for row in rows]


def named_rows():
    rows = [row for name in NAMES for row in sized(grid(name, **{name: [1, 2, 4], "b": [2, 3, None]}))]
    return [
        row | {"family": row["instance"][:-2], "answer": row.get("answer") and HUNDRED_DIGITS} for row in rows
    ]


DEGENERATE = {
    "zero times and nodes": [row | {"nodes": 0} for row in sized(grid(a=[0, 0, 0], b=[0, 0, 1]))],
    "all timeouts": sized(grid(a=[None] * 3, b=[None] * 3)),
    "one run": grid(a=[1]),
    "missing cells": grid(a=[1, 2, None], b=[3]) + grid("g", c=[1]) + [run("g/2", "a", 1)],
    "nothing counted": [
        row | dict.fromkeys(["nodes", "peak_bytes", "cpu_s", "time_limit_s"])
        for row in sized(grid(a=[1, 2, 3], b=[None, 1, 1]))
    ],
    "all wrong": [row | {"verdict": "wrong"} for row in grid(a=[1, 1], b=[2, 2])],
    "nothing ran": [
        run("f/1", name, None, status=name, wall_s=None, time_limit_s=None)
        for name in ("unsupported", "skipped", "crashed")
    ],
    "empty ablation": [run("f/1", f"b/{name}", None) for name in ("all", "none", "only-x", "no-x")],
}


def plot_texts(path):
    return [
        "".join(text.itertext()) for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    ]


def compile_latex(done):
    if not shutil.which("pdflatex") or subprocess.run(["kpsewhich", "booktabs.sty"], check=False).returncode:
        pytest.skip("needs pdflatex with booktabs (texlive-latex-base, texlive-latex-recommended)")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "all.tex"]
    latex = subprocess.run(command, cwd=done.folder / "tables", capture_output=True, check=False)
    assert latex.returncode == 0, latex.stdout.decode(errors="replace")[-2000:]
    assert not re.findall(r"Overfull \\[hv]box.*", latex.stdout.decode(errors="replace"))
    assert (done.folder / "tables" / "all.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("rows", DEGENERATE.values(), ids=DEGENERATE)
def test_degenerate_results_show_no_nan_or_inf(report, rows):
    done = report(rows, plots=1)
    files = [path for path in done.folder.rglob("*.*") if path.suffix not in (".pdf", "")]
    assert len(files) > 15
    for path in files:
        content = re.sub(r"base64,[^\"]*|<script>.*</script>", "", path.read_text("utf-8"), flags=re.DOTALL)
        assert not re.search(r"\b((?i:nan|inf|infinity)|None)\b", content), path.name


@pytest.mark.parametrize("rows", DEGENERATE.values(), ids=DEGENERATE)
def test_latex_of_degenerate_results_compiles(report, rows):
    compile_latex(report(rows))


def test_latex_of_hostile_names_and_long_tables_compiles(report):
    done = report(named_rows())
    assert r"\begin{longtable}" in done.text("tables/instances.tex")
    compile_latex(done)


def test_every_table_of_five_strategies_fits_an_article(report):
    done = report(PUBLISHED / "judge", "--versus", "memo,plain")
    assert "\\documentclass{article}\n\\usepackage{booktabs,longtable}\n" in done.text("tables/all.tex")
    compile_latex(done)


def test_the_tables_of_experiments_fit_an_article(report, tmp_path):
    compile_latex(report(laboratory(tmp_path / "lab")))


def test_names_stay_text_in_tables(report):
    done = report(named_rows())
    strategies = {row["strategy"] for row in done.rows("summary")}
    assert strategies == {"'=1+1" if name == "=1+1" else name for name in NAMES} | {"b", "virtual best"}
    for path in (done.folder / "tables").glob("*.csv"):
        cells = [cell for row in done.rows(path.stem) for cell in [*row, *row.values()]]
        assert not [cell for cell in cells if re.match(r"[=+@]|-(?!\d)", cell)]
    markdown = done.text("tables/summary.md")
    assert r'6x10, "holes" &lt;b&gt;\_%\|\$' in markdown
    assert len({len(re.findall(r"(?<!\\)\|", line)) for line in markdown.split("\n\n")[0].splitlines()}) == 1
    latex = r"6x10, \texttt{\char34}holes\texttt{\char34} \textless{}b\textgreater{}\_\%\textbar{}\$"
    assert latex in done.text("tables/summary.tex")
    assert "\x1b" not in done.stdout + markdown


def test_names_stay_text_in_plots(report):
    done = report(named_rows(), plots=1)
    for plot in ("cactus", "profile"):
        texts = plot_texts(done.folder / "plots" / f"{plot}.svg")
        assert {f"{name} (3/3)" for name in (AWKWARD, "_$x^$", "</script><!--")} <= set(texts)
    assert f"{AWKWARD}: 3 instances" in plot_texts(done.folder / "plots" / "growth-6x10-holes-b.svg")
    assert "1 of 7 growth plots" in done.stderr


def test_long_counts_keep_every_digit(report):
    vast = "9" * 5000
    done = report(
        [run("f/1", "a", 1, answer=HUNDRED_DIGITS, nodes=2**64 - 1), run("f/2", "a", 1, answer=vast)]
    )
    for name in ("tables/instances.csv", "tables/instances.md", "tables/instances.tex", "report.html"):
        content = done.text(name).replace(r"\allowbreak{}", "")
        assert all(str(count) in content for count in (HUNDRED_DIGITS, vast, 2**64 - 1)), name


def test_every_plot_is_written_and_a_strategy_keeps_its_colour(report, tmp_path):
    done = report(showcase(tmp_path / "demo"), plots=1)
    for name in ("cactus", "profile", "scatter-bitmask-vs-plain", "growth-holes", "depth-holes"):
        assert (done.folder / "plots" / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert "#56b4e9" in done.text(f"plots/{name}.svg")
    assert done.row("rules")["cut_share"] == "0.25"


def drawn(results, name):
    """The lines of a plot's first panel. Times are drawn as decimal logarithms."""
    plots, _ = choose_plots(analyse(read_results([results]), Options()))
    (axes, *_) = plots[name].draw().axes
    return axes, [line.get_xydata().tolist() for line in axes.lines]


def test_what_the_plots_draw(folder):
    rows = grid(a=[10, 0.1, None, None], b=[1, 1, 0.01, None], cheat=[0.001] * 4)
    rows[-1]["verdict"] = "wrong"
    results = folder(rows)
    _, a, _, b, _, best = drawn(results, "cactus")[1]  # after the limit, each line and its markers
    assert (a, b, best) == ([[1, -1], [2, 1]], [[1, -2], [2, 0], [3, 0]], [[1, -2], [2, -1], [3, 0]])
    # Shares are of all four instances, the one that nobody solved too.
    a, _, b, _ = drawn(results, "profile")[1]
    assert (a, b) == ([[0, 25], [1, 50], [1.05, 50]], [[0, 50], [1, 75], [1.05, 75]])
    axes, (*_, solved, unsolved, wrong) = drawn(results, "scatter-b-vs-a")
    edge = axes.get_xticks()[-1]
    assert edge > 1
    assert (solved, unsolved, wrong) == ([[1, 0], [-1, 0]], [[edge, -2], [edge, edge]], [])


def test_depths_are_summed_and_cut_trees_are_marked(folder):
    results = folder(grid(a=[1, 1], b=[1, None]))
    rows = [{"instance": f"f/{n}", "strategy": s, "depth": 2, "nodes": 50} for n in (1, 2) for s in "ab"]
    write_csv(results / "depths.csv", rows)
    axes, lines = drawn(results, "depth-f")
    assert lines[0] == lines[2] == [[2, 2]]
    assert [line.get_markerfacecolor() == "white" for line in axes.lines[1::2]] == [False, True]


def test_growth_joins_the_medians_of_every_strategy_and_exports_them(report, folder):
    rows = [
        run(f"f/{n}-{at}", f"s{s}", None if n + at > 6 else 2**n / 100, free_cells=10 * n)
        for s in range(14)
        for n in range(1, 7)
        for at in range(3)
    ]
    axes, lines = drawn(folder(rows), "growth-f")
    joined = [
        points for points, line in zip(lines, axes.lines, strict=True) if line.get_linestyle() != "None"
    ]
    assert [points[:5] for points in joined] == [
        [[10 * n, round(log10(2**n / 100), 4)] for n in range(1, 6)]
    ] * 14
    marks = [
        (*xy, line.get_markerfacecolor() == "white")
        for line in axes.lines
        for xy in line.get_xydata()
        if line.get_marker()
    ]
    assert len(set(marks)) == 14 * 6  # none hides another
    assert sum(hollow for *_, hollow in marks) == 14 * 2  # one size is partly unsolved, and one mostly
    done = report(rows)
    exported = [(row["value"], row["solved"], row["median_s"]) for row in done.rows("medians")[3:6]]
    assert exported == [("40", "3", "0.16"), ("50", "2", "0.32"), ("60", "1", "")]


def test_a_second_report_removes_only_its_own_leftovers(report):
    done = report(grid(a=[1]) + grid("g", a=[1]))
    (done.folder / "tables" / "mine.md").write_text("notes")
    assert (done.folder / "tables" / "totals.md").exists()
    report(grid(a=[1]))
    assert not (done.folder / "tables" / "totals.md").exists()
    assert done.text("tables/mine.md") == "notes"


def test_an_unwritable_output_is_exit_3(command, folder, tmp_path):
    (tmp_path / "file").write_text("")
    done = command("report", folder(grid(a=[1])), "-o", tmp_path / "file" / "out")
    assert (done.status, "cannot write" in done.stderr) == (3, True)


def test_the_module_runs_and_gives_the_same_bytes_in_any_environment(folder, tmp_path):
    results = folder(ladder({"f": "pack"}, 4, 2))
    (tmp_path / "matplotlibrc").write_text("lines.linewidth: 9\ntext.usetex: True\n")
    command = [sys.executable, "-m", "tilebench_report", "report", results, "--max-plots", "1"]
    usual = os.environ | {
        "PYTHONPATH": str(Path(tilebench_report.__file__).parents[1]),
        "PYTHONHASHSEED": "1",
    }
    odd = usual | {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(command, env=usual, check=True)
    subprocess.run([*command, "-o", "again"], env=odd, cwd=tmp_path, check=True)
    first, second = (
        {path.relative_to(root): path.read_bytes() for path in root.rglob("*.*")}
        for root in (results / "report", tmp_path / "again")
    )
    assert Path("plots/cactus.pdf") in first
    assert first == second
