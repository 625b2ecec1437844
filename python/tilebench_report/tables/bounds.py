"""The tables of runs that were stopped: how close their bounds came, and how soon."""

import numpy as np
import pandas as pd

from .. import text
from ..analysis.anytime import progress
from ..analysis.groups import Group
from ..analysis.outcomes import relative_gap
from ..analysis.standings import sound_contestants
from ..analysis.stats import block
from ..analysis.study import Study
from .columns import STRATEGY, group_column, kind_of
from .details import rows_of
from .model import Column, Kind, Row, Table, without_empty

_GAP = "A gap is (upper − lower) / upper: 0 when solved, and 100% without both bounds."


def _gap_rows(study: Study, group: Group) -> list[Row]:
    outcomes = study.outcomes
    columns = sound_contestants(outcomes, group.rows)
    gaps, solved = outcomes.gap[block(group.rows, columns)], outcomes.solved[block(group.rows, columns)]
    known = np.isfinite(gaps)
    is_open = (known & ~solved).any(axis=1)
    least = np.fmin.reduce(gaps, axis=1, initial=np.inf)
    return [
        {
            study.group_key: group.name,
            "strategy": outcomes.strategies[column],
            "instances": known[:, at].sum(),
            "stopped": (known & ~solved)[:, at].sum(),
            "mean_gap": np.nanmean(gaps[:, at]),
            "worst_gap": np.nanmax(gaps[:, at]),
            "open": is_open.sum(),
            "closest": (is_open & (gaps[:, at] == least)).sum(),
        }
        for at, column in enumerate(columns)
        if is_open.any() and known[:, at].any()
    ]


def gaps_table(study: Study) -> Table:
    rows = [row for standings in study.standings for row in _gap_rows(study, standings.group)]
    shown = [
        group_column(study),
        STRATEGY,
        Column("instances", "Instances", Kind.COUNT),
        Column("stopped", "Unsolved", Kind.COUNT),
        Column("mean_gap", "Arithmetic mean gap", Kind.SHARE),
        Column("worst_gap", "Worst gap", Kind.SHARE),
        Column("open", "Open", Kind.COUNT),
        Column("closest", "Closest on", Kind.COUNT),
    ]
    notes = [
        f"{_GAP} An instance's gap is the median of its repeats.",
        "Open: the instances that some strategy left unsolved.",
        "Closest on: how often no other gap is smaller.",
    ]
    return Table("gaps", "Gaps between the bounds", shown, rows, notes, grouped=True, keys=2)


def _best(runs: pd.DataFrame, bound: str) -> pd.DataFrame:
    """By instance, the tightest bound and who reached it. Digits compare by length first."""
    known = runs[runs[bound] != ""].drop_duplicates(["instance", "strategy", bound])
    ordered = known.assign(length=known[bound].map(len)).sort_values(["length", bound])
    tightest = ordered.drop_duplicates("instance", keep="last" if bound == "lower" else "first")
    reached = known.merge(tightest[["instance", bound]])
    names: dict[str, list[str]] = {}
    for instance, strategy in zip(reached.instance, reached.strategy, strict=True):
        names.setdefault(instance, []).append(strategy)
    best = tightest.set_index("instance")[[bound]]
    return best.assign(**{f"{bound}_by": [text.listing(names[instance], 3) for instance in best.index]})


def bounds_table(study: Study) -> Table:
    outcomes, runs = study.outcomes, study.results.runs
    sound = [name for name, is_sound in zip(outcomes.strategies, outcomes.sound, strict=True) if is_sound]
    runs = runs[runs.strategy.isin(sound)]
    runs = runs[~runs.instance.isin(runs.instance[runs.status == "solved"].unique())]
    best = runs[(runs.lower != "") | (runs.upper != "")].drop_duplicates("instance").set_index("instance")
    best = best[[]].join(_best(runs, "lower")).join(_best(runs, "upper")).fillna("")
    measured = outcomes.instances.instance[np.isfinite(outcomes.gap).any(axis=1)]
    best["gap"] = relative_gap(best.lower, best.upper).where(best.index.isin(measured))
    columns = [
        Column("instance", "Instance", Kind.NAME),
        Column("lower", "Best lower", Kind.DIGITS),
        Column("lower_by", "Reached by", Kind.NAME),
        Column("upper", "Best upper", Kind.DIGITS),
        Column("upper_by", "Reached by", Kind.NAME),
        Column("gap", "Gap", Kind.SHARE),
    ]
    rows = rows_of(best.rename_axis("instance").reset_index(), (column.key for column in columns))
    notes = ["The instances that no run solved, with the tightest bounds of any repeat.", _GAP]
    columns = without_empty(columns, rows, "upper", "upper_by", "gap")
    return Table("bounds", "Best bounds on unsolved instances", columns, rows, notes, keys=1)


def integrals_table(study: Study) -> Table:
    outcomes, costs = study.outcomes, progress(study.outcomes)
    key = f"integral_{costs.measure.unit}"
    rows: list[Row] = []
    for group in (standings.group for standings in study.standings) if len(study.timelines) else ():
        for column in sound_contestants(outcomes, group.rows):
            followed = group.rows[np.isfinite(study.integrals[group.rows, column])]
            if len(followed):
                integrals, limit = study.integrals[followed, column], costs.limit[followed, column].sum()
                named = {study.group_key: group.name, "strategy": outcomes.strategies[column]}
                share = integrals.sum() / limit if limit else None
                rows.append(
                    {**named, "instances": len(followed), key: integrals.mean(), "integral_share": share}
                )
    shown = [
        group_column(study),
        STRATEGY,
        Column("instances", "Instances", Kind.COUNT),
        Column(key, "Arithmetic mean integral", kind_of(costs.measure)),
        Column("integral_share", "Share of the limit", Kind.SHARE),
    ]
    notes = [
        f"The gap summed over {costs.measure.word} up to the limit, as the median of the repeats.",
        "Less is better.",
        f"{_GAP} A solver that reports no progress has a gap of 100% until it ends.",
    ]
    return Table("integrals", "Primal-dual integral", shown, rows, notes, grouped=True, keys=2)
