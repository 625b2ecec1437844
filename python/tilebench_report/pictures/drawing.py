"""Has the program draw boards, pieces and solutions as SVG. bench/cli/draw.h says what a request holds."""

import json
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..locating import find_program

MOST_CELLS = 2**14
_BATCH = 32


@dataclass(frozen=True)
class Drawing:
    svg: str = ""
    note: str = ""  # such as that only a part is shown
    shapes: Sequence[str] = ()
    error: str = ""


def draw(requests: Sequence[Mapping[str, object]]) -> Iterator[Drawing]:
    """A batch at a time, since a page that is full asks for no more."""
    for start in range(0, len(requests), _BATCH):
        yield from _draw_batch(requests[start : start + _BATCH])


def _draw_batch(requests: Sequence[Mapping[str, object]]) -> list[Drawing]:
    lines = "".join(json.dumps({**request, "most_cells": MOST_CELLS}) + "\n" for request in requests)
    command = [find_program(), "report", "--draw"]
    done = subprocess.run(command, input=lines.encode(), capture_output=True, check=False)
    drawings = [Drawing(**json.loads(line)) for line in done.stdout.split(b"\n")[:-1]]
    failed = Drawing(error=f"the program ended with status {done.returncode}")
    return drawings + [failed] * (len(requests) - len(drawings))
