"""One instance, through `tilebench solve`."""

import json
import os
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, Literal, overload

from .document import DlxText, Input, instance_document
from .errors import InputError, ProgramError
from .instance import Board, Distinct, Grid, Lattice, Piece, Problem, Wrap
from .program import call, call_alone, flags, stream
from .result import CoverResult, Result, read_result
from .witness import Placed, unpack

_ALL = 2**63 - 1
_DECODER = json.JSONDecoder()


@overload
def solve(
    problem: Problem,
    *,
    board: Board | None = None,
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    free: str | None = None,
    pieces: str | Piece | Sequence[str | Piece] | None = None,
    figures: Sequence[Grid] | None = None,
    reflect: bool = False,
    rotate: bool = True,
    gaps: bool = False,
    distinct: Distinct = False,
    maximize: Literal["pieces", "cells", "worth"] | None = None,
    strategy: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Result: ...
@overload
def solve(
    problem: Problem,
    *,
    dlx: str | os.PathLike[str],
    strategy: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> CoverResult: ...
def solve(
    problem: Problem,
    *,
    board: Board | None = None,
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    free: str | None = None,
    pieces: str | Piece | Sequence[str | Piece] | None = None,
    figures: Sequence[Grid] | None = None,
    dlx: str | os.PathLike[str] | None = None,
    reflect: bool = False,
    rotate: bool = True,
    gaps: bool = False,
    distinct: Distinct = False,
    maximize: Literal["pieces", "cells", "worth"] | None = None,
    strategy: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Result:
    """Counts the tilings of a board, finds one, packs it, or frames two figures.

    board: (height, width), (layers, height, width), a list of rows, or text. "." is free, "#" blocked, "?"
        optional, and letters are placed pieces. In a solid, an empty row ends a layer.
        Or {"cells": [(0, 0), (0, -1)], "optional": [(1, 0)]}, whose coordinates the witness then has too.
    lattice: "square" by default, or "cube" for a board with three sides.
    wrap: the axes along which the last cell is next to the first, such as ["rows", "columns"].
    free: the characters that are free cells, for a board that is drawn otherwise.
    pieces: words such as "T4", "##/#.:2" and "pentominoes:1", or dicts such as {"name": "X5", "copies": 2}.
        L3 by default, for count and tile.
    figures: for frame, two grids of "0" and "1".
    dlx: for count and tile, an exact cover in Knuth's DLX format: a file's path, or text of several lines.
    reflect, rotate: whether pieces may be mirrored, and turned.
    gaps: for count and tile, cells may stay empty.
    distinct: for count, turned and mirrored tilings count once; with "rotations", only turned ones.
    strategy: "auto" by default; a name with options, such as "memo:rules=area", or the path of a plug-in.
    seed: for a randomised strategy; the same seed gives the same search.
    time_limit, cpu_limit, memory_limit: seconds and bytes, or text such as "500ms" and "1GiB".

    Reaching a limit is no error: the result then has bounds, and None for an answer.
    """
    operands, document = _instance(
        problem,
        dlx,
        board=board,
        lattice=lattice,
        wrap=wrap,
        free=free,
        pieces=pieces,
        figures=figures,
        maximize=maximize,
        reflect=reflect,
        rotate=rotate,
        gaps=gaps,
        distinct=distinct,
    )
    if strategy and isinstance(strategy, os.PathLike):
        strategy = os.path.abspath(strategy)
    options = flags(
        strategy=strategy,
        seed=seed,
        time_limit=time_limit,
        cpu_limit=cpu_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        threads=threads,
    )
    ask = call_alone if strategy and _may_load_code(strategy) else call
    reply = ask(["solve", "--json", "--with-board", *options, *operands], document)
    note = "\n".join([message.removeprefix("case 1: ") for message in reply.messages])
    if reply.is_wrong:
        raise ProgramError(note or "the strategy failed")
    # A plug-in may have printed before it.
    start = reply.output.rfind('{"status":"')
    if start < 0:
        raise ProgramError(f"the program ended without a result: {note or reply.last_line}")
    facts, _ = _DECODER.raw_decode(reply.output, start)
    return read_result(problem, facts, note, is_cover=dlx is not None)


@overload
def tilings(
    *,
    board: Board | None = None,
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    free: str | None = None,
    pieces: str | Piece | Sequence[str | Piece] | None = None,
    reflect: bool = False,
    rotate: bool = True,
    gaps: bool = False,
    distinct: Distinct = False,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Generator[tuple[Placed, ...], None, None]: ...
@overload
def tilings(
    *,
    dlx: str | os.PathLike[str],
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Generator[tuple[int, ...], None, None]: ...
def tilings(
    *,
    board: Board | None = None,
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    free: str | None = None,
    pieces: str | Piece | Sequence[str | Piece] | None = None,
    dlx: str | os.PathLike[str] | None = None,
    reflect: bool = False,
    rotate: bool = True,
    gaps: bool = False,
    distinct: Distinct = False,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Generator[tuple[Any, ...], None, None]:
    """Each tiling once, or with `distinct` one of each class, in the form of a result's witness.

    They are found as they are asked for, so there may be too many to count. The arguments are as for `solve`.
    Raises LimitError, after the tilings found, if a limit cuts the list short.
    """
    operands, document = _instance(
        "count",
        dlx,
        board=board,
        lattice=lattice,
        wrap=wrap,
        free=free,
        pieces=pieces,
        reflect=reflect,
        rotate=rotate,
        gaps=gaps,
        distinct=distinct,
    )
    options = flags(
        time_limit=time_limit,
        cpu_limit=cpu_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        threads=threads,
    )
    with closing(
        stream(["solve", "--json", "--stream", f"--all={_ALL}", *options, *operands], document)
    ) as lines:
        for line in lines:
            facts = json.loads(line)
            yield unpack(facts["witness"], facts.get("labels")) or ()


def _may_load_code(strategy: object) -> bool:
    """A plug-in's path may also be among the options."""
    words = str(strategy)
    return "/" in words or ".so" in words


def _instance(
    problem: Problem, dlx: str | os.PathLike[str] | None, *, rotate: bool, **keys: object
) -> tuple[list[str], Input]:
    """The last arguments of the program, and its input."""
    # Defaults are left out, since a problem refuses a key that is not for it.
    given = {key: value for key, value in keys.items() if value is not None and value is not False}
    if rotate is not True:
        given["rotate"] = rotate
    if dlx is None:
        return ["--", problem, "-"], instance_document(given)
    if given:
        raise InputError(
            f"dlx: an exact cover is a whole instance, so it does not go with {', '.join(given)}"
        )
    if not isinstance(dlx, str | os.PathLike):
        raise InputError(f"dlx: expected text or a path, but found {type(dlx).__name__}")
    if isinstance(dlx, str) and ("\n" in dlx or not dlx):
        return ["--from=dlx", "--", problem, "-"], DlxText(dlx)
    return ["--from=dlx", "--", problem, os.fsdecode(dlx)], None
