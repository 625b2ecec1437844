"""The nodes at each depth of the search."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .. import text
from ..analysis.groups import Group
from ..analysis.stats import Indices
from ..analysis.study import Study
from . import canvas, lines

# There is a fact for each depth of each run, and summing all at once would take much memory.
_FACTS_AT_A_TIME = 100_000


@dataclass(frozen=True)
class Tree:
    """What one sound strategy searched in one family."""

    column: int
    rows: Indices
    nodes: pd.Series  # by depth


def trees_by_family(study: Study) -> dict[str, list[Tree]]:
    outcomes, facts = study.outcomes, study.results.long["depths"]
    families, names = pd.factorize(outcomes.instances.family)
    searched, parts = np.zeros_like(outcomes.supported), []
    for start in range(0, len(facts), _FACTS_AT_A_TIME):
        counts = outcomes.place(facts[start : start + _FACTS_AT_A_TIME])
        searched[counts.row, counts.column] = True
        parts.append(counts.groupby([families[counts.row], "column", "depth"]).nodes.sum())
    trees: dict[str, list[Tree]] = {}
    for (family, column), own in pd.concat(parts).groupby(level=[0, 1]) if parts else ():
        nodes = own.groupby("depth").sum()
        if outcomes.sound[column] and nodes.any():
            rows = np.flatnonzero(searched[:, column] & (families == family))
            trees.setdefault(names[family], []).append(Tree(column, rows, nodes[nodes > 0]))
    return trees


def depth_plot(study: Study, family: Group, trees: list[Tree]) -> Figure:
    outcomes, trees = study.outcomes, trees[: canvas.MOST_IN_LEGEND]
    entries, drawn = [], []
    for turn, tree in enumerate(trees):
        solved, name = outcomes.solved[tree.rows, tree.column], outcomes.strategies[tree.column]
        entries.append((f"{text.shorten(name, 30)} ({solved.sum():,}/{len(solved):,})", study.looks[name]))
        depths, logs = tree.nodes.index.to_numpy(dtype=float), canvas.log10(tree.nodes.to_numpy(), 1)
        marked = lines.marked_in_turn(len(depths), turn, len(trees))
        drawn.append(lines.Polyline(study.looks[name], depths, logs, bool(solved.all()), marked))
    figure, (axes,) = canvas.new_figure(1, 4.3, [name for name, _ in entries], most=50)
    deepest = max(1, *(line.x[-1] for line in drawn))
    axes.set(xlim=(-0.04 * deepest, 1.08 * deepest))
    lines.draw_polylines(axes, drawn, outcomes.nodes.measure)
    canvas.whole_ticks(axes)
    over = text.plural(max(len(tree.rows) for tree in trees), "instance")
    axes.set(xlabel="depth", ylabel="nodes", title=f"{canvas.label(family.name, 24)}: {over}")
    canvas.add_legend(axes, entries, most=50)
    return figure
