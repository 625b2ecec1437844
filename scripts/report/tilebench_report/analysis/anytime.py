"""How the bounds of a run moved, from bounds.csv."""

import numpy as np
import pandas as pd

from ..problems import OPTIMISED
from ..reading.results import Results
from .outcomes import Costs, Outcomes, relative_gap
from .stats import Floats

_RUN = ["row", "column", "repeat"]


def progress(outcomes: Outcomes) -> Costs:
    """What bounds are followed against. A counter is known only at the end, so time serves for it."""
    return outcomes.nodes if outcomes.cost is outcomes.nodes else outcomes.time


def timelines(results: Results, outcomes: Outcomes) -> pd.DataFrame:
    """The bounds of each run in the order of `at`, its progress, ending with those that it ended on.

    It has every sound run on an instance where any run was followed.
    """
    steps = results.long["bounds"]
    runs = results.runs[results.runs.instance.isin(steps.instance.unique())]
    runs = runs[runs.wall_s.notna() & ~runs.status.isin(["skipped", "unsupported"])]
    solved = (runs.status == "solved") & (runs.answer != "")
    ends = runs.assign(
        nodes=runs.node_count,
        lower=runs.answer.where(solved, runs.lower),
        upper=runs.answer.where(solved, runs.upper),
    )
    steps = steps.merge(runs[["instance", "strategy", "repeat"]].drop_duplicates())
    pairs = outcomes.pairs[["instance", "strategy", "problem", "row", "column"]]
    steps = pd.concat([steps, ends[[*steps.columns, "status"]]]).merge(pairs[outcomes.sound[pairs.column]])
    steps["at"] = steps.wall_s if progress(outcomes).measure.is_time else steps.nodes
    steps = steps.dropna(subset=["at"]).fillna({"repeat": 1})
    steps = steps.sort_values([*_RUN, "at"], kind="stable", ignore_index=True)
    for bound in ("lower", "upper"):
        known = steps[bound].where(steps[bound] != "")
        steps[bound] = known.groupby([steps[key] for key in _RUN]).ffill().fillna("")
    return steps


def integrals(steps: pd.DataFrame, outcomes: Outcomes) -> Floats:
    """The primal-dual integral: the gap summed over time or nodes up to the limit, as a median of repeats.

    The gap is 1 until both bounds are known. After a run that stops early it stays what it was.
    """
    steps = steps[steps.problem.isin(OPTIMISED)]
    matrix = np.full(outcomes.gap.shape, np.nan)
    if steps.empty:
        return matrix
    limit = pd.Series(progress(outcomes).limit[steps.row, steps.column], index=steps.index)
    steps = steps.assign(start=np.fmin(steps["at"], limit))
    until = steps.groupby(_RUN).start.shift(-1).fillna(limit)
    runs = steps.assign(area=relative_gap(steps.lower, steps.upper) * (until - steps.start)).groupby(_RUN)
    medians = (runs.start.first() + runs.area.sum()).groupby(["row", "column"]).median()
    matrix[medians.index.get_level_values("row"), medians.index.get_level_values("column")] = medians
    return matrix
