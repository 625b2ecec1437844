"""The table of where each strategy lags furthest behind the best of the others."""

import numpy as np

from .. import text
from ..analysis import stats
from ..analysis.standings import Standings, sound_contestants
from ..analysis.study import Study
from .columns import STRATEGY, group_column, kind_of, title_of
from .model import Column, Kind, Row, Table


def _worst_row(study: Study, standings: Standings, column: int, rivals: list[int]) -> Row | None:
    """None if no rival solved an instance that the strategy searched."""
    outcomes, rows = study.outcomes, standings.group.rows
    cost, measure = outcomes.cost, outcomes.cost.measure
    rival_costs = np.where(cost.solved, cost.value, np.inf)[stats.block(rows, rivals)]
    best, own = rival_costs.min(axis=1), cost.spent[rows, column]
    is_compared = np.isfinite(best) & np.isfinite(own)
    if not is_compared.any():
        return None
    own_shifted, best_shifted = (np.maximum(each + measure.shift, measure.floor) for each in (own, best))
    ratios = np.where(is_compared, own_shifted / best_shifted, -np.inf)
    worst = int(ratios.argmax())
    return {
        study.group_key: standings.group.name,
        "strategy": outcomes.strategies[column],
        "instances": int(is_compared.sum()),
        "unsolved": int((is_compared & ~cost.solved[rows, column]).sum()),
        "ratio" if cost.solved[rows[worst], column] else "ratio_at_least": float(ratios[worst]),
        "instance": outcomes.instances.instance.iloc[rows[worst]],
        f"cost_{measure.unit}": float(own[worst]),
        "rival": outcomes.strategies[rivals[int(rival_costs[worst].argmin())]],
        f"rival_cost_{measure.unit}": float(best[worst]),
    }


def _rows(study: Study, standings: Standings) -> list[Row]:
    sound = sound_contestants(study.outcomes, standings.group.rows)
    if len(sound) < 2:
        return []
    rows = (_worst_row(study, standings, one, [other for other in sound if other != one]) for one in sound)
    return [row for row in rows if row]


def _show_ratio(row: Row) -> str:
    return text.factor(row["ratio"]) if "ratio" in row else f"≥ {text.factor(row['ratio_at_least'])}"


def worst_table(study: Study) -> Table:
    measure = study.outcomes.cost.measure
    columns = [
        group_column(study),
        STRATEGY,
        Column("instances", "Instances", Kind.COUNT),
        Column("unsolved", "Unsolved", Kind.COUNT),
        Column("ratio", "Worst ratio", Kind.NUMBER, _show_ratio),
        Column("ratio_at_least"),
        Column("instance", "On", Kind.NAME),
        Column(f"cost_{measure.unit}", title_of(measure), kind_of(measure)),
        Column("rival", "Best other", Kind.NAME),
        Column(f"rival_cost_{measure.unit}", f"Its {measure.word}", kind_of(measure)),
    ]
    notes = [
        "Instances are those that another strategy solved.",
        f"The ratio is of {measure.noun}, to the best other strategy's on the same instance, after adding "
        f"{measure.show(measure.shift)} to both. After ≥, the strategy was stopped.",
    ]
    scopes = study.standings + [study.overall] * (len(study.standings) > 1)
    rows = [row for standings in scopes for row in _rows(study, standings)]
    return Table("worst", "Worst cases", columns, rows, notes, grouped=True, keys=2)
