"""`tilebench report`."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .analysis.study import analyse
from .digest import markdown_page, terminal_digest
from .errors import InputError
from .files import write_files
from .options import Options
from .page.build import build_page
from .pictures.album import collect
from .plots.canvas import NARROW, render
from .plots.catalogue import choose_plots
from .reading.results import read_results
from .tables.catalogue import FORMATS, build_tables, table_files, with_columns
from .tables.latex import latex_document
from .text import printable

# Lists what a report wrote, so that the next removes what no longer applies and nothing of the user's.
INVENTORY = ".tilebench-report"
_PLOT_FORMATS = ("svg", "pdf")
_OURS = re.compile(r"(tables|plots)/[a-z0-9-]+\.[a-z]+")


def report(paths: Sequence[Path], output: Path | None, suite: Path | None, options: Options) -> None:
    results = read_results(paths)
    if output is None:
        (first, *others) = results.folders.values()
        output = (
            first.path.parent / "report" if first.path.name == "runs.csv" and not others else Path("report")
        )
    study = analyse(results, options)
    whole = build_tables(study)
    tables = with_columns(whole, options.columns)
    album = collect(study, suite)
    study.warnings += album.warnings
    plots, remarks = choose_plots(study)
    names = [f"tables/{name}.{kind}" for name in tables for kind in FORMATS] + ["tables/all.tex"]
    names += [f"plots/{name}.{kind}" for name in plots for kind in _PLOT_FORMATS] + [
        "report.md",
        "report.html",
    ]
    earlier = _earlier_files(output)
    inputs = {folder.path.resolve() for folder in results.folders.values()}
    if clash := inputs & {(output / name).resolve() for name in names + earlier}:
        raise InputError(f"the report would overwrite its input {clash.pop()}; choose another -o")
    write_files(output, {**dict.fromkeys(set(earlier) - set(names)), INVENTORY: "\n".join(names).encode()})
    for table in tables.values():
        for name, content in table_files(table):
            write_files(output, {name: content})
    drawn = {name: (plot, render(plot, (*_PLOT_FORMATS, NARROW))) for name, plot in plots.items()}
    files = {
        f"plots/{name}.{kind}": each[kind] for name, (_, each) in drawn.items() for kind in _PLOT_FORMATS
    }
    files["tables/all.tex"] = latex_document(list(tables.values())).encode()
    files["report.md"] = markdown_page(study, tables, plots).encode()
    files["report.html"] = build_page(study, tables, whole["instances"], drawn, album, remarks)
    write_files(output, files)
    for warning in study.warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
    for remark in remarks:
        print(f"note: {remark}", file=sys.stderr)
    print(terminal_digest(study, tables))
    print(
        f"Wrote {printable(str(output / 'report.html'))}, with tables/ and plots/ beside it.", file=sys.stderr
    )


def _earlier_files(output: Path) -> list[str]:
    try:
        return list(filter(_OURS.fullmatch, (output / INVENTORY).read_text(errors="replace").splitlines()))
    except OSError:
        return []
