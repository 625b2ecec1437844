"""Tables inside Markdown pages, between `<!-- table: SUITE/NAME OPTIONS -->` and `<!-- /table -->`."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase

from ..errors import InputError, unknown
from ..tables.model import Column, Table, titled
from ..tables.plain import to_markdown
from .suite import SETUP, Suite

Suites = Mapping[str, Suite]

_OPENING = re.compile(r"\s*<!--\s*table:(.*?)-->\s*")
_CLOSING = re.compile(r"\s*<!--\s*/table\s*-->\s*")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)")


def fill_page(name: str, page: str, suites: Suites) -> str:
    """The page with every marked table made anew. Markers in code blocks are only examples."""
    newline = "\r\n" if "\r\n" in page else "\n"
    kept: list[str] = []
    fence, opened_at = "", 0
    for number, line in enumerate(re.findall(r"[^\n]*\n|[^\n]+", page), 1):
        bare = line.removeprefix("\ufeff")
        opening, closing = _OPENING.fullmatch(bare), _CLOSING.fullmatch(bare)
        if opened_at:
            if opening or bare.startswith(("#", "```")):
                break  # the closing marker is missing, and what follows is the author's own
            if closing:
                opened_at = 0
                kept.append(line)
            continue
        kept.append(line)
        if mark := _FENCE.fullmatch(bare):
            closes = fence and mark[1].startswith(fence) and not mark[2].strip()
            fence = "" if closes else fence or mark[1]
        elif not fence and closing:
            raise InputError(f"{name}:{number}: <!-- /table --> closes no <!-- table: SUITE/NAME -->")
        elif not fence and opening:
            opened_at = number
            try:
                kept.append(f"\n{to_markdown(_select(opening[1], suites))}\n".replace("\n", newline))
            except (InputError, ValueError) as error:
                raise InputError(f"{name}:{number}: {error}") from None
    if opened_at:
        raise InputError(f"{name}:{opened_at}: this table is not closed by <!-- /table -->")
    return "".join(kept)


def _select(request: str, suites: Suites) -> Table:
    target, *options = shlex.split(request) or [""]
    suite, _, name = target.partition("/")
    if suite not in suites:
        raise unknown("published suite", suite, suites)
    if name not in suites[suite].tables:
        raise unknown(f"table of {suite}", name, suites[suite].tables)
    whole = table = suites[suite].tables[name]
    for option in options:
        key, _, value = option.partition("=")
        values = value.split(",")
        if option == "notes=no":
            table = replace(table, notes=[])
        elif option == "notes=setup":
            if not suites[suite].setup:
                raise InputError(f"{suite} has no {SETUP}")
            table = replace(table, notes=[suites[suite].setup])
        elif key == "columns":
            columns = [_column(whole, each) for each in values]
            grouped = whole.grouped and columns[0] == whole.columns[0]
            table = replace(table, columns=list(map(titled, columns)), grouped=grouped)
        else:
            key = _column(whole, key).key
            rows = [row for row in table.rows if any(fnmatchcase(str(row.get(key)), glob) for glob in values)]
            if not rows:
                raise InputError(f"no row of {target} matches {option}")
            table = replace(table, rows=rows)
    return table


def _column(table: Table, key: str) -> Column:
    """The columns of the overview go by their strategies' names."""
    columns = {column.key.removeprefix("strategy:"): column for column in table.columns}
    if key not in columns:
        raise unknown("column", key, columns)
    return columns[key]
