"""How a table is laid out to fit the text width of LaTeX's `article`. Lengths are in em of \\footnotesize."""

import re
import unicodedata
from functools import cache

from .model import Kind, Mark, Table

_EM_PT = 8.5
TEXT_WIDTH = 343 / _EM_PT
COLUMN_GAP_PT = 6
_GAP = COLUMN_GAP_PT / _EM_PT
_NARROWEST_TEXT = 9.0
BOLD = 1.17
# No less than in Computer Modern, roman or italic.
_WIDTHS = {
    **dict.fromkeys("il.,:;'![]|", 0.31),
    **dict.fromkeys(" fjt-()", 0.39),
    **dict.fromkeys("crsezI", 0.46),
    **dict.fromkeys("0123456789aog/–", 0.512),
    **dict.fromkeys("bdhknpquvxyS", 0.56),
    **dict.fromkeys("MW…∞", 1.2),
}
_WIDE, _CODE_POINT = 0.84, 5.6
_WRAPPED = (Kind.NAME, Kind.DIGITS, Kind.PHRASE)

# The width of each column in it, by its place among the visible ones.
Panel = dict[int, float]


@cache
def _character_width(character: str) -> float:
    is_latin = unicodedata.normalize("NFD", character)[0].isascii() or character in "−×µ±≈≥≤∞²ⁿ"
    return _WIDTHS.get(character, _WIDE if is_latin else _CODE_POINT)


def width_of(words: str) -> float:
    return sum(map(_character_width, words))


def break_word(word: str, width: float) -> list[str]:
    """Parts that each fit, even in bold: after a separator where there is one, or else anywhere."""
    parts = []
    for stretch in re.findall(r"[^/_=-]*[/_=-]|[^/_=-]+", word):
        start, used = 0, 0.0
        for at, character in enumerate(stretch):
            used += _character_width(character)
            if used * BOLD > width and at > start:
                parts.append(stretch[start:at])
                start, used = at, _character_width(character)
        parts.append(stretch[start:])
    return parts


def _natural_width(table: Table, title: str, cells: list[str]) -> float:
    """A title may wrap between its words."""
    bold = {cell for cell, mark in zip(cells, table.marks, strict=True) if mark in (Mark.BEST, Mark.WRONG)}
    words = [BOLD * width_of(word) if " " in title else width_of(word) for word in title.split(" ")]
    return max(*words, *map(width_of, set(cells)), *(BOLD * width_of(cell) for cell in bold))


def _total(widths: Panel) -> float:
    return sum(widths.values()) + _GAP * (len(widths) - 1)


def fit(table: Table, shown: list[list[str]]) -> list[Panel]:
    """Text is wrapped as far as need be. If that is not enough, each panel repeats what names the rows."""
    places = range(table.grouped, len(table.visible))
    natural = {at: _natural_width(table, table.visible[at].title, shown[at]) for at in places}
    least = {
        at: min(width, _NARROWEST_TEXT if table.visible[at].kind in _WRAPPED else 1.5 * _NARROWEST_TEXT)
        for at, width in natural.items()
    }
    naming = sum(bool(column.title) for column in table.columns[: max(table.keys, 1)])
    repeated = {at: least[at] for at in places if at < naming}
    panels = [dict(repeated)]
    for at in places[len(repeated) :]:
        if _total({**panels[-1], at: least[at]}) > TEXT_WIDTH and len(panels[-1]) > len(repeated):
            panels.append(dict(repeated))
        panels[-1][at] = least[at]
    return [_widened(panel, natural) for panel in panels]


def _widened(panel: Panel, natural: Panel) -> Panel:
    """Shares out the room that is left, first to the columns that need least."""
    wanting = sorted((at for at in panel if natural[at] > panel[at]), key=lambda at: natural[at])
    widths = dict(panel)
    for done, at in enumerate(wanting):
        share = (TEXT_WIDTH - _total(widths)) / (len(wanting) - done)
        widths[at] = min(natural[at], widths[at] + share)
    return widths
