"""What a comparison can find."""

from dataclasses import dataclass
from enum import Enum


class Topic(Enum):
    """In the order shown. Those before NODES are regressions."""

    ANSWER = "Changed answers"
    WRONG = "Wrong answers"
    CRASH = "New crashes"
    LOST = "Lost solves"
    WORSE_BOUND = "Worse bounds"
    MISSING = "Missing from an unfinished run"
    SLOWER = "Slower"
    MORE_NODES = "More nodes"
    OTHER_NODES = "Different node counts"
    NODES = "Changed node counts"
    FASTER = "Faster"
    GAINED = "Newly solved"
    BETTER_BOUND = "Better bounds"
    MENDED = "No longer wrong"
    BORDERLINE = "No longer solved, but explained by the limit"
    LOOSER_BOUND = "Worse bounds, but explained by the limit or the noise"


REGRESSIONS = list(Topic)[: list(Topic).index(Topic.NODES)]


@dataclass(frozen=True)
class Change:
    topic: Topic
    strategy: str
    where: str
    old: str
    new: str
    detail: str = ""
    seconds: tuple[float, float] | None = None  # the old and new time, unrounded
