"""Tables as Markdown, as CSV and for a terminal."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from ..text import printable
from .model import Kind, Mark, Table, map_distinct

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]|$~#&<>]|:(?=//)|(?<=www)\.")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_FORMULA_STARTS = tuple("=+-@\t\r'")
_EMPHASIS = {Mark.NONE: "", Mark.BEST: "**", Mark.WRONG: "", Mark.VIRTUAL: "*"}
_PADDED_UP_TO = 40


def markdown_text(words: str) -> str:
    return _MARKDOWN_SPECIAL.sub(lambda match: _ENTITIES.get(match[0], f"\\{match[0]}"), printable(words))


def markdown_paragraph(words: str) -> str:
    """Also keeps a name at the start of the line from opening a list."""
    return re.sub(r"^([0-9]*)([-+=.)])", r"\1\\\2", markdown_text(words.strip()))


def _markdown_row(cells: Iterable[str], mark: Mark = Mark.NONE, first: int = 0) -> str:
    row = list(cells)
    for at in range(first, len(row)) if mark is not Mark.NONE else ():
        if (cell := row[at].strip()) and any(map(str.isalnum, cell)):
            emphasis = "**" if mark is Mark.WRONG and "WRONG" in cell else _EMPHASIS[mark]
            row[at] = f"{emphasis}{cell}{emphasis}"
    return f"| {' | '.join(row)} |\n"


def to_markdown(table: Table) -> str:
    lines = [
        _markdown_row(markdown_text(column.title) for column in table.visible),
        _markdown_row(":--" if column.kind is Kind.NAME else "--:" for column in table.visible),
    ]
    rows = zip(zip(*table.cells(markdown_text), strict=True), table.marks, strict=True)
    lines += (_markdown_row(cells, mark, table.grouped) for cells, mark in rows)
    return "".join(lines) + (f"\n{markdown_paragraph(' '.join(table.notes))}\n" if table.notes else "")


def csv_text(words: str) -> str:
    """As in runs.csv, an apostrophe keeps a spreadsheet from taking a name for a formula."""
    return f"'{words}" if words.startswith(_FORMULA_STARTS) else words


def _csv_cell(kind: Kind, value: str | float | None) -> str:
    if value is None or isinstance(value, str):
        return csv_text(value or "")
    is_whole = kind in (Kind.COUNT, Kind.BYTES) or (kind is Kind.TALLY and value == int(value))
    return str(int(value)) if is_whole else f"{value + 0.0:.9g}"


def to_csv(table: Table) -> str:
    columns = [map_distinct(partial(_csv_cell, each.kind), table.values[each.key]) for each in table.columns]
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(csv_text(column.key) for column in table.columns)
    writer.writerows(zip(*columns, strict=True))
    return output.getvalue()


def _width(cell: str) -> int:
    return sum((unicodedata.east_asian_width(c) in "WF") + (not unicodedata.combining(c)) for c in cell)


def to_terminal(table: Table) -> str:
    rows = [[printable(column.title) for column in table.visible], *zip(*table.cells(str), strict=True)]
    widths = [min(_PADDED_UP_TO, max(map(_width, cells))) for cells in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = []
        for cell, width, column in zip(row, widths, table.visible, strict=True):
            padding = " " * (width - _width(cell))
            padded.append(cell + padding if column.kind is Kind.NAME else padding + cell)
        lines.append(f"  {'  '.join(padded)}".rstrip() + "\n")
    return "".join(lines)
