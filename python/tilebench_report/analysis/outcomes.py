"""Repeats folded into one outcome for each instance and strategy."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..errors import InputError, unknown
from ..options import Options
from ..problems import OPTIMISED
from ..reading.folder import PARAMETER, SIZES
from ..reading.results import Results
from .groups import Group
from .measure import Measure, measured, nodes_measure, run_times, time_measure
from .stats import Flags, Floats, medians

_NO_SEARCH = ["wrong", "crashed", "skipped", "unsupported"]
_LIMIT_COLUMNS = {"time": "time_limit_s", "nodes": "node_limit"}


def relative_gap(lower: pd.Series, upper: pd.Series) -> pd.Series:
    """(upper - lower) / upper, from columns of digits; 1 while either is missing."""
    low, high = (pd.to_numeric(bound, errors="coerce").astype(float) for bound in (lower, upper))
    return ((high - low) / high.where(high > 0, 1)).clip(0, 1).fillna(1)


def final_gaps(runs: pd.DataFrame) -> pd.Series:
    """NaN for a run that was not made, and for a problem whose bounds do not close in."""
    measured = runs.problem.isin(OPTIMISED) & ~runs.status.isin(["skipped", "unsupported"])
    stopped = runs[measured & (runs.status != "solved")]
    return relative_gap(stopped.lower, stopped.upper).reindex(runs.index, fill_value=0).where(measured)


class Repeats:
    """The runs of each instance and strategy, side by side: a wrong one last, and the others by time.

    An unsolved repeat takes infinitely long, so a pair is solved when most of its repeats are, and none is
    wrong. Skipped repeats are left out, unless there is no other.
    """

    def __init__(self, runs: pd.DataFrame, times: pd.Series) -> None:
        self.row, self.column = pd.factorize(runs.instance)[0], pd.factorize(runs.strategy)[0]
        pair = self.row * (self.column.max() + 1) + self.column
        status, wrong = runs.status.to_numpy(), runs.verdict.to_numpy() == "wrong"
        ran, solved = status != "skipped", (status == "solved") & ~wrong
        order = np.lexsort((np.where(solved, times, np.inf), wrong, pair))
        self.order = order[(ran | ~np.isin(pair, pair[ran]))[order]]
        self._pair, self.solved = pair[self.order], solved[self.order]
        self.first = np.flatnonzero(np.diff(self._pair, prepend=-1))
        self.count = np.diff(self.first, append=len(self.order))
        self.wrong = np.logical_or.reduceat(wrong[self.order], self.first)
        # The run that stands for the pair.
        self.typical = self.order[self.first + np.where(self.wrong, self.count - 1, self.count // 2)]
        self.outcome = np.where(self.wrong, "wrong", status[self.typical])

    def reduce(self, combine: Any, values: ArrayLike, only_solved: bool = False) -> Floats:  # noqa: ANN401
        """By one of NumPy's functions of two values, such as np.fmin or np.add."""
        ordered = np.asarray(values, dtype=float)[self.order]
        combined: Floats = combine.reduceat(
            np.where(self.solved, ordered, np.nan) if only_solved else ordered, self.first
        )
        return combined

    def median(self, values: pd.Series) -> Floats:
        return medians(self._pair, np.asarray(values, dtype=float)[self.order])

    def median_cost(self, costs: pd.Series) -> Floats:
        """Infinite unless the pair is solved, and NaN if it is but the cost is unknown."""
        middle = medians(self._pair, np.where(self.solved, np.asarray(costs)[self.order], np.inf))
        return np.where(self.outcome == "solved", np.where(np.isfinite(middle), middle, np.nan), np.inf)

    def fold(self, runs: pd.DataFrame, times: pd.Series) -> pd.DataFrame:
        """The typical run of each pair, with its `outcome`: a status or "wrong"."""
        pairs = runs.take(self.typical)
        pairs.index = pd.RangeIndex(len(pairs))
        for name, values in {
            "outcome": self.outcome,
            "time": self.median_cost(times),
            "repeats": self.count,
            "solved_repeats": np.add.reduceat(self.solved.astype(int), self.first),
            "slowest": self.reduce(np.fmax, times, only_solved=True),
            "peak_bytes": self.reduce(np.fmax, runs.peak_bytes),
        }.items():
            pairs[name] = values
        return pairs


@dataclass
class Costs:
    """By one measure. Nothing in a strategy's column depends on another's."""

    measure: Measure
    value: Floats  # the median of the repeats: inf unless solved, NaN if solved but not measured
    spent: Floats  # the same, but for a stopped run what it had used
    limit: Floats  # what an unsolved instance is charged, and PAR-2 doubles
    stated_limit: Floats  # NaN if none was set in this measure

    @cached_property
    def limit_assumed(self) -> Flags:
        return np.isnan(self.stated_limit)

    @cached_property
    def solved(self) -> Flags:
        return np.isfinite(self.value)

    @cached_property
    def logs(self) -> Floats:
        logs: Floats = np.log(np.maximum(self.spent, self.measure.floor))
        return logs


