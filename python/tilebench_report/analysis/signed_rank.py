"""Wilcoxon's signed-rank test, and the estimate and interval of Hodges and Lehmann that go with it.

All three come from the Walsh averages, the means of every two differences. The test's statistic counts those
on the wrong side of zero, and the estimate is their median. So the interval excludes zero exactly when the
test rejects it.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from scipy import optimize, special, stats

from .stats import Floats, Indices

LEVEL = 0.05
# With fewer differences, even all of one sign are likelier than LEVEL.
FEWEST = 6
_MOST_TO_LIST = 200
_PRECISION = 1e-9


@dataclass(frozen=True)
class Location:
    median: float
    low: float | None = None  # the ends of the interval, if there are differences enough
    high: float | None = None


def sides(ordered: Floats) -> tuple[int, int]:
    """How many Walsh averages are not above zero, and how many not below. One at zero speaks for neither."""
    size = len(ordered)
    return _count(ordered, 0, "right"), size * (size + 1) // 2 - _count(ordered, 0, "left")


@cache
def p_value(size: int, against: int) -> float:
    """Two-sided, where the ranks of the rarer sign sum to `against`. Many pairs share these two numbers."""
    ranks = np.arange(size, 0, -1)
    left = min(against, int(ranks.sum()) // 2)
    largest = int(np.searchsorted(ranks.cumsum(), left, "right"))
    left -= int(ranks[:largest].sum())
    negative = (ranks > size - largest) | (ranks == left)
    return float(stats.wilcoxon(np.where(negative, -ranks, ranks), correction=True).pvalue)


def locate(ordered: Floats) -> Location:
    size = len(ordered)
    last = size * (size + 1) // 2 - 1
    tails = [_critical(size), last - _critical(size)] if size >= FEWEST else []
    below, above, *ends = _walsh_averages(ordered, [last // 2, (last + 1) // 2, *tails])
    return Location((below + above) / 2, *ends)


def adjust(p_values: Floats, comparisons: int) -> Floats:
    """Benjamini and Hochberg's adjusted p-values. Any further comparisons count as having found nothing."""
    order = np.argsort(p_values)
    scaled = p_values[order] * comparisons / np.arange(1, len(order) + 1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum.accumulate(np.minimum(scaled, 1)[::-1])[::-1]
    return adjusted


@cache
def _critical(size: int) -> int:
    """The largest statistic that the test rejects. The normal approximation is within a few of it."""
    deviation = math.sqrt(size * (size + 1) * (2 * size + 1) / 24)
    against = int(size * (size + 1) / 4 + special.ndtri(LEVEL / 2) * deviation) + 3
    while p_value(size, against) > LEVEL:
        against -= 1
    return against


def _count(ordered: Floats, bound: float, side: Literal["left", "right"]) -> int:
    """The Walsh averages below the bound; on the right side, also those at it."""
    both_ways = ordered.searchsorted(2 * bound - ordered[::-1], side).sum()
    return int(both_ways + ordered.searchsorted(bound, side)) // 2


@lru_cache(maxsize=64)
def _every_two(size: int) -> tuple[Indices, Indices]:
    first, second = np.triu_indices(size)
    return first, second


def _walsh_averages(ordered: Floats, places: list[int]) -> list[float]:
    """Those at these places in rising order."""
    if len(ordered) > _MOST_TO_LIST:
        return [_search(ordered, place) for place in places]
    first, second = _every_two(len(ordered))
    sums = ordered[first] + ordered[second]
    sums.partition(places)
    return [float(sums[place]) / 2 for place in places]


def _search(ordered: Floats, place: int) -> float:
    """There are too many to list, so this finds the value up to which there are so many."""

    def excess(bound: float) -> float:
        return _count(ordered, bound, "right") - place - 0.5

    near = optimize.brentq(excess, ordered[0] - 1, ordered[-1] + 1, xtol=_PRECISION, maxiter=500)
    partners = ordered.searchsorted(2 * (near + 2 * _PRECISION) - ordered, "right") - 1
    return float((ordered + ordered[partners])[partners >= 0].max() / 2)
