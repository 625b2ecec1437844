"""One published suite: what was measured, and what can be made from that."""

import argparse
import csv
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from .. import options
from ..analysis.study import analyse
from ..digest import markdown_page
from ..errors import InputError
from ..plots.canvas import Plot, render
from ..plots.catalogue import choose_plots
from ..reading.results import read_results
from ..tables.catalogue import build_tables, table_files, with_columns
from ..tables.model import Column, Kind, Table

# One line on what measured the suite: the CPU, the build, and each outside solver's version.
SETUP = "setup.txt"
# What a script measured, in place of runs.csv. It is shown as it is.
FIGURES = "figures.csv"
# It is as long as runs.csv, which says the same.
_UNPUBLISHED = "instances"
_NOTICE = "<!-- Made from runs.csv by scripts/regenerate; edits are lost. -->\n"

# Files are made on demand, since drawing is slow and few are wanted.
Makers = dict[str, Callable[[], bytes]]


@dataclass(frozen=True)
class Suite:
    tables: dict[str, Table]
    files: Makers
    setup: str


class _FlagsParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _read_options(path: Path) -> options.Options:
    parser = _FlagsParser(add_help=False)
    options.add_flags(parser)
    try:
        words = shlex.split(path.read_text("utf-8-sig"), comments=True) if path.exists() else []
        return options.Options.from_flags(parser.parse_args(words))
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _read_figures(path: Path) -> Table:
    with path.open(newline="", encoding="utf-8-sig") as file:
        reader = csv.DictReader(file)
        columns = [Column(name, name, Kind.NAME) for name in reader.fieldnames or []]
        return Table("figures", "Figures", columns, list(reader))


def _svg(plot: Plot) -> bytes:
    return render(plot, ["svg"])["svg"]


def read_suite(folder: Path) -> Suite:
    setup = (folder / SETUP).read_text("utf-8-sig").strip() if (folder / SETUP).exists() else ""
    if (folder / FIGURES).exists():
        return Suite({"figures": _read_figures(folder / FIGURES)}, {}, setup)
    results, chosen = read_results([folder]), _read_options(folder / "report.args")
    try:
        study = analyse(results, chosen)
        tables = with_columns(build_tables(study), chosen.columns)
    except InputError as error:
        raise InputError(f"{folder}: {error}") from None
    plots, _ = choose_plots(study)
    ready = dict(
        file for name, table in tables.items() if name != _UNPUBLISHED for file in table_files(table)
    )
    ready["README.md"] = (_NOTICE + markdown_page(study, tables, plots)).encode()
    files: Makers = {name: partial(bytes, content) for name, content in ready.items()}
    files |= {f"plots/{name}.svg": partial(_svg, plot) for name, plot in plots.items()}
    return Suite(tables, files, setup)
