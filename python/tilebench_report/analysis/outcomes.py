"""Repeats folded into one outcome for each instance and strategy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, unknown
from ..options import Options
from ..problems import OPTIMISED
from ..reading.folder import PARAMETER, SHAPE, SIZES
from ..reading.results import Results
from .groups import Group
from .limits import time_limits
from .measure import Measure, measured, nodes_measure, run_times, time_measure
from .repeats import Repeats
from .stats import Flags, Floats

_NO_SEARCH = ["wrong", "crashed", "skipped", "unsupported"]


def relative_gap(lower: pd.Series, upper: pd.Series) -> pd.Series:
    """(upper - lower) / upper, from columns of digits; 1 while either is missing."""
    low, high = (pd.to_numeric(bound, errors="coerce").astype(float) for bound in (lower, upper))
    return ((high - low) / high.where(high > 0, 1)).clip(0, 1).fillna(1)


def final_gaps(runs: pd.DataFrame) -> pd.Series:
    """NaN for a run that was not made, and for a problem whose bounds do not close in."""
    measured = runs.problem.isin(OPTIMISED) & ~runs.status.isin(["skipped", "unsupported"])
    stopped = runs[measured & (runs.status != "solved")]
    return relative_gap(stopped.lower, stopped.upper).reindex(runs.index, fill_value=0).where(measured)


@dataclass
class Costs:
    """By one measure. Nothing in a strategy's column depends on another's.

    Repeats of one search differ by noise, which their median removes. Runs that differ by seed are all real,
    and the dear ones must not drop out of a total: their `mean`, `par2` and `charged` are over all runs.
    """

    measure: Measure
    value: Floats  # the median of the repeats: inf unless solved, NaN if solved but not measured
    spent: Floats  # the same, but for a stopped run what it had used
    mean: Floats  # what a run uses, stopped or not
    par2: Floats  # the same, with twice the limit for an unsolved one
    charged: Floats  # for the shifted geometric mean, with the limit for an unsolved one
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
    seeded: Flags  # there are several runs, which vary by seed
    share: Floats  # of the runs that are solved, if seeded; otherwise 1 or 0
    samples: (
        pd.DataFrame
    )  # row, column, seed, status, cost, nodes: of all runs on an instance where some are seeded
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

    @cached_property
    def draws(self) -> dict[tuple[int, int], tuple[Flags, Floats]]:
        """By row and column: whether each sample is solved, and its cost, in order of seed."""
        runs = self.samples.sort_values("seed", kind="stable")
        is_repeated = runs.duplicated(["row", "column", "seed"]) & self.seeded[runs.row, runs.column]
        runs = runs[~is_repeated]
        solved, costs = (runs.status == "solved").to_numpy(), runs.cost.to_numpy()
        return {key: (solved[at], costs[at]) for key, at in runs.groupby(["row", "column"]).indices.items()}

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
    clock = time_measure(results.runs, options)
    times = run_times(runs, clock.clock)
    repeats = Repeats(runs, times)
    described = ["instance", "family", "problem", "instance_hash", *SHAPE, *SIZES]
    described += [name for name in runs.columns if name.startswith(PARAMETER)]
    instances = runs[[*described, "tileable"]].drop_duplicates("instance").reset_index(drop=True)
    kept = ["instance", "strategy", "family", "problem", "answer", "lower", "upper", "nodes", "peak_bytes"]
    pairs = repeats.fold(runs[kept], times)
    pairs["row"], pairs["column"] = repeats.row[repeats.typical], repeats.column[repeats.typical]
    pairs["fastest"] = repeats.reduce(np.fmin, times, only_solved=True)
    pairs["gap"] = np.where(repeats.wrong, np.nan, repeats.median(final_gaps(runs)))
    first_repeats = repeats.reduce(np.fmin, np.arange(len(runs))).astype(int)
    pairs["estimated_nodes"] = runs.estimated_nodes.to_numpy()[first_repeats]
    pairs["seeded"] = runs.seeded.to_numpy()[repeats.typical] & (repeats.count > 1) & ~repeats.wrong
    pairs["share"] = np.where(pairs.seeded, pairs.solved_repeats / pairs.repeats, pairs.outcome == "solved")
    middle = repeats.median_cost(runs.node_count)
    has_middle = pairs.seeded & np.isfinite(middle)
    pairs.loc[has_middle, "nodes"] = [f"{count:.0f}" for count in middle[has_middle]]
    strategies = list(runs.strategy.unique())
    layout = _Layout(runs, repeats, pairs, (len(instances), len(strategies)))
    time = layout.costs(clock, times, time_limits(runs, clock.clock))
    nodes = layout.costs(nodes_measure(options), runs.node_count, runs.node_limit)
    return Outcomes(
        pairs,
        instances.rename(columns={"tileable": "answer"}),
        strategies,
        attempted=layout.matrix(pairs.repeats, 0) > 0,
        supported=layout.matrix(pairs.outcome != "unsupported", 0) > 0,
        wrong=layout.matrix(pairs.outcome == "wrong", 0) > 0,
        seeded=layout.matrix(pairs.seeded, 0) > 0,
        share=layout.matrix(pairs.share, 0),
        samples=layout.samples(costs),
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

    def samples(self, costs: pd.Series) -> pd.DataFrame:
        runs, repeats = self.runs, self.repeats
        cells = {"row": repeats.row, "column": repeats.column, "seed": runs.seed, "status": runs.status}
        every = pd.DataFrame(cells | {"cost": costs, "nodes": runs.node_count}, copy=False)
        has_seeded = self.pairs.row.isin(self.pairs.row[self.pairs.seeded])
        return every[repeats.of_each_run(has_seeded) == 1]

    def costs(self, measure: Measure, each_run: pd.Series, limits: pd.Series | None = None) -> Costs:
        """Where no limit was set in this measure, the strategy's own dearest run in the family stands in."""
        pairs, repeats = self.pairs, self.repeats
        value = repeats.median_cost(each_run)
        searched = each_run.where(~self.runs.status.isin(_NO_SEARCH)) if pairs.seeded.any() else each_run
        stopped_at = each_run.to_numpy()[repeats.typical]
        spent = np.where(np.isinf(value), np.where(pairs.outcome.isin(_NO_SEARCH), np.nan, stopped_at), value)
        own = pd.DataFrame({"spent": spent, "solve": np.where(np.isinf(value), np.nan, value)})
        own.loc[pairs.seeded, "spent"] = repeats.reduce(np.fmax, searched)[pairs.seeded]
        own.loc[pairs.seeded, "solve"] = repeats.reduce(np.fmax, each_run, only_solved=True)[pairs.seeded]
        dearest = own.groupby([pairs.family, pairs.column]).transform("max")
        stated = np.full(len(pairs), np.nan) if limits is None else repeats.reduce(np.fmax, limits)
        limit = np.where(np.isnan(stated), dearest.spent, np.fmax(stated, dearest.solve))
        means = [spent, *(np.where(np.isinf(value), times * limit, value) for times in (2, 1))]
        if pairs.seeded.any():
            means = list(np.where(pairs.seeded, self._over_seeds(measure, searched, limit), means))
        mean, par2, charged = map(self.matrix, means)
        value, spent = self.matrix(value, np.inf), self.matrix(spent)
        return Costs(measure, value, spent, mean, par2, charged, self.matrix(limit), self.matrix(stated))

    def _over_seeds(self, measure: Measure, used: pd.Series, limit: Floats) -> list[Floats]:
        """A pair's `mean`, `par2` and `charged`. A run that does not say what it used counts as the limit."""
        repeats, solved = self.repeats, self.runs.status == "solved"
        limits = repeats.of_each_run(limit)
        with np.errstate(divide="ignore"):
            logs = np.log(np.where(solved, used, limits) + measure.shift)
        return [
            repeats.mean(np.where(solved | used.notna(), used, limits)),
            repeats.mean(np.where(solved, used, 2 * limits)),
            np.maximum(np.exp(repeats.mean(logs)) - measure.shift, 0),
        ]
