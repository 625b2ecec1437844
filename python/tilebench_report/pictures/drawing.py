"""Boards, pieces and solutions as SVG."""

import html
import math
from collections.abc import Iterable, Sequence

from ..text import printable, shorten

Cell = tuple[int, int]

# Paul Tol's light scheme: neighbours stay apart for colour-blind readers, and outlines do the rest.
PIECE_COLOURS = ("#77AADD", "#EE8866", "#EEDD88", "#44BB99", "#FFAABB", "#99DDFF", "#BBCC33", "#AAAA00")
BLOCKED, FREE, OUTLINE = "#4A4F57", "#FFFFFF", "#22252A"


def cells_of(rows: Sequence[str], marks: str) -> list[Cell]:
    return [
        (row, column) for row, line in enumerate(rows) for column, mark in enumerate(line) if mark in marks
    ]


def to_corner(cells: Sequence[Cell]) -> list[Cell]:
    top, left = min(row for row, _ in cells), min(column for _, column in cells)
    return [(row - top, column - left) for row, column in cells]


def extent(cells: Iterable[Cell]) -> tuple[int, int]:
    rows, columns = zip(*cells, strict=True)
    return max(rows) + 1, max(columns) + 1


def _fill(cells: Iterable[Cell], colour: str) -> str:
    """One rectangle for each stretch of a row."""
    inside, path = set(cells), []
    for row, column in sorted(inside):
        if (row, column - 1) not in inside:
            length = next(step for step in range(1, len(inside) + 1) if (row, column + step) not in inside)
            path.append(f"M{column} {row}h{length}v1h-{length}z")
    return f'<path fill="{colour}" d="{"".join(path)}"/>'


def _outline(cells: Iterable[Cell]) -> str:
    inside, path = set(cells), []
    for row, column in sorted(inside):
        for down, right, stroke in ((-1, 0, "h1"), (1, 0, "h1"), (0, -1, "v1"), (0, 1, "v1")):
            if (row + down, column + right) not in inside:
                path.append(f"M{column + max(right, 0)} {row + max(down, 0)}{stroke}")
    return "".join(path)


def _label(cells: Sequence[Cell], label: str) -> str:
    """In the piece's most central cell, at a size that fits it."""
    middle = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
    row, column = min(cells, key=lambda cell: math.dist(cell, middle))
    shown = shorten(printable(label), 4)
    return (
        f'<text x="{column}.5" y="{row}.5" font-size="{min(0.62, 1.4 / len(shown)):.2f}" fill="{OUTLINE}" '
        f'text-anchor="middle" dominant-baseline="central">{html.escape(shown)}</text>'
    )


def orientations(cells: Sequence[Cell], rotate: bool, reflect: bool) -> set[frozenset[Cell]]:
    found = set()
    for start in [cells, [(row, -column) for row, column in cells]][: 1 + reflect]:
        turned = start
        for _ in range(4 if rotate else 1):
            found.add(frozenset(to_corner(turned)))
            turned = [(column, -row) for row, column in turned]
    return found


def colour_apart(pieces: Sequence[Sequence[Cell]]) -> list[str]:
    """The colours in turn, passing over those of a piece's neighbours."""
    painted: dict[Cell, str] = {}
    colours = []
    for number, piece in enumerate(pieces):
        near = {
            painted.get(cell) for r, c in piece for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        }
        turn = [PIECE_COLOURS[(number + step) % len(PIECE_COLOURS)] for step in range(len(PIECE_COLOURS))]
        colours.append(next((colour for colour in turn if colour not in near), turn[0]))
        painted.update(dict.fromkeys(piece, colours[-1]))
    return colours


def draw(
    size: tuple[int, int],
    pieces: Sequence[Sequence[Cell]],
    colours: Sequence[str],
    blocked: Sequence[Cell] | None,
    pixels: float,
    window: tuple[int, int] | None = None,
    labels: Sequence[str] = (),
) -> str:
    """The pieces on a board, or with `blocked` None on their own. `pixels` is the side of a cell.

    With a `window`, only so many rows and columns are seen.
    """
    height, width = size
    parts = [] if blocked is None else [f'<rect width="{width}" height="{height}" fill="{FREE}"/>']
    parts += [_fill(piece, colour) for piece, colour in zip(pieces, colours, strict=True)]
    edges = "".join(map(_outline, pieces))
    if blocked is None:
        squares = "".join(f"M{column} {row}h1v1" for piece in pieces for row, column in piece)
        parts.append(
            f'<path fill="none" stroke="#000" stroke-opacity=".3" stroke-width=".06" d="{squares}"/>'
        )
    else:
        lines = [f"M0 {row}h{width}" for row in range(height)] + [f"M{c} 0v{height}" for c in range(width)]
        parts.append(f'<path stroke="#000" stroke-opacity=".13" stroke-width=".04" d="{"".join(lines)}"/>')
        parts.append(_fill(blocked, BLOCKED))
        edges += f"M0 0h{width}v{height}h-{width}z"
    parts.append(
        f'<path fill="none" stroke="{OUTLINE}" stroke-width=".09" stroke-linecap="round" d="{edges}"/>'
    )
    parts += [_label(piece, label) for piece, label in zip(pieces, labels, strict=False) if piece and label]
    rows, columns = window or size
    return (
        f'<svg role="img" aria-label="{height} by {width} cells" viewBox="-.1 -.1 {columns}.2 {rows}.2" '
        f'width="{(columns + 0.2) * pixels:.0f}" height="{(rows + 0.2) * pixels:.0f}">{"".join(parts)}</svg>'
    )
