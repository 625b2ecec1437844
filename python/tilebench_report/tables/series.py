"""The tables of sweeps and of history."""

from ..analysis.findings import leaders_of
from ..analysis.phrases import TOO_FEW
from ..analysis.series import Point, Series
from ..analysis.study import Study
from . import columns as shared
from .columns import COUNTED_EFFECT_NOTE, P_VALUES, SOLVED, STRATEGY, TEST_NOTE, VERDICT, group_column
from .model import MARK, Column, Kind, Mark, Row, Table, without_empty


def _cells(study: Study, series: Series, point: Point) -> Row:
    row: Row = {study.group_key: series.group.name, "strategy": series.name}
    row |= shared.standing_cells(study, point.standing)
    row["not_run"] = len(series.group.rows) - point.standing.attempted
    if point.step:
        row |= shared.effect_cells("step", point.step.effect) | shared.verdict_cells(study, point.step)
    if not point.standing.sound:
        row |= {MARK: Mark.WRONG, "strategy": f"{series.name} (WRONG)", "verdict": "WRONG"}
    return row


def _table(study: Study, name: str, title: str, axis: list[Column], rows: list[Row], note: str) -> Table:
    keys = [group_column(study), STRATEGY, *axis]
    columns = [
        *keys,
        VERDICT,
        SOLVED,
        Column("attempted", kind=Kind.COUNT),
        Column("not_run", "Not run", Kind.COUNT),
        *shared.standing_columns(study),
        Column(
            "step", f"{shared.ratio_title(study)} on the row above", Kind.NUMBER, shared.show_effect("step")
        ),
        *shared.effect_ends("step"),
        Column("step_instances", "On", Kind.COUNT),
        *P_VALUES,
    ]
    notes = [note, *shared.standing_notes(study), COUNTED_EFFECT_NOTE, TEST_NOTE]
    return Table(
        name, title, without_empty(columns, rows, "not_run"), rows, notes, grouped=True, keys=len(keys)
    )


def _sweep_verdict(series: Series, column: int) -> str:
    leaders = leaders_of(series.contest) if series.contest else []
    if not leaders:
        return TOO_FEW
    if column not in leaders:
        return "beaten"
    return "best" if len(leaders) == 1 else "may be best"


def sweeps_table(study: Study) -> Table:
    rows = []
    for series in study.of_groups(study.sweeps):
        for point in series.points:
            row = _cells(study, series, point) | {"option": series.axis, "value": point.value}
            if point.standing.sound:
                row["verdict"] = _sweep_verdict(series, point.column)
                row[MARK] = Mark.BEST if row["verdict"] == "best" else Mark.NONE
            rows.append(row)
    axis = [Column("option", "Option", Kind.NAME), Column("value", "Value", Kind.NAME)]
    note = "The best value beats every other in the table of pairs. p is that of the step from the row above."
    return _table(study, "sweeps", "The best value of each option", axis, rows, note)


def history_table(study: Study) -> Table:
    rows, tags = [], study.results.tags
    for series in study.of_groups(study.history):
        points = {point.value: point for point in series.points}
        for tag in tags[tags.index(series.points[0].value) :]:
            absent: Row = {study.group_key: series.group.name, "strategy": series.name, "verdict": "not run"}
            absent |= {"solved": 0, "attempted": 0, "not_run": len(series.group.rows)}
            row = _cells(study, series, points[tag]) if tag in points else absent
            rows.append(row | {"tag": tag})
    note = "Each revision is set against the last sound one that was run, on the instances that both ran."
    return _table(
        study, "history", "From revision to revision", [Column("tag", "Tag", Kind.NAME)], rows, note
    )
