"""What the figures share. They come out the same, byte for byte, under one version of Matplotlib.

Logarithms are taken and rounded here, and drawn on linear axes: Matplotlib's own log scale would let a
processor's last bit into the files. Layouts are fixed, since fitting one costs as much as drawing.
"""

import io
import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from .. import text
from ..analysis.measure import Measure
from ..analysis.stats import Floats
from ..palette import Look

GREY = "#666666"
VIRTUAL_LOOK = Look(GREY, "", ":")
CREATOR = f"Matplotlib {matplotlib.__version__}"
MOST_IN_LEGEND = 16
BAND = "#F0F0F0"
# A format for `render`: SVG, with the panels and the legend one below another, for a phone.
NARROW = "narrow"
_NARROW_INCHES, _NARROW_PANEL_INCHES, _LEGEND_ROW_INCHES = 3.9, 2.6, 0.185
_PANEL_INCHES, _LEFT, _BOTTOM, _TOP = 3.1, 0.9, 0.55, 0.35
_STYLE = {
    "font.size": 9,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "grid.color": "#E8E8E8",
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tilebench",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}
_METADATA: dict[str, dict[str, str | None]] = {
    "svg": {"Date": None, "Creator": CREATOR},
    "pdf": {"CreationDate": None},
}


@dataclass(frozen=True)
class Plot:
    kind: str
    subject: str  # what sets it apart from others of its kind
    draw: Callable[[], Figure]


def label(name: str, most: int = 36) -> str:
    """A pair of dollar signs would start a formula."""
    return text.shorten(text.printable(name), most).replace("$", r"\$")


def log10(values: Floats | float, floor: float) -> Floats:
    logs: Floats = np.round(np.log10(np.maximum(values, floor)), 4)
    return logs


def new_figure(
    panels: int, panel_width: float, legend: Sequence[str] = (), most: int = 36
) -> tuple[Figure, list[Axes]]:
    """Panels in a row, with room on the right for a legend of these names."""
    longest = max((len(label(name, most)) for name in legend), default=0)
    right = 0.8 + 0.078 * longest if legend else 0.3
    tall = max(_PANEL_INCHES, _LEGEND_ROW_INCHES * len(legend))
    width, height = panels * (_LEFT + panel_width) + right, _BOTTOM + tall + _TOP
    figure = Figure(figsize=(width, height))
    lefts = [panel * (_LEFT + panel_width) + _LEFT for panel in range(panels)]
    box = _BOTTOM / height, panel_width / width, tall / height
    return figure, [figure.add_axes((left / width, *box)) for left in lefts]


def line_style(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "marker": look.marker, "linestyle": look.dashes}


def add_legend(axes: Axes, entries: Sequence[tuple[str, Look]], most: int = 36) -> None:
    handles = [Line2D([], [], **line_style(look)) for _, look in entries]
    place = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "borderaxespad": 0, "labelspacing": 0.45}
    place["handlelength"] = 2.6  # long enough to tell dashes apart
    # Names go in afterwards, because a legend drops those that start with an underscore.
    legend = axes.legend(handles, ["."] * len(entries), **place)
    for slot, (name, _) in zip(legend.get_texts(), entries, strict=True):
        slot.set_text(label(name, most))


