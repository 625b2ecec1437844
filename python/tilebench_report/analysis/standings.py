"""How each strategy did on one group of instances."""

from dataclasses import dataclass, field

import numpy as np

from . import stats
from .groups import Group
from .outcomes import Costs, Outcomes
from .paired import Contest, Effect, Referee, differences, estimate
from .stats import Floats, Indices

VIRTUAL_BEST = "virtual best"


@dataclass(slots=True)
class Standing:
    """Only the rank and the speed-up depend on other strategies."""

    name: str
    column: int | None  # None for the virtual best
    attempted: int
    solved: int
    par2: float | None
    par2_is_bound: bool  # something is unsolved, and no limit says what to charge for it
    means: dict[str, float | None] = field(default_factory=dict)  # by the keys of the measures shown
    total_nodes: float | None = None
    node_rate: float | None = None
    peak_bytes: float | None = None
    speedup: Effect | None = None
    wrong: int = 0
    sound: bool = True
    rank: int | None = None


@dataclass
class Standings:
    group: Group
    entries: list[Standing]
    virtual_best: Standing | None
    baseline: int | None
    shared: int  # instances on which every strategy has run
    contest: Contest | None  # none if no strategy is sound

    def entry(self, column: int) -> Standing:
        return next(entry for entry in self.entries if entry.column == column)


def contestants(outcomes: Outcomes, rows: Indices) -> list[int]:
    return [int(column) for column in np.flatnonzero(outcomes.supported[rows].any(axis=0))]


def sound_contestants(outcomes: Outcomes, rows: Indices) -> list[int]:
    return [column for column in contestants(outcomes, rows) if outcomes.sound[column]]


def default_baseline(outcomes: Outcomes, columns: list[int]) -> int | None:
    """`plain`, or the ablation with no rules, or else the first. Never a strategy that is wrong."""

    def preference(column: int) -> tuple[bool, bool]:
        name = outcomes.strategies[column]
        return name != "plain", not name.endswith("/none")

    sound = [column for column in columns if outcomes.sound[column]]
    return min(sound, key=preference) if sound else None


def stand(referee: Referee, group: Group, columns: list[int], chosen_baseline: str | None) -> Standings:
    outcomes = referee.outcomes
    if chosen_baseline is None:
        baseline = default_baseline(outcomes, columns)
    else:
        baseline = next((c for c in columns if outcomes.strategies[c] == chosen_baseline), None)
    entries = [standing(outcomes, group.rows, column) for column in columns]
    for column, entry in zip(columns, entries, strict=True):
        if entry.sound and baseline is not None and column != baseline:
            entry.speedup = referee.compare(group, column, baseline).effect
    shared = group.rows[outcomes.attempted[stats.block(group.rows, columns)].all(axis=1)]
    _rank(outcomes.cost, shared, [entry for entry in entries if entry.sound])
    sound = [column for column in columns if outcomes.sound[column]]
    best = _virtual_best(outcomes, group.rows, sound, baseline) if len(sound) > 1 else None
    return Standings(group, entries, best, baseline, len(shared), referee.contest(group, columns))


def standing(outcomes: Outcomes, rows: Indices, column: int) -> Standing:
    rows = rows[outcomes.attempted[rows, column]]
    entry = _score(outcomes, outcomes.strategies[column], rows, column)
    entry.column = column
    entry.wrong = int(outcomes.wrong[rows, column].sum())
    entry.sound = bool(outcomes.sound[column])
    nodes, time = outcomes.nodes.spent[rows, column], outcomes.time.spent[rows, column]
    if (counted := np.isfinite(nodes)).any():
        entry.total_nodes = float(nodes[counted].sum())
        if (spent := np.nansum(time[counted])) >= stats.SHORTEST_TIME_S:
            entry.node_rate = entry.total_nodes / float(spent)
    entry.peak_bytes = _known(np.fmax.reduce(outcomes.peak_bytes[rows, column], initial=np.nan))
    return entry


def _known(value: float) -> float | None:
    return float(value) if value == value else None


def _charged(costs: Costs, rows: Indices, columns: int | Indices, limits: int) -> Floats:
    """With so many times the limit for an unsolved instance."""
    value = costs.value[rows, columns]
    return np.where(np.isinf(value), limits * costs.limit[rows, columns], value)


def _score(outcomes: Outcomes, name: str, rows: Indices, columns: int | Indices) -> Standing:
    solved = outcomes.solved[rows, columns]
    par2 = _known(_charged(outcomes.cost, rows, columns, 2).mean()) if len(rows) else None
    is_bound = bool((~solved & outcomes.cost.limit_assumed[rows, columns]).any())
    entry = Standing(name, None, len(rows), int(solved.sum()), par2, is_bound)
    for costs in outcomes.shown if entry.solved else ():
        charged = _charged(costs, rows, columns, 1)
        entry.means[costs.measure.key] = stats.shifted_geometric_mean(charged, costs.measure.shift)
    return entry


def _rank(costs: Costs, shared: Indices, entries: list[Standing]) -> None:
    """Most instances solved, then least PAR-2, on those that all have run. Equals share a rank."""
    scores = [
        (entry, (-solved, _charged(costs, shared, entry.column, 2).sum()))
        for entry in entries
        if entry.column is not None and (solved := int(costs.solved[shared, entry.column].sum()))
    ]
    for entry, score in scores:
        entry.rank = 1 + sum(other < score for _, other in scores)


def _virtual_best(outcomes: Outcomes, rows: Indices, columns: list[int], baseline: int | None) -> Standing:
    cost, everyone = outcomes.cost, stats.block(rows, columns)
    # Where nobody solves an instance, it is charged as for the one with the highest limit.
    order = np.lexsort((-cost.limit[everyone], cost.value[everyone]), axis=1)
    best = np.array(columns)[order[:, 0]]
    entry = _score(outcomes, VIRTUAL_BEST, rows, best)
    if baseline is not None:
        # Its ties count, since it is no rival of the baseline but often the baseline itself.
        told = outcomes.attempted[rows, baseline] & cost.solved[rows, best]
        if told.any():
            entry.speedup = estimate(np.sort(differences(cost, rows[told], best[told], baseline)))
    return entry
