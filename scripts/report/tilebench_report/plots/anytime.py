"""The bounds on one instance over time."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.figure import Figure

from ..analysis import stats
from ..analysis.study import Study
from ..palette import Look, looks
from ..problems import OPTIMISED
from ..text import exact
from . import canvas


def followed(study: Study) -> list[int]:
    """The instances whose bounds moved, those that stayed open longest first."""
    steps = study.timelines
    moved = steps.drop_duplicates(["row", "lower", "upper"]).groupby("row").size() > 1
    longest = steps.groupby("row").wall_s.max()[moved]
    weight = longest + np.nan_to_num(study.integrals[longest.index.to_numpy(dtype=int)]).sum(axis=1)
    return [int(row) for row in weight.sort_values(ascending=False, kind="stable").index]


def _heights(cells: pd.Series, logarithmic: bool) -> list[float]:
    """A count can be past what a float holds."""
    if logarithmic:
        return [round(math.log10(exact(cell)), 4) if cell not in ("", "0") else math.nan for cell in cells]
    return [float(cell or "nan") for cell in cells]


def bounds_plot(study: Study, row: int) -> Figure:
    outcomes, palette = study.outcomes, looks(study.outcomes.strategies)
    steps = study.timelines[study.timelines.row == row]
    steps = steps[steps["repeat"] == steps.groupby("column")["repeat"].transform("min")]
    if outcomes.instances.problem[row] in OPTIMISED:
        # Every search starts from nothing, which would squeeze the rest into the top of the plot.
        steps = steps.assign(lower=steps.lower.where(steps.lower != "0", ""))
    columns = sorted(steps.column.unique())[: canvas.MOST_IN_LEGEND]
    counts = outcomes.instances.problem[row] not in OPTIMISED and steps.lower.map(len).max() > 3
    entries = [(outcomes.strategies[column], replace(palette[column], dashes="-")) for column in columns]
    entries += [("lower bound", Look(canvas.GREY, "", "-")), ("upper bound", Look(canvas.GREY, "", "--"))]
    figure, (axes,) = canvas.new_figure(1, 4.3, [name for name, _ in entries])
    drawn = []
    for column in columns:
        run, look = steps[steps.column == column], palette[column]
        drawn.append(canvas.log10(run.wall_s.to_numpy(dtype=float), stats.SHORTEST_TIME_S))
        style = {
            "color": look.colour,
            "marker": look.marker,
            "markevery": [len(run) - 1],
            "drawstyle": "steps-post",
        }
        for bound, dashes in (("lower", "-"), ("upper", "--")):
            axes.plot(drawn[-1], _heights(run[bound], counts), linestyle=dashes, **style)
    canvas.log_axis(axes, "x", drawn, canvas.time_tick)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(nbins=6, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(ticker.StrMethodFormatter("1e{x:.0f}" if counts else "{x:,.9g}"))
    axes.set(xlabel="wall time", ylabel="bound", title=canvas.label(outcomes.instances.instance[row]))
    canvas.add_legend(axes, entries)
    return figure
