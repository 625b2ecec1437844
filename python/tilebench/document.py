"""The program's input: an instance or a suite as JSON, which it reads as YAML, or an exact cover's text."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import repeat
from numbers import Integral, Real
from typing import TypeAlias, TypeGuard

from .errors import InputError
from .instance import drawn_rows, lines_of
from .integers import digits
from .places import Place, named, place_at

_DEEPEST = 64
# A test for an abstract class is slow, so the usual ones come first.
_MAPPINGS, _INTEGERS = (dict, Mapping), (int, Integral)
_THREE_SIDES = re.compile(r" *\d+( *[xX\u00d7] *\d+){2} *")
# YAML folds or refuses some of these when they are bare.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class DlxText:
    text: str

    def with_places(self, message: str) -> str:
        return re.sub(r"(?m)^(tilebench: (?:warning: )?)<stdin>:", r"\1dlx:", message)


class Document:
    def __init__(self, text: str) -> None:
        if not text.isascii() or "\x7f" in text:
            text = _TO_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
        self.text = text

    def with_places(self, message: str) -> str:
        """Turns `<stdin>:7:15: ` into `pieces[1].copies: `."""
        return re.sub(r"<stdin>:(\d+):(\d+): ", self._name_place, message)

    def _name_place(self, found: re.Match[str]) -> str:
        return named(place_at(self.text, int(found[1]), int(found[2])))


Input: TypeAlias = Document | DlxText | None


def instance_document(keys: dict[str, object]) -> Document:
    """Most instances are JSON as they stand, and a walk through their values takes longer than solving."""
    board = keys.get("board")
    if _is_size(board):
        keys["board"] = _sides(board)
    return Document(_as_it_stands(keys) or _encode(_plain(keys, (), is_solid=False)))


def suite_document(keys: Mapping[str, object]) -> Document:
    """It is kept with the results, so it is laid out for people, with a list of numbers on one line."""
    text = json.dumps(_plain(keys, (), is_solid=False), ensure_ascii=False, indent=2, default=_from_numpy)
    return Document(re.sub(r"\[\n[-\d,\s]+\]", lambda found: "".join(found[0].split()), text) + "\n")


def _as_it_stands(value: object) -> str | None:
    """Its JSON, unless it holds a grid of several lines, or something that JSON does not have."""
    try:
        text = _encode(value)
    except (TypeError, ValueError, RecursionError):
        return None
    return None if "\\n" in text else text


def _plain(value: object, place: Place, is_solid: bool) -> object:
    """As dicts, lists and scalars."""
    if place[-1:] in (("cells",), ("optional",)) and _as_it_stands(value):  # there may be a million
        return value
    if len(place) > _DEEPEST:
        raise InputError(f"{named(place[:4])}this is nested too deeply; does it contain itself?")
    value = _as_in_a_file(value, place, is_solid)
    if isinstance(value, _MAPPINGS):
        is_solid = is_solid or _may_have_layers(value)
        items = _with_drawing(value).items()
        return {str(key): _plain(item, (*place, str(key)), is_solid) for key, item in items}
    if _is_list(value):
        return [_plain(item, (*place, index), is_solid) for index, item in enumerate(value)]
    return _scalar(value, place)


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    """A set is none: its order changes from one interpreter to the next, and so would node counts."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set)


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
    if box is None:
        return "file" in keys
    if _is_size(box):
        return len(box) == 3
    if isinstance(box, str):
        return _THREE_SIDES.fullmatch(box) is not None
    return "layers" in box if isinstance(box, _MAPPINGS) else "file" in keys


def _as_in_a_file(value: object, place: Place, is_solid: bool) -> object:
    """Python's own ways to give a size, a range of copies and a grid."""
    if "params" in place or "env" in place:  # their names are the user's
        return value
    key = _last_key(place)
    if key == "board" and _is_size(value):
        return _sides(value)
    if key == "copies" and isinstance(value, range):
        if not value or value.step != 1:
            raise InputError(f"{named(place)}{value} is empty or has a step; range(1, 4) is 1 to 3 copies")
        return f"{value[0]}..{value[-1]}"
    if key in ("board", "shape", "figures", "pieces") and isinstance(value, str) and "\n" in value:
        rows = [row for row in lines_of(value) if row or is_solid]  # an empty row ends a layer
        return rows if place[-1] in ("board", "shape") else "/".join(rows)
    return value


def _last_key(place: Place) -> str | None:
    for step in reversed(place):
        if isinstance(step, str):
            return step
    return None


def _is_size(value: object) -> TypeGuard[Sequence[Integral]]:
    if not isinstance(value, (list, tuple)) or len(value) not in (2, 3):
        return False
    return all(map(isinstance, value, repeat(_INTEGERS)))


def _sides(size: Sequence[Integral]) -> dict[str, Integral]:
    flat = {"height": size[-2], "width": size[-1]}
    return flat if len(size) == 2 else {"layers": size[0], **flat}


def _scalar(value: object, place: Place) -> object:
    if hasattr(value, "item"):  # one of NumPy's
        value = value.item()
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**64 else digits(value)  # json refuses a very long one
    if isinstance(value, Real):
        return float(value)
    kind = type(value).__name__
    raise InputError(f"{named(place)}expected text, a number, a list or a dict, but found {kind}")


def _from_numpy(value: object) -> object:
    if not hasattr(value, "__array__") or not hasattr(value, "tolist"):
        raise TypeError
    return value.tolist()


_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ": "), default=_from_numpy
).encode
