"""Lines of many strategies in one panel, drawn so that each can be told from the rest, and from a solve."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..analysis.measure import Measure
from ..analysis.stats import Flags, Floats, Indices
from ..palette import Look
from . import canvas

# The id of a strategy's line starts with this and the number of its look, by which the page picks it out.
OWNED = "of"
# As shares of a panel's width and height.
_MARKER_WIDTH, _MARKER_HEIGHT = 0.016, 0.012


@dataclass(frozen=True)
class Polyline:
    look: Look
    x: Floats
    logs: Floats  # inf where it is unsolved, NaN where there is no point
    whole: Flags | bool  # nothing at a point is unsolved or left out
    marked: Indices  # the points that get a marker
    breaks: Sequence[int] = ()  # the points that are not joined to the one before


def draw(axes: Axes, x: ArrayLike, y: ArrayLike, look: Look, **style: Any) -> None:  # noqa: ANN401
    (line,) = axes.plot(x, y, **(canvas.line_style(look) | style))
    if look.number is not None:
        line.set_gid(f"{OWNED}{look.number}-{axes.figure.axes.index(axes)}-{len(axes.lines)}")


def draw_points(axes: Axes, x: Floats, y: Floats, look: Look, solved: Flags) -> None:
    """Only what is wholly solved is filled."""
    for chosen, face, size in ((solved, look.colour, 4.5), (~solved, "white", 5.5)):
        if chosen.any():
            draw(
                axes,
                x[chosen],
                y[chosen],
                look,
                linestyle="none",
                zorder=3,
                markerfacecolor=face,
                markersize=size,
            )


def turns(low: float, high: float, turn: int, lines: int) -> Floats:
    """Where a line has its markers. Lines take turns, so that those which coincide all show."""
    count = max(2, min(7, 36 // lines))
    places: Floats = np.round(low + (high - low) * (np.arange(count) + (turn + 0.5) / lines) / count, 4)
    return places


def marked_in_turn(points: int, turn: int, lines: int) -> Indices:
    """A few of a long line's points, with its last."""
    places = np.append(turns(0, points - 1, turn, lines).round(), points - 1)
    marked: Indices = np.unique(places.astype(np.intp))[:points]
    return marked


def draw_polylines(axes: Axes, lines: list[Polyline], measure: Measure, also: Sequence[Floats] = ()) -> None:
    """With a vertical axis to suit them, and `also`. Markers that would overlap stand side by side."""
    edge = _cost_axis(axes, [*(line.logs for line in lines), *also], measure)
    heights = [np.minimum(line.logs[line.marked], edge) for line in lines]
    moved = _side_by_side(axes, [line.x[line.marked] for line in lines], heights)
    for line, x, y in zip(lines, moved, heights, strict=True):
        joined = np.insert(np.where(np.isinf(line.logs), np.nan, line.logs), list(line.breaks), np.nan)
        draw(axes, np.insert(line.x, list(line.breaks), np.nan), joined, line.look, marker="", linewidth=1.4)
        draw_points(axes, x, y, line.look, np.broadcast_to(line.whole, line.x.shape)[line.marked])


def _cost_axis(axes: Axes, logs: list[Floats], measure: Measure) -> float:
    """It has a band above it if something is unsolved. Gives the middle of that band."""
    show = canvas.tick_of(measure)
    if not any(np.isinf(each).any() for each in logs):
        canvas.log_axis(axes, "y", logs, show)
        return math.inf
    low, high = canvas.range_of(logs)
    edge, top = round(high + 0.08 * (high - low), 4), high + 0.13 * (high - low)
    canvas.set_ticks(axes, "y", (low, top), {**canvas.log_ticks(low, high, show), edge: "unsolved"})
    axes.axhspan(2 * edge - top, top, color=canvas.BAND, linewidth=0, zorder=0)
    return edge


def _side_by_side(axes: Axes, across: list[Floats], heights: list[Floats]) -> list[Floats]:
    x, y = np.concatenate(across), np.concatenate(heights)
    places, height = np.unique(x), _MARKER_HEIGHT * np.ptp(axes.get_ylim())
    room = 0.85 * np.diff(places).min(initial=np.ptp(axes.get_xlim()))
    order = np.lexsort((y, x))
    apart = (np.diff(x[order]) != 0) | ~(np.diff(y[order]) < height)
    moved = x.copy()
    for heap in np.split(order, np.flatnonzero(apart) + 1):
        step = min(_MARKER_WIDTH * np.ptp(axes.get_xlim()), room / max(len(heap), 1))
        moved[np.sort(heap)] += step * (np.arange(len(heap)) - (len(heap) - 1) / 2)
    parts: list[Floats] = np.split(moved, np.cumsum([len(each) for each in across])[:-1])
    return parts
