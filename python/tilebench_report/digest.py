"""The report in short: as one Markdown page, and for the terminal."""

import textwrap
from dataclasses import replace

from .analysis.opening import headline_and_lead
from .analysis.study import Study
from .plots.canvas import Plot
from .plots.catalogue import KINDS
from .tables.model import Table
from .tables.plain import markdown_paragraph, markdown_text, to_markdown, to_terminal
from .text import printable

_LEADING = ("versus", "differences", "history", "ablation")
_SECTIONS = (
    *_LEADING,
    "winners",
    "summary",
    "totals",
    "worst",
    "pairs",
    "seeds",
    "sweeps",
    "gaps",
    "integrals",
    "bounds",
    "rules",
    "counters",
    "growth",
    "medians",
)
_MOST_ROWS_ON_PAGE = 300
_MOST_ROWS_ON_TERMINAL = 30


def _head(table: Table, most: int) -> Table:
    if len(table.rows) <= most:
        return table
    rest = f"{len(table.rows) - most:,} more rows are in tables/{table.name}.md."
    return replace(table, rows=table.rows[:most], notes=[rest, *table.notes])


def markdown_page(study: Study, tables: dict[str, Table], plots: dict[str, Plot]) -> str:
    def section(name: str) -> list[str]:
        if name not in tables:
            return []
        return [
            f"## {markdown_text(tables[name].title)}",
            to_markdown(_head(tables[name], _MOST_ROWS_ON_PAGE)),
        ]

    headline, lead = headline_and_lead(study)
    parts = [f"# {markdown_text(study.results.title)}"]
    if study.alarm:
        parts += [f"> **{markdown_text(study.alarm)}**", *section("failures")]
    parts += [f"> {markdown_paragraph(warning)}" for warning in study.warnings]
    parts += [f"**{markdown_text(headline.strip())}.** {markdown_text(lead)}", f"{study.scope}."]
    for name in _SECTIONS:
        parts += section(name)
    for kind, (title, caption) in KINDS.items():
        if images := [f"![{name}](plots/{name}.svg)" for name, plot in plots.items() if plot.kind == kind]:
            parts += [f"## {title}" + ": plots" * (kind == "growth"), caption, "\n".join(images)]
    return "\n\n".join(part.strip() for part in parts + section("provenance")) + "\n"


def terminal_digest(study: Study, tables: dict[str, Table]) -> str:
    def shown(name: str) -> str:
        table = _head(replace(tables[name], notes=[]), _MOST_ROWS_ON_TERMINAL)
        return to_terminal(table) + "".join(f"  {note}\n" for note in table.notes)

    failures = f"{printable(study.alarm)}\n\n{shown('failures')}\n" if study.alarm else ""
    headline, lead = headline_and_lead(study)
    finding = textwrap.fill(printable(f"{headline}. {lead}"), 100, break_on_hyphens=False)
    names = [name for name in _LEADING if name in tables] or ["winners"]
    names += ["sweeps"] * ("sweeps" in tables and not study.versus)
    names += ["seeds"] * ("seeds" in tables)
    names += ["summary"] * bool(study.options.columns)
    return f"{failures}{finding}\n\n" + "\n".join(map(shown, names))
