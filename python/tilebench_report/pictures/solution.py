"""One solution, as the harness writes it in JSON, as a figure of the page."""

import html
from collections.abc import Mapping
from typing import Any

from ..problems import PROBLEMS, Instance
from ..text import printable
from .drawing import PIECE_COLOURS, Cell, cells_of, colour_apart, draw, extent, orientations, to_corner

MOST_CELLS = 2**14
_MOST_PIECES = 12
_SIDE_PIXELS = 232
# A strip that would be drawn thinner than this is cut to its first cells.
_THINNEST_PIXELS = 10
_STRIP_CELLS = 20
_SMALLEST_LABELLED_PIXELS = 12
_NEUTRAL = "#C9CED6"

Solution = Mapping[str, Any]


def _escape(words: object) -> str:
    return html.escape(printable(str(words)))


def draw_solution(solution: Solution, is_stored: bool) -> tuple[str, str]:
    """The board, and the caption that goes under the instance's name."""
    instance = solution["instance"]
    witness = [[(int(row), int(column)) for row, column in piece] for piece in solution.get("witness") or []]
    picture, parts = (_frame if PROBLEMS[instance["problem"]].has_figures else _board)(instance, witness)
    return picture, (
        f'<span>{_escape(_answer(solution))}</span><div class="pieces">{parts}</div>'
        f'<small class="whose">{_escape(_whose(solution, bool(witness), is_stored))}</small>'
    )


def _answer(solution: Solution) -> str:
    instance, lower, upper = solution["instance"], solution.get("lower"), solution.get("upper")
    solved = solution.get("status") == "solved"
    value = (
        str(lower) if solved else f"at least {lower or 0}" if upper is None else f"{lower or 0} to {upper}"
    )
    words = PROBLEMS[instance["problem"]].describe(value, instance)
    return f"{instance['problem']}: {words}" + ("" if solved else ", when this search was stopped")


def _whose(solution: Solution, has_witness: bool, is_stored: bool) -> str:
    noun = PROBLEMS[solution["instance"]["problem"]].witness
    if not has_witness:
        if solution.get("status") == "solved" and solution.get("lower") == "0":
            return f"There is no {noun} to show."
        if solution.get("witness") == []:
            return f"This {noun} is the empty one, which needs no piece."
        return f"No {noun} was saved." if is_stored else f"A short search for this report found no {noun}."
    if not is_stored:
        return f"This {noun} was found by {solution['strategy']} for this report, and is no run's own."
    if strategy := solution.get("strategy"):
        return f"This {noun} is from the run of {strategy}."
    return f"This {noun} is from the run of a built-in strategy; the folder does not say which."


def _large(
    size: tuple[int, int],
    pieces: list[list[Cell]],
    colours: list[str],
    blocked: list[Cell],
    labels: list[str],
) -> str:
    if size[0] * size[1] > MOST_CELLS:
        return f"{size[0]} × {size[1]}: too large to draw"
    pixels = min(30, _SIDE_PIXELS / max(*size, 1))
    if min(size) * pixels >= _THINNEST_PIXELS:
        return draw(
            size, pieces, colours, blocked, pixels, labels=labels * (pixels >= _SMALLEST_LABELLED_PIXELS)
        )
    start = min(size[0], _STRIP_CELLS), min(size[1], _STRIP_CELLS)
    picture = draw(size, pieces, colours, blocked, _THINNEST_PIXELS, start)
    return f"<div>{picture}<span>one end of {size[0]} × {size[1]}</span></div>"


def _small(cells: list[Cell], colour: str) -> str:
    cells = to_corner(cells)
    size = extent(cells)
    return draw(size, [cells], [colour], None, min(9, 64 / max(size))) if len(cells) <= MOST_CELLS else ""


def _listed(piece: Mapping[str, Any]) -> str:
    copies, worth = piece.get("copies"), piece.get("worth")
    facts = [
        piece.get("label"),
        copies not in (None, 1) and f"×{copies}",
        worth not in (None, 1) and f"worth {worth}",
    ]
    words = " ".join(map(str, filter(None, facts)))
    return _small(cells_of(piece["shape"], "#"), _NEUTRAL) + f"<small>{_escape(words)}</small>" * bool(words)


def _labels(instance: Instance, witness: list[list[Cell]]) -> list[str]:
    """A witness gives only cells, so a piece is known by its shape, unless two labels share that."""
    labels: dict[frozenset[Cell], str] = {}
    moves = instance.get("rotate", True), instance.get("reflect", False)
    for piece in instance["pieces"] if len(instance["pieces"]) > 1 else []:
        label = str(piece.get("label") or "")
        for shape in orientations(cells_of(piece["shape"], "#"), *moves):
            labels[shape] = label if labels.get(shape, label) == label else ""
    return [labels.get(frozenset(to_corner(cells)), "") for cells in witness]


def _board(instance: Instance, witness: list[list[Cell]]) -> tuple[str, str]:
    board, pieces = instance["board"], instance["pieces"]
    size = len(board), max(map(len, board), default=0)
    parts = list(map(_listed, pieces[:_MOST_PIECES]))
    if len(pieces) > _MOST_PIECES:
        parts.append(f"<small>and {len(pieces) - _MOST_PIECES:,} more</small>")
    letters = sorted(filter(str.isalpha, set("".join(board))))
    drawn = witness + [cells_of(board, letter) for letter in letters]
    colours = colour_apart(witness) + [_NEUTRAL] * len(letters)
    return _large(size, drawn, colours, cells_of(board, "#"), _labels(instance, witness) + letters), "".join(
        parts
    )


def _frame(instance: Instance, witness: list[list[Cell]]) -> tuple[str, str]:
    colours = list(PIECE_COLOURS[:2])
    figures = [cells_of(figure, "1#") for figure in instance["figures"]]
    parts = "".join(_small(figure, colour) for figure, colour in zip(figures, colours, strict=True))
    if not witness:
        return "", parts
    return _large(extent(cell for figure in witness for cell in figure), witness, colours, [], []), parts
