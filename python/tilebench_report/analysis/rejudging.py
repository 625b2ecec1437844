"""Stored runs as they would have ended under a lower time limit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from .. import text
from ..errors import InputError
from ..reading.results import Results
from .measure import run_times

_RUN = ["instance", "strategy", "repeat"]


def under_time_limit(results: Results, limit: float) -> Results:
    """What a run had counted by then is unknown. Its bounds are known if they were followed."""
    runs, warnings = results.runs.copy(), list(results.warnings)
    lower = runs.time_limit_s < limit
    if lower.all():
        raise InputError(
            f"--time-limit {text.seconds(limit)} is above the {text.seconds(runs.time_limit_s.max())} that "
            "these runs had; only running the suite again can tell what more time gives"
        )
    if stopped := int((lower & (runs.status == "timeout")).sum()):
        warnings.append(f"{text.plural(stopped, 'run')} timed out under a limit below --time-limit.")
    runs["time_limit_s"] = np.fmin(runs.time_limit_s, limit)
    # A wrong answer or a crash stays in sight, whenever it came.
    late = (run_times(runs, "wall") > limit) & (runs.verdict != "wrong") & (runs.status != "crashed")
    late &= ~(results.runs.time_limit_s <= limit)
    runs.loc[late, "cpu_s"] *= limit / runs.wall_s[late]
    runs.loc[late, ["status", "verdict", "wall_s"]] = "timeout", "unchecked", limit
    runs.loc[late, ["answer", "nodes"]] = ""
    runs.loc[late, ["solver_s", "node_count", "prunes", "memo_hits", "peak_bytes"]] = np.nan
    steps = results.long["bounds"][results.long["bounds"].wall_s <= limit]
    reached = steps.sort_values("wall_s", kind="stable").drop_duplicates(_RUN, keep="last")
    bounds = runs.loc[late, _RUN].merge(reached, how="left")[["lower", "upper"]]
    runs.loc[late, ["lower", "upper"]] = bounds.fillna("").to_numpy()
    cut = pd.MultiIndex.from_frame(runs.loc[late & ~(runs["repeat"] > 1), _RUN[:2]])
    long = {
        name: facts[~pd.MultiIndex.from_frame(facts[_RUN[:2]]).isin(cut)]
        for name, facts in results.long.items()
    }
    return replace(results, runs=runs, long=long | {"bounds": steps}, warnings=warnings)
