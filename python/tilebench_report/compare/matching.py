"""Pairs each instance and strategy of the old results with its like in the new."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from .. import text
from ..analysis.limits import tighter_limit
from ..analysis.measure import run_times
from ..analysis.repeats import Repeats
from ..analysis.stats import SHORTEST_TIME_S
from ..errors import InputError
from ..reading.folder import PACKED, PARAMETER, SHAPE, SIZES, Folder, read_folder
from ..reading.seeds import pool_seeds
from .draws import number_draws

LIMITS = {"timeout": "tighter_limit", "node_limit": "node_limit", "memory_limit": "memory_limit_bytes"}
_UNUSED = [PARAMETER, *SIZES, *SHAPE, "host", "prunes", "memo_hits", "estimated_nodes"]
_UNUSED += ["rules", "depths", "counters", *PACKED]
KEY = ["instance", "strategy", "draw"]
_OF_THE_TYPICAL_RUN = ["family", "instance_hash", "answer", "lower", "upper", "nodes", "node_count", "note"]
_OF_THE_TYPICAL_RUN += ["cpu_s", "peak_bytes", "time_limit_s", "cpu_limit_s", *LIMITS.values()]
_OF_THE_TYPICAL_RUN += ["problem", "run_key", "seed", "may_ignore_seed"]


@dataclass
class Match:
    """In `both`, the columns end in _old and _new. Of its runs, a folder keeps those that a limit stopped."""

    folders: tuple[Folder, Folder]
    both: pd.DataFrame
    only_old: pd.DataFrame
    only_new: pd.DataFrame
    notes: list[str]


def read_side(path: Path) -> Folder:
    folder = pool_seeds(read_folder(path, _UNUSED))
    folder.runs["tighter_limit"] = tighter_limit(folder.runs)
    return folder


def match(old: Folder, new: Folder) -> Match:
    number_draws(old.runs, new.runs)
    sides = []
    for folder in (old, new):
        sides.append(_per_pair(folder))
        folder.runs = folder.runs[folder.runs.status.isin(LIMITS)]
    sides[1]["instance"] = _old_names(*sides)
    places = sides[0][KEY].reset_index().merge(sides[1][KEY].reset_index(), on=KEY, suffixes=("_old", "_new"))
    only_old, only_new = sides[0].drop(places.index_old), sides[1].drop(places.index_new)
    both = _side_by_side(places, sides)
    hashes = both.instance_hash_old.to_numpy(), both.instance_hash_new.to_numpy()
    edited = (hashes[0] != hashes[1]) & (hashes[0] != "") & (hashes[1] != "")
    notes = []
    if edited.any():
        names = text.listing(list(both.instance[edited].unique()))
        notes.append(f"Not compared, since the name is the same but not the content: {names}.")
    if edited.all():
        cause = "their instances differ in content" if len(both) else "they share no instance and strategy"
        raise InputError(f"nothing to compare in {old.path} and {new.path}: {cause}")
    for side, alone in (("old", only_old), ("new", only_new)):
        if len(alone):
            strategies, families = text.listing(list(alone.strategy.unique())), list(alone.family.unique())
            count = text.plural(len(alone), "seed" if alone.draw.all() else "pair")
            notes.append(f"Only in the {side} results: {count} of {strategies} on {text.listing(families)}.")
    both = both[~edited].reset_index(drop=True) if edited.any() else both
    for pairs, seed in ((both, "seed_new"), (only_old, "seed"), (only_new, "seed")):
        is_named = (pairs.draw > 0) & (pairs[seed] != "")
        pairs.loc[is_named, "instance"] += " (seed " + pairs[seed][is_named] + ")"
    return Match((old, new), both, only_old, only_new, notes)


def _side_by_side(places: pd.DataFrame, sides: list[pd.DataFrame]) -> pd.DataFrame:
    """As a merge would give, which holds all of it three times over on the way."""
    sources = {name: (sides[0][name], places.index_old) for name in KEY}
    for side, suffix in zip(sides, ("_old", "_new"), strict=True):
        sources |= {name + suffix: (side[name], places[f"index{suffix}"]) for name in side if name not in KEY}
    numeric = [name for name, (cells, _) in sources.items() if is_numeric_dtype(cells)]
    numbers = np.empty((len(numeric), len(places)))
    for at, (cells, rows) in enumerate(sources.pop(name) for name in numeric):
        numbers[at] = cells.to_numpy()[rows]
    both = pd.DataFrame(numbers.T, columns=numeric, copy=False)
    for name, (cells, rows) in sources.items():
        both[name] = cells.to_numpy()[rows]
    return both


def _per_pair(folder: Folder) -> pd.DataFrame:
    """The folded repeats, with the spread of their nodes and of their log times on both clocks."""
    runs = folder.runs
    named = runs[["instance", "instance_hash"]].drop_duplicates().instance
    if len(clashes := named[named.duplicated()]):
        raise InputError(f"{folder.path}: '{clashes.iloc[0]}' names two different instances")
    times = run_times(runs, "wall")
    repeats = Repeats(runs, times, runs.draw)
    pairs = repeats.fold(runs[KEY + _OF_THE_TYPICAL_RUN], times)
    crashed = (runs.status == "crashed").to_numpy()
    first_crash = repeats.reduce(np.fmin, np.where(crashed, np.arange(len(runs)), np.nan))
    pairs["own_name"] = pairs.instance
    pairs["crashes"] = repeats.reduce(np.add, crashed)
    pairs["crash_note"] = runs.note.to_numpy()[np.nan_to_num(first_crash).astype(int)]
    pairs["fewest_nodes"] = repeats.reduce(np.fmin, runs.node_count, only_solved=True)
    pairs["most_nodes"] = repeats.reduce(np.fmax, runs.node_count, only_solved=True)
    for clock in ("wall", "cpu"):
        pairs[f"{clock}_used"] = run_times(runs, clock).to_numpy()[repeats.typical]
        logs = np.log(np.maximum(run_times(runs, clock), SHORTEST_TIME_S))
        solves = pd.Series(logs.to_numpy()[repeats.order]).where(repeats.solved)
        spread = solves.groupby(np.repeat(pairs.index, repeats.count))
        for how in ("median", "var", "min", "max"):
            pairs[f"{clock}_{how}"] = spread.agg(how)
    return pairs


def _old_names(old: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """An instance that was renamed or renumbered is known by its content."""

    def by_hash(pairs: pd.DataFrame) -> dict[str, str]:
        known = pairs[["instance", "instance_hash"]].drop_duplicates("instance")
        known = known[known.instance_hash != ""]
        unique = known.drop_duplicates("instance_hash", keep=False)
        return dict(zip(unique.instance_hash, unique.instance, strict=True))

    if old.instance.equals(new.instance) and old.instance_hash.equals(new.instance_hash):
        return new.instance
    was = by_hash(old)
    renamed = {name: was[content] for content, name in by_hash(new).items() if content in was}
    taken = set(renamed.values())
    names = {
        name: renamed.get(name, f"{name} (new)" if name in taken else name) for name in new.instance.unique()
    }
    return new.instance.map(names)
