"""A table of values, before any format has escaped them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, partial
from typing import Any

from .. import text


class Kind(Enum):
    NAME = "name"
    PHRASE = "phrase"  # a number with words or signs around it
    DIGITS = "digits"  # an exact integer of any length, as text
    COUNT = "count"
    AMOUNT = "amount"
    SECONDS = "seconds"
    BYTES = "bytes"
    SHARE = "share"
    NUMBER = "number"
    PROBABILITY = "probability"
    TALLY = "tally"  # what a solver counted: an exact integer, or a fraction


class Mark(Enum):
    NONE = ""
    BEST = "best"
    WRONG = "wrong"
    VIRTUAL = "virtual"


_SHOW: dict[Kind, Callable[[Any], str]] = {
    Kind.NAME: text.printable,
    Kind.PHRASE: text.printable,
    Kind.DIGITS: text.printable,
    Kind.COUNT: lambda value: f"{int(value):,}",
    Kind.AMOUNT: text.amount,
    Kind.SECONDS: text.seconds,
    Kind.BYTES: text.memory,
    Kind.SHARE: text.percent,
    Kind.NUMBER: lambda value: f"{value:.4g}",
    Kind.PROBABILITY: text.probability,
    Kind.TALLY: text.tally,
}

Row = dict[str, Any]
MARK = "@mark"


@dataclass(frozen=True)
class Column:
    """`key` names the column in CSV, which holds plain values; `show` may dress them up for reading."""

    key: str
    title: str = ""  # none: in CSV only
    kind: Kind = Kind.NUMBER
    show: Callable[[Row], str] | None = None


class RowsByColumn(Sequence[Row]):
    """The rows of a long table, which as dictionaries would take several times the memory."""

    def __init__(self, columns: dict[str, list[Any]]) -> None:
        self.columns = columns

    @staticmethod
    def gather(rows: Iterable[Row]) -> "RowsByColumn":
        """A key that a row lacks gives None."""
        columns: dict[str, list[Any]] = {MARK: []}
        for count, row in enumerate(rows):
            for key in row.keys() - columns.keys():
                columns[key] = [None] * count
            for key, cells in columns.items():
                cells.append(row.get(key))
        return RowsByColumn(columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self.columns, row, strict=True)) for row in zip(*self.columns.values(), strict=True))

    def __getitem__(self, at: Any) -> Any:  # noqa: ANN401
        taken = {key: cells[at] for key, cells in self.columns.items()}
        return RowsByColumn(taken) if isinstance(at, slice) else taken


def _cells_of(rows: Sequence[Row], key: str) -> list[Any]:
    if isinstance(rows, RowsByColumn):
        return rows.columns.get(key) or [None] * len(rows)
    return [row.get(key) for row in rows]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: list[Column]
    rows: Sequence[Row]
    notes: list[str] = field(default_factory=list)
    grouped: bool = False  # runs of rows share their first column
    keys: int = 0  # how many of the first columns name a row; with none, --columns leaves the table alone

    @property
    def visible(self) -> list[Column]:
        return [column for column in self.columns if column.title]

    @cached_property
    def marks(self) -> list[Mark]:
        return [mark or Mark.NONE for mark in _cells_of(self.rows, MARK)]

    @cached_property
    def values(self) -> dict[str, list[Any]]:
        """Column by column, with None for every value that is absent or not finite."""
        return {column.key: _finite(_cells_of(self.rows, column.key)) for column in self.columns}

    @cached_property
    def group_starts(self) -> list[bool]:
        keys = self.values[self.columns[0].key]
        return [self.grouped and (at == 0 or key != keys[at - 1]) for at, key in enumerate(keys)]

    def cells(self, escape: Callable[[str], str]) -> list[list[str]]:
        """The visible cells by column, as `escape` writes them. A group is named on its first row only."""
        columns = [map_distinct(escape, shown) for shown in self._shown]
        if self.grouped:
            columns[0] = [cell * starts for cell, starts in zip(columns[0], self.group_starts, strict=True)]
        return columns

    @cached_property
    def _shown(self) -> list[list[str]]:
        return [
            map_distinct(text.printable, [column.show(row) for row in self.rows])
            if column.show
            else map_distinct(partial(_show, column.kind), self.values[column.key])
            for column in self.visible
        ]


def _finite(cells: list[Any]) -> list[Any]:
    if all(value == value and value != math.inf for value in set(cells)):
        return cells
    return [value if value == value and value != math.inf else None for value in cells]


def _show(kind: Kind, value: str | float | None) -> str:
    return text.DASH if value is None else _SHOW[kind](value)


def map_distinct(write: Callable[[Any], str], values: list[Any]) -> list[str]:
    """Long columns hold few distinct values, so each is written once."""
    written = {value: write(value) for value in set(values)}
    return [written[value] for value in values]


def titled(column: Column) -> Column:
    """Shows a column that is otherwise in CSV only."""
    return replace(column, title=column.title or column.key)


def without_empty(columns: list[Column], rows: Sequence[Row], *keys: str) -> list[Column]:
    """Hides those of the named columns that have nothing to say. CSV keeps them, for scripts to rely on."""
    empty = {key for key in keys if not any(_finite(_cells_of(rows, key)))}
    return [Column(column.key, "", column.kind) if column.key in empty else column for column in columns]
