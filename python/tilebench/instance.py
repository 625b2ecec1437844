"""The forms in which an instance may be given."""

import textwrap
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Problem: TypeAlias = Literal["count", "tile", "pack", "frame"]

# A list of rows, or text with a row to a line or with "/" between rows.
Grid: TypeAlias = str | Sequence[str]


class Size(TypedDict):
    height: int
    width: int


# Each is (row, column), and may be negative.
Coordinates: TypeAlias = Sequence[Sequence[int]]


class Cells(TypedDict):
    cells: Coordinates


# A grid, its cells, or a size: (6, 10), "6x10" or {"height": 6, "width": 10}.
Board: TypeAlias = Grid | Cells | tuple[int, int] | Size
Distinct: TypeAlias = bool | Literal["rotations"]


class Piece(TypedDict, total=False):
    """Exactly one of `name`, `shape`, `cells` and `set`, with any of the rest."""

    name: str
    shape: Grid
    cells: Coordinates
    set: str | int
    copies: int | range | str
    worth: int
    label: str


def lines_of(text: str) -> list[str]:
    """A grid in triple quotes comes with indentation and blank lines."""
    return [line.rstrip() for line in textwrap.dedent("\n".join(text.splitlines())).split("\n") if line]


def drawn_rows(text: str) -> list[str]:
    """The same for a drawing in its own characters, in which blanks and empty rows are cells too."""
    lines = text.splitlines()
    filled = [number for number, line in enumerate(lines) if line.strip()] or [0]
    lines = lines[filled[0] : filled[-1] + 1]
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]
