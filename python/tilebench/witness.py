"""The pieces of a solution, from the flat lists that bench/show/packed_witness.h describes."""

import gc
import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any, TypeAlias

# (row, column), or the three coordinates of its lattice: from 0, or as the board's own cells were given.
Cell: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Placed:
    """A piece on the board, or a figure in its frame."""

    cells: tuple[Cell, ...]
    label: str | None = None
    letter: str | None = None  # if the board came with it


def unpack(witness: str | list[int] | None, labels: list[str | None] | None) -> tuple[Any, ...] | None:
    """From the members of the program's JSON that have these names."""
    if witness is None:
        return None
    if isinstance(witness, list):  # the options of an exact cover
        return tuple(witness)
    # The collector would search the new pieces for cycles again and again, which takes longer than making them.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _pieces(witness, labels or [])
    finally:
        if was_collecting:
            gc.enable()


def _pieces(packed: str, labels: list[str | None]) -> tuple[Placed, ...]:
    axes, sizes, kinds, coordinates = json.loads(packed)
    cells = zip(*[iter(coordinates)] * axes, strict=False)
    return tuple([Placed(tuple(islice(cells, sizes[kind])), labels[kind]) for kind in kinds])
