"""The tables of how the cost moves with size, or with a generator's parameter."""

from collections.abc import Callable
from dataclasses import replace

from .. import text
from ..analysis.growth import Fit, Growth, Trend
from ..analysis.study import Study
from .columns import SOLVED, STRATEGY, kind_of, title_of
from .model import Column, Kind, Row, Table

_FAMILY = Column("family", "Family", Kind.NAME)


def _fit_cells(key: str, fit: Fit) -> Row:
    row: Row = {f"{key}_base": fit.base, f"{key}_r2": round(fit.exponential.r_squared, 3) + 0.0}
    if fit.law:
        row[f"{key}_law"], row[f"{key}_law_r2"] = fit.formula, round(fit.law.r_squared, 3)
    if fit.power:
        row[f"{key}_degree"] = round(fit.power.slope, 3) + 0.0
        row[f"{key}_degree_r2"] = round(fit.power.r_squared, 3) + 0.0
    return row


def _show_law(key: str) -> Callable[[Row], str]:
    law = f"{key}_law"
    return lambda row: f"{row[law]} ({row[f'{law}_r2']:.2f})" if row.get(law) else text.DASH


def _law_row(study: Study, growth: Growth, trend: Trend) -> Row:
    sizes = next(iter(trend.fits.values())).sizes
    row: Row = {
        "family": growth.axis.family,
        "strategy": study.outcomes.strategies[trend.column],
        "size": growth.axis.name,
        "sizes": len(sizes),
        "smallest": sizes[0],
        "largest": sizes[-1],
        "instances": trend.instances[2 * trend.solved > trend.instances].sum(),
    }
    for key, fit in trend.fits.items():
        row |= _fit_cells(key, fit)
    return row


def growth_table(study: Study) -> Table:
    rows = [_law_row(study, each, trend) for each in study.growth for trend in each.trends if trend.fits]
    columns = [
        _FAMILY,
        STRATEGY,
        Column("size", kind=Kind.NAME),
        Column("smallest", "n", Kind.NUMBER, lambda row: f"{row['smallest']:.9g} to {row['largest']:.9g}"),
        Column("largest"),
        Column("sizes", "Sizes", Kind.COUNT),
    ]
    for measure in study.outcomes.measures:
        key = measure.key
        columns.append(
            Column(f"{key}_law", f"{title_of(measure)} grows as (R²)", Kind.PHRASE, _show_law(key))
        )
        columns += [Column(f"{key}_{part}") for part in ("law_r2", "base", "r2", "degree", "degree_r2")]
    columns.append(Column("instances", "Instances", Kind.COUNT))
    notes = [
        f"n is {study.growth[0].axis.name if study.growth else 'the size'}.",
        "Least-squares fits to the logarithm of the median at each size where most instances were solved.",
        "The law is an exponential, unless a low power fits much better, and none with R² under 0.7. "
        "The CSV has both fits. No law holds beyond the sizes measured.",
    ]
    return Table("growth", "Growth with size", columns, rows, notes, grouped=True, keys=2)


def _median_rows(study: Study, growth: Growth, trend: Trend) -> list[Row]:
    axis = growth.axis
    units = {measure.key: measure.unit for measure in study.outcomes.measures}
    return [
        {
            "family": axis.family,
            "strategy": study.outcomes.strategies[trend.column],
            "parameter": axis.name,
            "value": axis.values[place],
            "solved": trend.solved[at],
            "attempted": trend.instances[at],
            **{f"median_{units[key]}": medians[at] for key, medians in trend.medians.items()},
            **{answer: counts[place] for answer, counts in axis.answers.items()},
        }
        for at, place in enumerate(trend.places)
    ]


def _show_median(column: Column, show: Callable[[float], str]) -> Callable[[Row], str]:
    def shown(row: Row) -> str:
        if 2 * row["solved"] <= row["attempted"]:
            return "unsolved"
        return show(row[column.key]) if column.key in row else text.DASH

    return shown


def medians_table(study: Study) -> Table:
    curves = {(each.axis.family, each.axis.name): each for each in study.transitions + study.growth}
    by_family = sorted(curves.values(), key=lambda each: int(each.axis.rows[0]))
    rows = [row for each in by_family for trend in each.trends for row in _median_rows(study, each, trend)]
    columns = [
        _FAMILY,
        STRATEGY,
        Column("parameter", "Parameter", Kind.NAME),
        Column("value", "Value", Kind.NUMBER, lambda row: f"{row['value']:.9g}"),
        SOLVED,
        Column("attempted", kind=Kind.COUNT),
    ]
    for measure in study.outcomes.measures:
        column = Column(f"median_{measure.unit}", f"Median {measure.word}", kind_of(measure))
        columns.append(replace(column, show=_show_median(column, measure.show)))
    answers = {"yes": "Can be tiled", "no": "Cannot", "unknown": "Undecided"}
    columns += [Column(key, title, Kind.COUNT) for key, title in answers.items()]
    if not any(row["no"] or row["unknown"] for row in rows) and not study.transitions:
        columns = [replace(each, title="") if each.key in answers else each for each in columns]
    notes = ["The points of the plots. A median is over all instances, and is unsolved if half of them are."]
    return Table("medians", "Medians along each parameter", columns, rows, notes, grouped=True, keys=4)
