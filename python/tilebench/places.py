"""From the line and column in a message of the program to the caller's value that is meant."""

import json
import re
from typing import TypeAlias

# The keys and indices that lead to a value.
Place: TypeAlias = tuple[str | int, ...]

_TOKEN = re.compile(r"""(?P<string>"(?:[^"\\]+|\\.)*")(?P<colon>:)?|[][{},]""")


def named(place: Place) -> str:
    """As in `pieces[1].copies: `."""
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return f"{steps.removeprefix('.')}: " if steps else ""


def place_at(text: str, line: int, column: int) -> Place:
    """In a JSON text. Both numbers count from 1."""
    offset = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1]) + column - 1
    steps: list[str | int] = []
    for token in _TOKEN.finditer(text):
        if token.start() > offset or (token.start() == offset and not token["colon"]):
            break
        if token["colon"]:
            steps[-1] = json.loads(token["string"])
        elif token[0] in "[{":
            steps.append(0 if token[0] == "[" else "")
        elif token[0] in "]}":
            steps.pop()
        elif token[0] == "," and isinstance(steps[-1], int):
            steps[-1] += 1
    return tuple(steps)
