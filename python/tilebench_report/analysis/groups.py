"""Which instances are summed up together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError, unknown
from .stats import Indices

ANSWERS = ("yes", "no", "unknown")


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    rows: Indices


def find_column(instances: pd.DataFrame, name: str, flag: str) -> str:
    """`holes` means `param_holes`. Every board has a height and a width, generated or not."""
    for column in (f"param_{name}", name):
        if column in instances.columns and (instances[column] != "").any():
            return column
    if name == "answer":
        raise InputError(f"{flag} answer: only the instances of tile and count have a yes or a no")
    usable = [key for key in instances.columns if key != "instance_hash" and (instances[key] != "").any()]
    raise unknown(f"{flag} parameter", name, dict.fromkeys(key.removeprefix("param_") for key in usable))


def as_number(value: str) -> float:
    """NaN for what is not a number of a sensible size."""
    try:
        return float(value) if abs(float(value)) < 1e100 else math.nan
    except ValueError:
        return math.nan


def split(instances: pd.DataFrame, columns: Sequence[str]) -> list[Group]:
    """Numbers go in rising order, and names in the order of the suite."""
    members: dict[tuple[str, ...], list[int]] = {}
    for row, key in enumerate(zip(*(instances[column] for column in columns), strict=True)):
        members.setdefault(key, []).append(row)
    places = [
        {value: _place(column, value, seen) for seen, value in enumerate(instances[column].unique())}
        for column in columns
    ]
    ordered = sorted(
        members, key=lambda key: [place[value] for place, value in zip(places, key, strict=True)]
    )
    return [Group(_name(columns, key), np.array(members[key])) for key in ordered]


def _place(column: str, value: str, seen: int) -> tuple[int, float]:
    if column == "answer" and value:
        return 0, ANSWERS.index(value)
    number = math.nan if column in ("family", "instance") else as_number(value)
    return (2, 0) if not value else (1, seen) if math.isnan(number) else (0, number)


def _name(columns: Sequence[str], key: tuple[str, ...]) -> str:
    if len(columns) == 1:
        return key[0] or "(none)"
    return ", ".join(
        value if column in ("family", "problem") else f"{column.removeprefix('param_')}={value}"
        for column, value in zip(columns, key, strict=True)
        if value
    )
