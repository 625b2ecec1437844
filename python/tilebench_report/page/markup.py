"""Pieces of HTML. All text goes through `escape`."""

import html
import json

from ..tables.model import Kind, Table
from ..text import printable

MOST_ROWS = 600
_CLASSES = {Kind.NAME: "name", Kind.DIGITS: "digits", Kind.PHRASE: "phrase"}


def escape(words: str) -> str:
    return html.escape(printable(words))


def data_block(value: object) -> str:
    # No "<" may reach the HTML parser: a name could close the script element.
    data = json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return f'<script type="application/json">{data}</script>'


def scrolling(title: str, table: str) -> str:
    """It takes the focus, so that arrow keys can scroll it."""
    return f'<div class="scroll" tabindex="0" role="region" aria-label="{escape(title)}">{table}</div>'


def themed(colour: str) -> str:
    """The dark mode sets a variable of this name for each colour that it changes."""
    return f"var(--{colour[1:]},{colour})"


def swatch(colour: str) -> str:
    return f'<i class="swatch" style="background:{themed(colour)}"></i>'


def notes(sentences: list[str]) -> str:
    return f'<p class="note">{escape(" ".join(sentences))}</p>' if sentences else ""


def _cell(escaped: str, css: str) -> str:
    """A phrase is never wrapped but at its commas."""
    return f'<td class="{css}">{escaped.replace(", ", ", <wbr>") if css == "phrase" else escaped}</td>'


def html_table(table: Table, colours: dict[str, str], most_rows: int = MOST_ROWS) -> str:
    shown = Table(table.name, table.title, table.columns, table.rows[:most_rows], grouped=table.grouped)
    classes = [_CLASSES.get(each.kind, "number") for each in table.visible]
    head = "".join(
        f'<th scope="col" class="{css}">{escape(column.title)}</th>'
        for column, css in zip(table.visible, classes, strict=True)
    )
    keys = [column.key for column in table.visible]
    lines = []
    by_row = [list(cells) for cells in zip(*shown.cells(escape), strict=True)]
    for row, cells, mark, starts_group in zip(
        shown.rows, by_row, shown.marks, shown.group_starts, strict=True
    ):
        for key in ("strategy", "against"):
            if key in keys and row.get(key) in colours:
                cells[keys.index(key)] = swatch(colours[row[key]]) + cells[keys.index(key)]
        if table.grouped:
            classes[0] = "name group"
        body = "".join(map(_cell, cells, classes))
        lines.append(f'<tr class="{mark.value}{" first" * starts_group}">{body}</tr>\n')
    body = "".join(lines)
    whole = f'<table id="table-{table.name}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return scrolling(table.title, whole) + notes(
        table.notes + cut_short(table.name, len(table.rows), most_rows)
    )


def cut_short(name: str, rows: int, shown: int) -> list[str]:
    return (
        [f"These are the first {shown:,} of {rows:,} rows; tables/{name}.csv has all."]
        if rows > shown
        else []
    )
