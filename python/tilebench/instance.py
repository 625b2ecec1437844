"""The forms in which an instance may be given."""

import textwrap
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Problem: TypeAlias = Literal["count", "tile", "pack", "frame"]

Lattice: TypeAlias = Literal["square", "cube", "hex", "triangle", "sphere"]
Axis: TypeAlias = Literal["layers", "rows", "columns"]
Wrap: TypeAlias = Axis | Sequence[Axis]

# A list of rows, or text with a row to a line or with "/" between rows. An empty row ends a layer.
Grid: TypeAlias = str | Sequence[str]
Drawing: TypeAlias = Grid | Sequence[Grid]  # the second has a grid for each layer


class _FlatSize(TypedDict):
    height: int
    width: int


class Size(_FlatSize, total=False):
    layers: int


# Each is (row, column), or has the three coordinates of its lattice. They may be negative.
Coordinates: TypeAlias = Sequence[Sequence[int]]


class Cells(TypedDict, total=False):
    """`optional` has the cells that may be covered or left."""

    cells: Coordinates
    optional: Coordinates


# A drawing, its cells, or a size: (6, 10), (3, 4, 5), "6x10" or {"height": 6, "width": 10}.
Board: TypeAlias = Drawing | Cells | tuple[int, int] | tuple[int, int, int] | Size
Distinct: TypeAlias = bool | Literal["rotations"]


class Piece(TypedDict, total=False):
    """Exactly one of `name`, `shape`, `cells` and `set`, with any of the rest."""

    name: str
    shape: Drawing
    cells: Coordinates
    set: str | int
    copies: int | range | str
    worth: int
    label: str


def lines_of(text: str) -> list[str]:
    """A grid in triple quotes comes with indentation, and with blank lines round it."""
    rows = textwrap.dedent("\n".join(text.splitlines())).strip("\n").split("\n")
    return [row.rstrip() for row in rows]


def drawn_rows(text: str) -> list[str]:
    """The same for a drawing in its own characters, in which blanks and empty rows are cells too."""
    lines = text.splitlines()
    filled = [number for number, line in enumerate(lines) if line.strip()] or [0]
    lines = lines[filled[0] : filled[-1] + 1]
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]
