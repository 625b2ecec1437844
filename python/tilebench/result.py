"""What `solve` returns, and how it shows itself."""

import html
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from operator import sub
from typing import Any, Literal, TypeAlias

from tilebench_report.pictures.drawing import MOST_CELLS, draw
from tilebench_report.text import listing, option_lines, plural, printable, seconds

from .child import find_program
from .errors import ProgramError
from .instance import Axis, Lattice, Problem
from .integers import digits, read_integer
from .witness import Cell, Placed, unpack

Status: TypeAlias = Literal["solved", "timeout", "node_limit", "memory_limit", "unsupported"]

_LONGEST_SHOWN, _END_DIGITS = 60, 12
_MOST_LISTED = 20


class _Unpacked:
    """Makes a result's witness when it is first asked for, since that may take longer than solving did."""

    def __get__(self, result: "Result | None", _: type) -> object:
        if result is None:
            raise AttributeError("witness")  # so the field has no default
        fields = vars(result)
        return fields.setdefault("witness", unpack(*fields["_packed"]))


@dataclass(frozen=True, repr=False, kw_only=True)
class Result:
    """`answer` is None unless `status` is "solved". `lower` and `upper` are the bounds that were reached."""

    problem: Problem
    status: Status
    answer: int | None
    lower: int | None
    upper: int | None
    note: str  # such as why there is no tiling, or ""
    board: tuple[str, ...] | None  # its rows, with "" between layers; a frame and an exact cover have none
    lattice: Lattice = "square"
    wrap: tuple[Axis, ...] = ()
    origin: Cell = (0, 0)  # the coordinates of their first cell
    witness: tuple[Placed, ...] | None = _Unpacked()  # type: ignore[assignment]
    placed: tuple[Placed, ...]  # the board's letters, which `witness` leaves out
    seed: int | None  # None if the strategy has a parameter of that name which is no whole number
    nodes: int
    prunes: int
    memo_hits: int
    peak_bytes: int
    cpu_s: float
    wall_s: float
    rules: Mapping[str, Mapping[str, int]]  # "tried" and "cuts" of each rule
    counters: Mapping[str, Mapping[str, int]]

    def __repr__(self) -> str:
        return f"<Result {self._summary()}" + (f"; {printable(self.note)}>" if self.note else ">")

    def svg(self) -> str | None:
        """The board with the witness on it. None if there is neither, or if it is too large to draw."""
        find_program()  # which draws
        witness = [self._on_rows(piece) for piece in self.witness or ()]
        request: dict[str, object] = {
            "board": self.board,
            "lattice": self.lattice,
            "wrap": self.wrap,
            "witness": witness,
        }
        if any(self.origin):
            request["origin"] = self.origin
        (drawing,) = draw([{**request, "labels": self._captions()}])
        if drawing.error:
            raise ProgramError(drawing.error)
        return drawing.svg or None

    def _on_rows(self, piece: Placed) -> tuple[Cell, ...]:
        return tuple(tuple(map(sub, cell, self.origin)) for cell in piece.cells)

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_html_(self) -> str:
        picture = self.svg() or ""
        lines = [self._summary(), self.note, self._legend()]
        if not picture and (self.board or self.witness):
            lines.append(f"Too large to draw: more than {MOST_CELLS:,} cells.")
        return _figure(picture, lines)

    def _summary(self) -> str:
        if self.answer is not None:
            reached = _abridged(self.answer)
        elif self.lower is None or self.status == "unsupported":
            reached = self.status
        elif self.upper is None:
            reached = f"{self.status}, at least {_abridged(self.lower)}"
        else:
            reached = f"{self.status}, from {_abridged(self.lower)} to {_abridged(self.upper)}"
        return f"{self.problem}: {reached} ({plural(self.nodes, 'node')}, {seconds(self.wall_s)})"

    def _captions(self) -> list[str]:
        """A name that every piece has tells none apart."""
        labels = [piece.label or "" for piece in self.witness or ()]
        return [] if len(labels) > 1 and len(set(labels)) == 1 else labels

    def _legend(self) -> str:
        used = Counter(piece.label for piece in self.witness or () if piece.label)
        names = [label if count == 1 else f"{label} ×{count}" for label, count in used.items()]
        return f"Pieces: {listing(names, _MOST_LISTED)}" if names else ""


@dataclass(frozen=True, repr=False, kw_only=True)
class CoverResult(Result):
    """An exact cover's witness has the numbers of its options, from 1."""

    witness: tuple[int, ...] | None  # type: ignore[assignment]
    options: tuple[str, ...]  # their text

    def svg(self) -> None:
        return None

    def _repr_html_(self) -> str:
        return _figure("", [self._summary(), self.note, *option_lines(self.witness or (), self.options)])


def read_result(problem: Problem, facts: dict[str, Any], note: str, is_cover: bool) -> Result:
    """From the program's JSON. A frozen class's own __init__ would take a tenth of a small call's time."""
    lower = read_integer(facts["lower"])
    fields = {
        "problem": problem,
        "status": facts["status"],
        "answer": None if facts["answer"] is None else lower,
        "lower": lower,
        "upper": lower if facts["upper"] == facts["lower"] else read_integer(facts["upper"]),
        "note": note,
        "board": tuple(facts["board"]) if "board" in facts else None,
        "lattice": facts.get("lattice", "square"),
        "wrap": tuple(facts.get("wrap", ())),
        "origin": tuple(facts.get("origin", (0, 0))),
        "_packed": (facts["witness"], facts.get("labels")),
        "placed": tuple(map(_lettered, facts["placed"])) if "placed" in facts else (),
        "seed": facts["seed"],
        "nodes": facts["nodes"],
        "prunes": facts["prunes"],
        "memo_hits": facts["memo_hits"],
        "peak_bytes": facts["peak_bytes"],
        "cpu_s": facts["cpu_s"],
        "wall_s": facts["wall_s"],
        "rules": facts.get("rules", {}),
        "counters": facts.get("counters", {}),
    }
    if is_cover:
        fields["options"] = tuple(facts["labels"] or ())
    result: Result = object.__new__(CoverResult if is_cover else Result)
    object.__setattr__(result, "__dict__", fields)
    return result


def _lettered(piece: dict[str, Any]) -> Placed:
    return Placed(tuple(map(tuple, piece["cells"])), piece["label"], piece["letter"])


def _figure(picture: str, lines: list[str]) -> str:
    caption = "<br>".join(html.escape(printable(line)) for line in lines if line)
    # Without these classes, a notebook would typeset what stands between two dollar signs in a label.
    return f'<div class="tex2jax_ignore mathjax_ignore">{picture}<div>{caption}</div></div>'


def _abridged(number: int) -> str:
    whole = digits(number)
    if len(whole) <= _LONGEST_SHOWN:
        return whole
    return f"{whole[:_END_DIGITS]}...{whole[-_END_DIGITS:]}, of {len(whole):,} digits"
