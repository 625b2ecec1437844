"""All the tests of a comparison, put together."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .. import text
from ..errors import InputError
from ..reading.folder import Folder
from .bounds import bound_changes
from .changes import REGRESSIONS, Change
from .exact import node_changes, outcome_changes, repeatable_nodes, varying_strategies
from .matching import Match
from .settings import Settings
from .shifts import Shift
from .timing import MOST_GROSS, Timing

# A busy machine shows in the other runs, which then wait at least this share as much longer, in logarithms.
_SHARE_OF_WAITING = 0.1


@dataclass
class Comparison:
    both: pd.DataFrame
    counted: pd.DataFrame
    timing: Timing
    changes: list[Change]
    notes: list[str]

    @property
    def regressions(self) -> list[Change]:
        return [change for change in self.changes if change.topic in REGRESSIONS]


def compare_match(matched: Match, settings: Settings) -> Comparison:
    both, (old, new) = matched.both, matched.folders
    notes = [f"{side}: {warning}" for side, each in (("Old", old), ("New", new)) for warning in each.warnings]
    notes += matched.notes + _different_conditions(old, new)
    wall = Timing(both, "wall", settings.threshold)
    cpu = Timing(both, "cpu", settings.threshold)
    has_cpu = len(cpu.pairs) == len(wall.pairs)
    if settings.clock == "cpu" and not has_cpu:
        raise InputError("some solved runs have no cpu_s; use --time wall")
    timing = cpu if settings.clock != "wall" and has_cpu else wall
    varying = varying_strategies(both)
    counted = repeatable_nodes(both, varying)
    changes = [*outcome_changes(matched, timing.margin(), new.unfinished), *node_changes(counted, settings)]
    changes += bound_changes(both, (old, new), settings, timing.margin())
    if settings.clock != "ignore":
        found = list(timing.changes())
        changes += [timing.describe(shift, direction) for shift, direction in found]
        notes += timing.doubts()
        if settings.clock == "auto" and timing is cpu:
            _add_waiting(wall, cpu, [shift for shift, direction in found if direction > 0], changes, notes)
    if varying:
        notes.append(f"Nodes were not compared where they vary between repeats: {text.listing(varying)}.")
    return Comparison(both, counted, timing, changes, notes)


def _different_conditions(old: Folder, new: Folder) -> list[str]:
    cpu = "cpu_id" if old.fact("machine", "cpu") == new.fact("machine", "cpu") else "cpu"
    facts = {"processor": ("machine", cpu), "number of jobs": ("jobs",), "compiler": ("build", "compiler")}
    return [
        f"The {name} changed, from {old.fact(*keys)} to {new.fact(*keys)}."
        for name, keys in facts.items()
        if old.fact(*keys) and new.fact(*keys) and old.fact(*keys) != new.fact(*keys)
    ]


def _add_waiting(
    wall: Timing, cpu: Timing, slower: list[Shift], changes: list[Change], notes: list[str]
) -> None:
    """Slower by the wall clock alone: a strategy waits or has lost its threads, or the machine was busy."""
    told = {shift.place for shift in slower}
    waiting = []
    for shift, direction in wall.changes():
        if direction < 0 or told & shift.enclosing_places:
            continue
        inside = wall.holds(shift)
        excess = shift.size - cpu.pairs.moved[inside].mean()
        if excess <= wall.threshold:
            continue
        if inside.all():  # there is no other run to tell
            is_own = excess > math.log(MOST_GROSS)
        else:
            is_own = math.log(_waited(wall, cpu, ~inside)) < _SHARE_OF_WAITING * excess
        if is_own:
            changes.append(wall.describe(shift, 1))
        else:
            waiting.append(shift.strategy)
    if names := text.listing(list(dict.fromkeys(waiting))):
        notes.append(
            f"Slower in wall time without the CPU time to match: {names}. "
            "Was the machine busy? --time wall makes this a regression."
        )


def _waited(wall: Timing, cpu: Timing, chosen: pd.Series) -> float:
    """The factor by which wall time over CPU time has grown, in these pairs together."""
    old, new = (
        np.exp(wall.pairs[side][chosen]).sum() / np.exp(cpu.pairs[side][chosen]).sum()
        for side in ("old", "new")
    )
    return float(new / old)