def time_tick(value: float) -> str:
    scale, unit = next(
        (s, u) for s, u in ((1, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")) if value * s > 0.99
    )
    return f"{value * scale:,.0f} {unit}"


def count_tick(value: float) -> str:
    if value >= 1e15:
        return f"{value:.0e}".replace("+", "")
    units = ((1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k"))
    scale, unit = next(((s, u) for s, u in units if value >= s), (1, ""))
    return f"{value / scale:g}{unit}"


def tick_of(measure: Measure) -> Callable[[float], str]:
    return time_tick if measure.is_time else count_tick


def log_ticks(low: float, high: float, show: Callable[[float], str]) -> dict[float, str]:
    """Round values between two logarithms: 1, 2, 5 over a short range, else powers of ten."""
    step = math.ceil(max(high - low, 1) / 7.5)
    leading = (1, 2, 5) if high - low <= 2.2 else (1,)
    powers = [power for power in range(math.floor(low), math.ceil(high) + 1) if power % step == 0]
    places = {
        round(power + math.log10(digit), 4): digit * 10.0**power for power in powers for digit in leading
    }
    return {place: show(value) for place, value in places.items() if low <= place <= high}


def padded(low: float, high: float) -> tuple[float, float]:
    """A range of logarithms with a margin, wide enough to hold two ticks."""
    margin = max(0.04 * (high - low), (0.8 - (high - low)) / 2)
    return low - margin, high + margin


def set_ticks(axes: Axes, side: str, span: tuple[float, float], ticks: dict[float, str]) -> None:
    axis = getattr(axes, f"{side}axis")
    axis.set_ticks(list(ticks))
    axis.set_ticklabels(list(ticks.values()))
    axes.set(**{f"{side}lim": span})


def range_of(logs: Sequence[Floats]) -> tuple[float, float]:
    drawn = np.concatenate([np.zeros(0), *map(np.ravel, logs)])
    drawn = drawn[np.isfinite(drawn)]
    return padded(drawn.min(), drawn.max()) if len(drawn) else padded(0, 0)


def log_axis(axes: Axes, side: str, logs: Sequence[Floats], show: Callable[[float], str]) -> None:
    span = range_of(logs)
    set_ticks(axes, side, span, log_ticks(*span, show))


def whole_ticks(axes: Axes) -> None:
    axes.xaxis.set_major_locator(ticker.MaxNLocator(nbins=6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.9g}"))


def render(plot: Plot, formats: Sequence[str]) -> dict[str, bytes]:
    files = {}
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # a user's matplotlibrc must not change published figures
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = plot.draw()
        if "svg" in formats:
            files["svg"] = _saved(figure, "svg")
        if "pdf" in formats:
            with _missing_glyphs_spelt(figure):
                files["pdf"] = _saved(figure, "pdf")
        if NARROW in formats:
            files[NARROW] = _saved(_stacked(figure), "svg")
    return files


def _saved(figure: Figure, extension: str) -> bytes:
    output = io.BytesIO()
    figure.savefig(output, format=extension, metadata=_METADATA[extension])
    return output.getvalue()


def _stacked(figure: Figure) -> Figure:
    legend = figure.axes[-1].get_legend()
    below = 0.1 + _LEGEND_ROW_INCHES * len(legend.get_texts()) if legend else 0
    step = _BOTTOM + _NARROW_PANEL_INCHES + _TOP
    width, height = _NARROW_INCHES, len(figure.axes) * step + below
    figure.set_size_inches(width, height)
    for place, axes in enumerate(reversed(figure.axes)):
        bottom = below + place * step + _BOTTOM
        axes.set_position(
            (_LEFT / width, bottom / height, (width - _LEFT - 0.25) / width, _NARROW_PANEL_INCHES / height)
        )
        axes.set_title(axes.get_title("left"), x=-0.3, size=9)
        labels = axes.get_xticklabels()
        if sum(len(each.get_text()) + 1 for each in labels) > 34:
            for each in labels[-2::-2]:
                each.set_visible(False)
    if legend:
        legend.set_bbox_to_anchor((0.02, below / height), transform=figure.transFigure)
    return figure


@contextmanager
def _missing_glyphs_spelt(figure: Figure) -> Iterator[None]:
    """An SVG viewer finds a font for any script. A PDF has only ours, and would show empty boxes."""
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    texts = {each: each.get_text() for each in figure.findobj(Text)}
    for each, words in texts.items():
        each.set_text(
            "".join(c if c.isascii() or font.get_char_index(ord(c)) else f"[{ord(c):X}]" for c in words)
        )
    yield
    for each, words in texts.items():
        each.set_text(words)
