"""The pieces of a solution, from the numbers that bench/show/packed_witness.h describes."""

import gc
from array import array
from binascii import a2b_base64
from collections import deque
from collections.abc import Callable, Iterable, Iterator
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


_blank: Callable[[type[Placed]], Placed] = object.__new__
# Once CPython has seen the fields set, it makes room for them in a blank piece, and needs no dict for each.
Placed(())


def unpack(witness: str | list[int] | None, labels: list[str | None] | None) -> tuple[Any, ...] | None:
    """From the members of the program's JSON that have these names."""
    if witness is None:
        return None
    if isinstance(witness, list):  # the options of an exact cover
        return tuple(witness)
    # The collector would search the new pieces for cycles again and again, and double the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _pieces(witness, labels or [])
    finally:
        if was_collecting:
            gc.enable()


def _pieces(packed: str, labels: list[str | None]) -> tuple[Placed, ...]:
    """There may be a million, so the loops are left to built-ins, and Placed's slow __init__ is skipped."""
    numbers = iter(array("i", a2b_base64(packed)))
    axes, count = next(numbers), next(numbers)
    sizes = list(islice(numbers, len(labels)))
    kinds = list(islice(numbers, count))
    cells = _in_tuples(numbers, axes)
    pieces = tuple(map(_blank, repeat(Placed, count)))
    _set_each(pieces, "cells", _grouped(cells, sizes, kinds))
    _set_each(pieces, "label", map(labels.__getitem__, kinds))
    return pieces


def _in_tuples(items: Iterator[Any], size: int) -> Iterator[tuple[Any, ...]]:
    return zip(*[items] * size, strict=False)


def _grouped(cells: Iterator[Cell], sizes: list[int], kinds: list[int]) -> Iterator[tuple[Cell, ...]]:
    if len(set(sizes)) == 1:
        return _in_tuples(cells, sizes[0])
    return (tuple(islice(cells, sizes[kind])) for kind in kinds)


def _set_each(pieces: Iterable[Placed], field: str, values: Iterable[object]) -> None:
    deque(map(object.__setattr__, pieces, repeat(field), values), maxlen=0)