@dataclass
class Outcomes:
    """The matrices have a row for each instance and a column for each strategy."""

    pairs: pd.DataFrame
    instances: pd.DataFrame
    strategies: list[str]
    attempted: Flags  # there is a row, in a group of which the strategy supports something
    supported: Flags
    wrong: Flags
    gap: Floats  # between the bounds: 0 if solved, NaN if the problem has none or there was no search
    peak_bytes: Floats
    time: Costs
    nodes: Costs
    cost: Costs  # by the chosen measure, which may be one of those

    @cached_property
    def sound(self) -> Flags:
        """The strategies with no wrong answer. One that is wrong anywhere may be fast for that reason."""
        return np.asarray(~self.wrong.any(axis=0))

    @property
    def solved(self) -> Flags:
        return self.time.solved

    @property
    def shown(self) -> list[Costs]:
        """Nodes are shown beside times, which they explain."""
        return [self.time, self.nodes] if self.cost is self.time else [self.cost]

    @property
    def measures(self) -> list[Measure]:
        return [costs.measure for costs in self.shown]

    def sound_column(self, name: str, flag: str, role: str) -> int:
        """Of the strategy that a flag names."""
        if name not in self.strategies:
            raise unknown(f"{flag} strategy", name, self.strategies)
        column = self.strategies.index(name)
        if not self.sound[column]:
            raise InputError(f"'{name}' gave wrong answers, so it cannot be {role}")
        return column

    def place(self, facts: pd.DataFrame) -> pd.DataFrame:
        """Those that are in the report, with a `row` and a `column` for their instance and strategy."""
        row = pd.Index(self.instances.instance).get_indexer(facts.instance)
        column = pd.Index(self.strategies).get_indexer(facts.strategy)
        kept = (row >= 0) & (column >= 0) & self.supported[row, column]
        cells = {name: facts[name].to_numpy()[kept] for name in facts if name not in ("instance", "strategy")}
        return pd.DataFrame({"row": row[kept], "column": column[kept], **cells}, copy=False)

    def excuse_unsupported(self, groups: list[Group]) -> None:
        for group in groups:
            self.attempted[group.rows] &= self.supported[group.rows].any(axis=0)


def tabulate(results: Results, options: Options) -> Outcomes:
    measure, costs = measured(results, options)
    runs = results.runs if len(costs) == len(results.runs) else results.runs.loc[costs.index]
    times = costs if measure.is_time else run_times(runs, "wall")
    repeats = Repeats(runs, times)
    described = ["instance", "family", "problem", "instance_hash", "form", *SIZES]
    described += [name for name in runs.columns if name.startswith(PARAMETER)]
    instances = runs[[*described, "tileable"]].drop_duplicates("instance").reset_index(drop=True)
    kept = ["instance", "strategy", "family", "problem", "answer", "lower", "upper", "nodes", "peak_bytes"]
    pairs = repeats.fold(runs[kept], times)
    pairs["row"], pairs["column"] = repeats.row[repeats.typical], repeats.column[repeats.typical]
    pairs["fastest"] = repeats.reduce(np.fmin, times, only_solved=True)
    pairs["gap"] = np.where(repeats.wrong, np.nan, repeats.median(final_gaps(runs)))
    first_repeats = repeats.reduce(np.fmin, np.arange(len(runs))).astype(int)
    pairs["estimated_nodes"] = runs.estimated_nodes.to_numpy()[first_repeats]
    strategies = list(runs.strategy.unique())
    layout = _Layout(runs, repeats, pairs, (len(instances), len(strategies)))
    time = layout.costs(time_measure(options), times)
    nodes = layout.costs(nodes_measure(options), runs.node_count)
    return Outcomes(
        pairs,
        instances.rename(columns={"tileable": "answer"}),
        strategies,
        attempted=layout.matrix(pairs.repeats, 0) > 0,
        supported=layout.matrix(pairs.outcome != "unsupported", 0) > 0,
        wrong=layout.matrix(pairs.outcome == "wrong", 0) > 0,
        gap=layout.matrix(pairs.gap),
        peak_bytes=layout.matrix(pairs.peak_bytes),
        time=time,
        nodes=nodes,
        cost={"time": time, "nodes": nodes}.get(measure.key) or layout.costs(measure, costs),
    )


@dataclass
class _Layout:
    runs: pd.DataFrame
    repeats: Repeats
    pairs: pd.DataFrame
    shape: tuple[int, int]

    def matrix(self, values: pd.Series | Floats, absent: float = np.nan) -> Floats:
        result = np.full(self.shape, absent, dtype=float)
        result[self.pairs.row, self.pairs.column] = values
        return result

    def costs(self, measure: Measure, each_run: pd.Series) -> Costs:
        """Where no limit was set in this measure, the strategy's own dearest run in the family stands in."""
        pairs, repeats = self.pairs, self.repeats
        value = repeats.median_cost(each_run)
        stopped_at = each_run.to_numpy()[repeats.typical]
        spent = np.where(np.isinf(value), np.where(pairs.outcome.isin(_NO_SEARCH), np.nan, stopped_at), value)
        own = pd.DataFrame({"spent": spent, "solve": np.where(np.isinf(value), np.nan, value)})
        dearest = own.groupby([pairs.family, pairs.column]).transform("max")
        column = _LIMIT_COLUMNS.get(measure.key)
        limit = repeats.reduce(np.fmax, self.runs[column]) if column else np.full(len(pairs), np.nan)
        charged = np.where(np.isnan(limit), dearest.spent, np.fmax(limit, dearest.solve))
        return Costs(measure, self.matrix(value, np.inf), *map(self.matrix, (spent, charged, limit)))
