"""The long tables, as data that page.js sorts, filters and shows a page at a time."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from ..analysis.study import Study
from ..reading.folder import OPTION, PARAMETER, SIZES
from ..tables.model import Column, Kind, Table
from ..text import printable
from .markup import data_block

_RUN_COLUMNS = [
    Column("instance", "Instance", Kind.NAME),
    Column("family", "Family", Kind.NAME),
    Column("strategy", "Strategy", Kind.NAME),
    Column("repeat", "Repeat", Kind.COUNT),
    Column("seed", kind=Kind.NAME),
    Column("status", "Status", Kind.NAME),
    Column("verdict", "Verdict", Kind.NAME),
    Column("answer", "Answer", Kind.DIGITS),
    Column("wall_s", "Wall", Kind.SECONDS),
    Column("cpu_s", "CPU", Kind.SECONDS),
    Column("solver_s", "Solver", Kind.SECONDS),
    Column("nodes", "Nodes", Kind.DIGITS),
    Column("peak_bytes", "Peak memory", Kind.BYTES),
    Column("note", "Note", Kind.NAME),
    *(
        Column(key, kind=Kind.NAME)
        for key in ("problem", "lattice", "wrap", "instance_hash", "engines", "host", "tag")
    ),
    *(Column(key, kind=Kind.DIGITS) for key in ("lower", "upper", *SIZES)),
    *(Column(key, kind=Kind.COUNT) for key in ("prunes", "memo_hits", "node_limit")),
    *(Column(key, kind=Kind.SECONDS) for key in ("time_limit_s", "cpu_limit_s")),
    Column("memory_limit_bytes", kind=Kind.BYTES),
]
# What an opened row calls a column, where neither its title nor its key would do.
_LABELS = {
    "lower": "Lower bound",
    "upper": "Upper bound",
    "wall_s": "Wall time",
    "cpu_s": "CPU time",
    "solver_s": "The solver's own time",
    "memo_hits": "Table hits",
    "time_limit_s": "Time limit",
    "cpu_limit_s": "CPU limit",
    "memory_limit_bytes": "Memory limit",
    "solved_repeats": "Solved repeats",
}
_LABELS_BESIDE_COVERS = _LABELS | {
    "height": "Height, or options",
    "width": "Width, or items",
    "free_cells": "Free cells, or primary items",
}


def _label(column: Column, labels: dict[str, str]) -> str:
    if column.key.startswith((PARAMETER, OPTION)):
        kind, _, name = column.key.partition("_")
        return f"{'Option' if kind == 'option' else 'Parameter'} {name}"
    return labels.get(column.key) or column.title or column.key.replace("_", " ").capitalize()


def _plain(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, str):
        return printable(value) or None
    return None if not math.isfinite(value) else int(value) if value == int(value) else float(f"{value:.9g}")


def _encode(column: Column, cells: pd.Series, labels: dict[str, str] = _LABELS) -> dict[str, Any] | None:
    """Each distinct value once, and for each row its place among them: small to load and quick to sort."""
    codes, distinct = pd.factorize(cells.to_numpy())
    values = [None, *map(_plain, distinct.tolist())]
    if all(value is None for value in values) and column.key != "answer":
        return None
    described = {"key": printable(column.key), "title": column.title, "kind": column.kind.value}
    return {
        **described,
        "label": printable(_label(column, labels)),
        "values": values,
        "codes": (codes + 1).tolist(),
    }


def _grid(name: str, columns: Iterable[dict[str, Any] | None]) -> list[str]:
    """A block of data for each column, so that only one is ever held as Python's objects."""
    return [f'<div class="grid" id="grid-{name}">', *map(data_block, filter(None, columns)), "</div>"]


def runs_grid(study: Study) -> list[str]:
    runs = study.results.runs
    parameters = [Column(key, kind=Kind.NAME) for key in runs.columns if key.startswith((PARAMETER, OPTION))]
    labels = _LABELS_BESIDE_COVERS if (study.outcomes.instances.form == "cover").any() else _LABELS
    shows_seed = runs.seeded.any()
    columns = [
        replace(each, title="Seed") if each.key == "seed" and shows_seed else each for each in _RUN_COLUMNS
    ]
    return _grid("runs", (_encode(column, runs[column.key], labels) for column in columns + parameters))


def instances_grid(whole: Table, shown: Table) -> list[str]:
    """The columns that --columns took away are still there in an opened row."""
    hidden = [replace(column, title="") for column in whole.columns if column.key not in shown.values]
    columns = shown.columns + hidden
    return _grid(
        whole.name, (_encode(each, pd.Series(whole.values[each.key], dtype=object)) for each in columns)
    )
