"""Every table of a report. A new table is one more line here."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..analysis.selection import split_names
from ..analysis.study import Study
from ..errors import unknown
from . import ablation, bounds, counters, details, growth, pairs, seeds, series, summary, worst
from .latex import to_latex
from .model import Table, titled
from .plain import to_csv, to_markdown

BUILDERS: list[Callable[[Study], Table]] = [
    details.failures_table,
    pairs.versus_table,
    pairs.differences_table,
    series.history_table,
    summary.winners_table,
    summary.overview_table,
    summary.summary_table,
    summary.totals_table,
    worst.worst_table,
    pairs.pairs_table,
    seeds.seeds_table,
    series.sweeps_table,
    bounds.gaps_table,
    bounds.bounds_table,
    bounds.integrals_table,
    ablation.ablation_table,
    counters.rules_table,
    counters.counters_table,
    growth.growth_table,
    growth.medians_table,
    details.instances_table,
    details.provenance_table,
]
FORMATS: dict[str, Callable[[Table], str]] = {"md": to_markdown, "tex": to_latex, "csv": to_csv}


def build_tables(study: Study) -> dict[str, Table]:
    """By name, leaving out those with no row."""
    tables = (build(study) for build in BUILDERS)
    return {table.name: table for table in tables if table.rows}


def with_columns(tables: dict[str, Table], given: str | None) -> dict[str, Table]:
    """A table that has any of the columns keeps those, after the ones that name its rows."""
    if given is None:
        return tables
    known = dict.fromkeys(column.key for table in tables.values() if table.keys for column in table.columns)
    wanted = list(dict.fromkeys(split_names(given, known)))
    for name in wanted:
        if name not in known:
            raise unknown("column", name, known, most=len(known))
    return {name: _narrowed(table, wanted) if table.keys else table for name, table in tables.items()}


def _narrowed(table: Table, wanted: list[str]) -> Table:
    figures = {column.key: column for column in table.columns[table.keys :]}
    kept = [titled(figures[key]) for key in wanted if key in figures]
    return replace(table, columns=table.columns[: table.keys] + kept) if kept else table


def table_files(table: Table) -> Iterator[tuple[str, bytes]]:
    """One at a time, as they can be long."""
    copy = replace(table)  # with which its cached cells go
    for extension, write in FORMATS.items():
        yield f"tables/{table.name}.{extension}", write(copy).encode()
