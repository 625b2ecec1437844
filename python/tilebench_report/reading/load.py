"""runs.csv as a data frame with the file's own columns, for analyses that no report makes."""

import os
from pathlib import Path
from warnings import warn

import pandas as pd

from ..text import exact
from .folder import EXACT, PARAMETER, ROUNDED, SIZES, TIMES, find_runs, read_manifest, read_runs

_OF_ANY_LENGTH = ("answer", "lower", "upper")


def load_runs(given: str | os.PathLike[str]) -> pd.DataFrame:
    """A row for each run of a result folder or CSV file. Raises InputError on what a report would refuse.

    Answers and bounds are Python's own integers, or None. Counters and sizes are Int64 with <NA>, and times
    are floats. A generator's parameters are numbers where all of them are, and the rest is text.
    """
    path = find_runs(Path(given))
    warnings: list[str] = []
    runs = read_runs(path, TIMES, lambda _: True, warnings)
    if read_manifest(path, warnings).get("complete") is False:
        warnings.append("The suite did not finish; run it again to resume.")
    for warning in warnings:
        warn(warning, stacklevel=2)
    return pd.DataFrame({name: _typed(name, runs[name]) for name in runs})


def _typed(name: str, cells: pd.Series) -> pd.Series:
    if name in EXACT + ROUNDED + SIZES:
        return _integers(cells.tolist(), name in _OF_ANY_LENGTH)
    return _parameter(cells) if name.startswith(PARAMETER) else cells


def _integers(cells: list[str], of_any_length: bool) -> pd.Series:
    numbers = [exact(cell) if cell else None for cell in cells]
    fits = not of_any_length and all(number < 2**63 for number in filter(None, numbers))
    return pd.Series(numbers, dtype="Int64" if fits else object)


def _parameter(cells: pd.Series) -> pd.Series:
    given = cells[cells != ""]
    if given.str.fullmatch("[0-9]+").all():
        return _integers(cells.tolist(), of_any_length=False)
    return pd.to_numeric(cells) if pd.to_numeric(given, errors="coerce").notna().all() else cells
