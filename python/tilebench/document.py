"""The program's input: an instance or a suite as JSON, which it reads as YAML, or the text of an exact cover.

Each value or cell has a line to itself, so a message's line number says which of the caller's is meant.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TypeAlias, TypeGuard

from .errors import InputError
from .instance import drawn_rows, lines_of
from .integers import digits

# The keys and indices that lead to a value.
Place: TypeAlias = tuple[str | int, ...]

_DEEPEST = 64
# YAML folds or refuses some of these when they are bare.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class DlxText:
    text: str

    def with_places(self, message: str) -> str:
        return re.sub(r"(?m)^(tilebench: (?:warning: )?)<stdin>:", r"\1dlx:", message)


class Document:
    def __init__(self, keys: Mapping[str, object]) -> None:
        self._lines: list[str] = []
        self._places: list[Place] = []
        self._add(keys, (), "", "", is_solid=False)

    @property
    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def with_places(self, message: str) -> str:
        """Turns `<stdin>:7:15: ` into `pieces[1].copies: `."""
        return re.sub(r"<stdin>:(\d+):\d+: ", lambda found: self._name_line(int(found[1])), message)

    def _name_line(self, number: int) -> str:
        return _named(self._places[min(number, len(self._places)) - 1])

    def _add_line(self, place: Place, line: str) -> None:
        self._lines.append("  " * len(place) + line)
        self._places.append(place)

    def _add(self, value: object, place: Place, before: str, after: str, is_solid: bool) -> None:
        if len(place) > _DEEPEST:
            raise InputError(f"{_named(place[:4])}this is nested too deeply; does it contain itself?")
        if place[-2:-1] in (("cells",), ("optional",)) and _is_plain_cell(value):  # there may be a million
            self._add_line(place, f"{list(value)}{after}")
            return
        value = _as_in_a_file(value, place, is_solid)
        items: list[tuple[str | int, object]]
        if isinstance(value, Mapping):
            is_solid = is_solid or _may_have_layers(value)
            brackets, items = "{}", [(str(key), item) for key, item in _with_drawing(value).items()]
        elif _is_list(value) and isinstance(value, Iterable):
            brackets, items = "[]", list(enumerate(value))
        else:
            self._add_line(place, before + _scalar(value, place) + after)
            return
        self._add_line(place, before + brackets[0])
        for number, (key, item) in enumerate(items, 1):
            label = f"{_quoted(key)}: " if isinstance(key, str) else ""
            self._add(item, (*place, key), label, "," if number < len(items) else "", is_solid)
        self._add_line(place, brackets[1] + after)


def _named(place: Place) -> str:
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return f"{steps.removeprefix('.')}: " if steps else ""


def _is_list(value: object) -> bool:
    """A set is none: its order changes from one interpreter to the next, and so would node counts."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set)


def _is_plain_cell(value: object) -> TypeGuard[Sequence[int]]:
    if not isinstance(value, tuple | list) or len(value) not in (2, 3):
        return False
    return all(type(number) is int and abs(number) < 2**64 for number in value)


def _with_drawing(keys: Mapping[str, object]) -> Mapping[str, object]:
    board = keys.get("board")
    if "free" in keys and isinstance(board, str) and "\n" in board:
        return {**keys, "board": drawn_rows(board)}
    return keys


def _may_have_layers(keys: Mapping[str, object]) -> bool:
    """By the keys of an instance or a suite's entry. A file may name its own lattice."""
    if "lattice" in keys:
        return str(keys["lattice"]) in ("cube", "sphere")
    box = keys.get("board", keys.get("generate"))
    if isinstance(box, Mapping):
        return "layers" in box
    if isinstance(box, str):
        return re.fullmatch(r" *\d+( *[xX\u00d7] *\d+){2} *", box) is not None
    return len(box) == 3 if _is_size(box) else "file" in keys


def _as_in_a_file(value: object, place: Place, is_solid: bool) -> object:
    """Python's own ways to give a size, a range of copies and a grid."""
    keys = [step for step in place if isinstance(step, str)]
    if not keys or "params" in keys or "env" in keys:  # their names are the user's
        return value
    key = keys[-1]
    if key == "board" and _is_size(value):
        return dict(zip(("layers", "height", "width")[-len(value) :], value, strict=True))
    if key == "copies" and isinstance(value, range):
        if not value or value.step != 1:
            raise InputError(f"{_named(place)}{value} is empty or has a step; range(1, 4) is 1 to 3 copies")
        return f"{value[0]}..{value[-1]}"
    if key in ("board", "shape", "figures", "pieces") and isinstance(value, str) and "\n" in value:
        rows = [row for row in lines_of(value) if row or is_solid]  # an empty row ends a layer
        return rows if place[-1] in ("board", "shape") else "/".join(rows)
    return value


def _is_size(value: object) -> TypeGuard[Sequence[Integral]]:
    if not isinstance(value, tuple | list) or len(value) not in (2, 3):
        return False
    return all(isinstance(side, Integral) for side in value)


def _scalar(value: object, place: Place) -> str:
    if hasattr(value, "item"):  # one of NumPy's
        value = value.item()
    if isinstance(value, str | os.PathLike):
        return _quoted(os.fsdecode(value))
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, int):
        return digits(value)
    if isinstance(value, Real):
        return repr(float(value))
    kind = type(value).__name__
    raise InputError(f"{_named(place)}expected text, a number, a list or a dict, but found {kind}")


def _quoted(text: str) -> str:
    return _TO_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))
