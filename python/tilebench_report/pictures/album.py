"""Which instances get a picture, and why the others do not."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path

from ..analysis.groups import as_number
from ..analysis.study import Study
from .drawing import MOST_CELLS, draw
from .redraw import redraw
from .solution import Solution, figure, request_for

MOST_PICTURES = 500
_MOST_BYTES = 2**23
_BATCH = 16
_MALFORMED = (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

_Entry = tuple[str, Solution, bool]  # an instance's name, its solution, and whether that was stored


@dataclass
class Album:
    # By instance, with the families taking turns: the board and its caption, as HTML.
    pictures: dict[str, tuple[str, str]] = field(default_factory=dict)
    too_large: list[str] = field(default_factory=list)
    command: str = ""  # with an instance's name after it, draws one that was left out
    warnings: list[str] = field(default_factory=list)


def _in_turns(study: Study) -> list[int]:
    turns = zip_longest(*(family.rows for family in study.families))
    return [int(row) for turn in turns for row in turn if row is not None]


def _command(study: Study, suite: Path | None) -> str:
    paths = [
        each.path.parent if each.path.name == "runs.csv" else each.path
        for each in study.results.folders.values()
    ]
    return shlex.join(
        [
            "tilebench",
            "report",
            *map(str, paths),
            *["--suite", str(suite)] * bool(suite),
            "-o",
            "picture",
            "--only",
        ]
    )


def collect(study: Study, suite: Path | None) -> Album:
    instances, folders = study.outcomes.instances, study.results.folders.values()
    album = Album(command=_command(study, suite))
    layers = instances.layers.map(as_number).fillna(1)
    is_large = layers * instances.height.map(as_number) * instances.width.map(as_number) > MOST_CELLS
    is_large &= instances.form != "cover"  # whose height and width count options and items
    album.too_large = instances.instance[is_large].tolist()
    chosen = instances.iloc[_in_turns(study)].loc[~is_large].head(MOST_PICTURES)
    stored = {
        path.stem: path
        for folder in folders
        for path in sorted((folder.path.parent / "solutions").glob("*.json"))
    }
    saved = {key: _read(stored[key], album) for key in chosen.instance_hash.unique() if key in stored}
    found: dict[str, bytes] = {}
    for folder in folders:
        wanted = {key for key in chosen.instance_hash if not _is_whole(saved.get(key))} - set(found)
        rows = folder.runs[folder.runs.instance_hash.isin(wanted)].drop_duplicates("instance_hash")
        names = [
            name.removesuffix(f" #{key}") for name, key in zip(rows.instance, rows.instance_hash, strict=True)
        ]
        found |= redraw(folder, suite, names, album.warnings)

    def solutions() -> Iterator[_Entry]:
        for name, key in zip(chosen.instance, chosen.instance_hash, strict=True):
            if key in found and not _is_whole(saved.get(key)):
                yield name, json.loads(found[key]), False
            elif solution := saved.get(key):
                yield name, solution, True

    _add_pictures(album, solutions())
    return album


def _add_pictures(album: Album, solutions: Iterator[_Entry]) -> None:
    """A batch at a time, since large solutions are slow to read and draw, and soon fill the page."""
    room = _MOST_BYTES
    while room > 0 and (batch := list(islice(solutions, _BATCH))):
        requests = []
        for name, solution, is_stored in batch:
            with _warning_if_malformed(album, f"The picture of {name}"):
                requests.append((request_for(solution), name, solution, is_stored))
        drawings = draw([request for request, *_ in requests])
        for drawing, (_, name, solution, is_stored) in zip(drawings, requests, strict=True):
            with _warning_if_malformed(album, f"The picture of {name}"):
                if room > 0:
                    album.pictures[name] = figure(solution, drawing, is_stored)
                    room -= sum(map(len, album.pictures[name]))


@contextmanager
def _warning_if_malformed(album: Album, what: str) -> Iterator[None]:
    try:
        yield
    except _MALFORMED as error:
        album.warnings.append(f"{what} could not be drawn ({type(error).__name__}: {error}).")


def _is_whole(solution: Solution | None) -> bool:
    """Whether a new search could add nothing to it."""
    if solution is None:
        return False
    has_none = (solution.get("status"), solution.get("lower")) == ("solved", "0")
    return has_none or solution.get("witness") is not None


def _read(path: Path, album: Album) -> Solution | None:
    with _warning_if_malformed(album, f"solutions/{path.name}"):
        return dict(json.loads(path.read_bytes()))
    return None
