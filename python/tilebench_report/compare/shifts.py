"""How far times moved, and how far random noise could have moved them. All on logarithms of times."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from .. import text

# The chance that random noise alone passes any test of one level, shared out among them (Bonferroni).
FALSE_ALARM = 0.003
# One interrupt or a cold cache can double a shorter run, in every repeat.
SHORTEST_ALONE_S = 1e-3
WIDEST_NOISE = math.log(1e6)
_SIDES = ("old", "new")
_MANY_INSTANCES = 10

Place = tuple[str, str | None, str | None]  # strategy, family, instance


@dataclass(frozen=True)
class Shift:
    """The mean change over an instance, a family, or with neither named over all instances."""

    strategy: str
    family: str | None
    instance: str | None
    instances: int
    old: float
    new: float
    noise: float  # inf when nothing tells how large it is

    @property
    def size(self) -> float:
        return self.new - self.old

    @property
    def place(self) -> Place:
        return self.strategy, self.family, self.instance

    @property
    def enclosing_places(self) -> set[Place]:
        """Its own, and those of the wider tests."""
        return {self.place, (self.strategy, self.family, None), (self.strategy, None, None)}

    @property
    def shown_noise(self) -> str:
        if self.noise >= WIDEST_NOISE:
            return "unknown"
        factor = math.exp(self.noise)
        return f"±{text.percent(factor - 1)}" if factor < 2 else text.factor(factor)


def timed_pairs(both: pd.DataFrame, clock: str) -> pd.DataFrame:
    """The pairs that both sides solved, with what their repeats say."""
    median, variance, least, most, count = (
        [both[f"{column}_{side}"] for side in _SIDES]
        for column in (*(f"{clock}_{how}" for how in ("median", "var", "min", "max")), "solved_repeats")
    )
    # Noise only ever adds time, so the fastest repeat is the steadiest; but more repeats find a faster one.
    old, new = (least[side].where(count[0] == count[1], median[side]) for side in (0, 1))
    freedom = count[0] + count[1] - 2
    squares = variance[0].fillna(0) * (count[0] - 1) + variance[1].fillna(0) * (count[1] - 1)
    columns = {
        "strategy": both.strategy,
        "family": both.family_new,
        "instance": both.instance,
        "old": old,
        "new": new,
        "moved": new - old,
        "freedom": freedom,
        "variance": squares / freedom.where(freedom > 0),
        "weight": 1 / count[0] + 1 / count[1],
        "range": np.maximum(most[0] - least[0], most[1] - least[1]),
        "gap": np.maximum(least[1] - most[0], least[0] - most[1]),
    }
    timed = np.isfinite(both.time_old + both.time_new + columns["moved"])
    return pd.DataFrame({name: cells[timed] for name, cells in columns.items()}, copy=False)


def group_shifts(pairs: pd.DataFrame, by_family: bool) -> list[Shift]:
    pairs = pairs.assign(error=pairs.variance * pairs.weight, group=pairs.family if by_family else "")
    groups = pairs.groupby(["strategy", "group"], sort=False).agg(
        instances=("moved", "size"),
        old=("old", "mean"),
        new=("new", "mean"),
        between=("moved", "var"),
        within=("error", "mean"),
        freedom=("freedom", "sum"),
    )
    bounds = (
        _t_bound(groups.within / groups.instances, groups.freedom, len(groups)),
        _t_bound(groups.between / groups.instances, groups.instances - 1, len(groups)),
    )
    # Instances also show noise that lasts through all repeats, but a few say too little.
    noise = np.fmax(*bounds).where(groups.instances >= _MANY_INSTANCES, np.fmin(*bounds)).fillna(np.inf)
    return [
        Shift(
            each.strategy,
            each.group if by_family else None,
            None,
            each.instances,
            each.old,
            each.new,
            each.noise,
        )
        for each in groups.assign(noise=noise).reset_index().itertuples()
    ]


def single_shifts(pairs: pd.DataFrame, least_gap: float) -> list[Shift]:
    """The instances on which every repeat of one side is this far from all of the other, largest first."""
    pairs = pairs[np.maximum(pairs.old, pairs.new) >= math.log(SHORTEST_ALONE_S)]
    strategies = pairs.groupby("strategy")
    # Some instances have repeats that agree by luck, so none is taken as quieter than the average.
    variance = np.maximum(pairs.variance, strategies.variance.transform("mean"))
    freedom = np.minimum(strategies.freedom.transform("sum"), 2 * pairs.freedom)
    pairs = pairs.assign(noise=_t_bound(variance * pairs.weight, freedom, len(pairs)))
    return _of_instances(pairs[(pairs.gap > least_gap) & pairs.noise.notna()])


def _of_instances(pairs: pd.DataFrame) -> list[Shift]:
    return [
        Shift(each.strategy, each.family, each.instance, 1, each.old, each.new, each.noise)
        for each in pairs.sort_values("moved", key=abs, ascending=False, kind="stable").itertuples()
    ]


def _t_bound(variance: pd.Series, freedom: pd.Series, tests: int) -> pd.Series:
    """Student's t times the standard error; NaN with no degree of freedom."""
    t = {each: stdtrit(each, 1 - FALSE_ALARM / tests) if each > 0 else np.nan for each in set(freedom)}
    return np.sqrt(variance) * freedom.map(t).astype(float)


def gross_shifts(pairs: pd.DataFrame, factor: float, stall_s: float) -> list[Shift]:
    """The instances that moved by this factor and a stall besides, largest first. They need no repeats."""
    old, new = np.exp(pairs.old), np.exp(pairs.new)
    gross = pairs[np.maximum(old, new) > factor * np.minimum(old, new) + stall_s]
    return _of_instances(gross.assign(noise=math.log(factor)))
