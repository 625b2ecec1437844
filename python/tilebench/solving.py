"""One instance, through `tilebench solve`."""

import json
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Literal, overload

from tilebench_report.text import exact

from .document import DlxText, Document
from .errors import InputError, ProgramError
from .instance import Board, Distinct, Grid, Lattice, Piece, Problem, Wrap
from .integers import printing
from .program import call, flags, stream
from .result import Cell, CoverResult, Placed, Result

_ALL = 2**63 - 1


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
    options = flags(
        strategy=os.path.abspath(strategy) if isinstance(strategy, os.PathLike) else strategy,
        seed=seed,
        time_limit=time_limit,
        cpu_limit=cpu_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        threads=threads,
    )
    reply = call(["solve", "--json", "--with-board", *options, *operands], document)
    note = "\n".join(message.removeprefix("case 1: ") for message in reply.messages)
    if reply.is_wrong:
        raise ProgramError(note or "the strategy failed")
    # A plug-in may have printed before it.
    start = reply.output.rfind('{"status":"')
    if start < 0:
        raise ProgramError(f"the program ended without a result: {note or reply.last_line}")
    facts, _ = json.JSONDecoder().raw_decode(reply.output, start)
    return _result(problem, facts, note, is_cover=dlx is not None)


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
            yield _witness(json.loads(line)) or ()


def _instance(
    problem: Problem, dlx: str | os.PathLike[str] | None, *, rotate: bool, **keys: object
) -> tuple[list[str], Document | DlxText | None]:
    """The last arguments of the program, and its input."""
    # Defaults are left out, since a problem refuses a key that is not for it.
    given = {key: value for key, value in keys.items() if value is not None and value is not False}
    if rotate is not True:
        given["rotate"] = rotate
    if dlx is None:
        return ["--", problem, "-"], Document(given)
    if given:
        raise InputError(
            f"dlx: an exact cover is a whole instance, so it does not go with {', '.join(given)}"
        )
    if not isinstance(dlx, str | os.PathLike):
        raise InputError(f"dlx: expected text or a path, but found {type(dlx).__name__}")
    if isinstance(dlx, str) and ("\n" in dlx or not dlx):
        return ["--from=dlx", "--", problem, "-"], DlxText(dlx)
    return ["--from=dlx", "--", problem, os.fsdecode(dlx)], None


def _result(problem: Problem, facts: dict[str, Any], note: str, is_cover: bool) -> Result:
    kind: Callable[..., Result] = Result
    if is_cover:
        kind = partial(CoverResult, options=tuple(facts["labels"] or ()))
    return kind(
        problem=problem,
        status=facts["status"],
        answer=_integer(facts["answer"]),
        lower=_integer(facts["lower"]),
        upper=_integer(facts["upper"]),
        note=note,
        board=tuple(facts["board"]) if "board" in facts else None,
        lattice=facts.get("lattice", "square"),
        wrap=tuple(facts.get("wrap", ())),
        origin=tuple(facts.get("origin", (0, 0))),
        witness=_witness(facts),
        placed=tuple(
            Placed(_cells(piece["cells"]), piece["label"], piece["letter"])
            for piece in facts.get("placed", ())
        ),
        seed=facts["seed"],
        nodes=facts["nodes"],
        prunes=facts["prunes"],
        memo_hits=facts["memo_hits"],
        peak_bytes=facts["peak_bytes"],
        cpu_s=facts["cpu_s"],
        wall_s=facts["wall_s"],
        rules=facts.get("rules", {}),
        counters=facts.get("counters", {}),
    )


def _integer(digits: str | None) -> int | None:
    return None if digits is None else printing(exact(digits))


def _cells(cells: list[list[int]]) -> tuple[Cell, ...]:
    return tuple(map(tuple, cells))


def _witness(facts: dict[str, Any]) -> tuple[Any, ...] | None:
    pieces = facts["witness"]
    if pieces is None:
        return None
    if pieces and isinstance(pieces[0], int):
        return tuple(pieces)
    labels = facts.get("labels") or [None] * len(pieces)
    return tuple(Placed(_cells(cells), label) for cells, label in zip(pieces, labels, strict=True))
