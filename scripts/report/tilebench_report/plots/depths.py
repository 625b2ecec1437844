"""The nodes at each depth of the search."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .. import text
from ..analysis.groups import Group
from ..analysis.study import Study
from . import canvas, lines


def depth_counts(study: Study) -> dict[str, pd.DataFrame]:
    """For each family, the rows of depths.csv that belong to sound strategies."""
    pairs = study.outcomes.pairs[["instance", "strategy", "family", "row", "column"]]
    counts = study.results.long["depths"].merge(pairs, on=["instance", "strategy"])
    counts = counts[study.outcomes.sound[counts.column.to_numpy(dtype=int)] & (counts.nodes > 0)]
    return dict(list(counts.groupby("family")))


def depth_plot(study: Study, family: Group, counts: pd.DataFrame) -> Figure:
    outcomes = study.outcomes
    by_column = list(counts.groupby("column"))[: canvas.MOST_IN_LEGEND]
    entries, are_whole = [], []
    for column, own in by_column:
        solved, name = outcomes.solved[own.row.unique(), column], outcomes.strategies[column]
        entries.append((f"{text.shorten(name, 30)} ({solved.sum():,}/{len(solved):,})", study.looks[name]))
        are_whole.append(bool(solved.all()))
    figure, (axes,) = canvas.new_figure(1, 4.3, [name for name, _ in entries], most=50)
    drawn = []
    for turn, ((_, own), (_, look)) in enumerate(zip(by_column, entries, strict=True)):
        sums = own.groupby("depth").nodes.sum()
        depths, logs = sums.index.to_numpy(dtype=float), canvas.log10(sums.to_numpy(dtype=float), 1)
        marked = lines.marked_in_turn(len(depths), turn, len(entries))
        drawn.append(lines.Polyline(look, depths, logs, are_whole[turn], marked))
    deepest = max(counts.depth.max(), 1)
    axes.set(xlim=(-0.04 * deepest, 1.08 * deepest))
    lines.draw_polylines(axes, drawn, outcomes.nodes.measure)
    canvas.whole_ticks(axes)
    over = text.plural(counts.row.nunique(), "instance")
    axes.set(xlabel="depth", ylabel="nodes", title=f"{canvas.label(family.name, 24)}: {over}")
    canvas.add_legend(axes, entries, most=50)
    return figure
