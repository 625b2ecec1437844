"""Has the program draw boards, pieces and solutions as SVG. bench/cli/draw.h says what a request holds."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..locating import find_program

MOST_CELLS = 2**14


@dataclass(frozen=True)
class Drawing:
    svg: str = ""
    note: str = ""  # such as that only a part is shown
    shapes: Sequence[str] = ()
    error: str = ""


def draw(requests: Sequence[Mapping[str, object]]) -> list[Drawing]:
    lines = "".join(json.dumps({**request, "most_cells": MOST_CELLS}) + "\n" for request in requests)
    command = [find_program(), "report", "--draw"]
    done = subprocess.run(command, input=lines.encode(), capture_output=True, check=False)
    drawings = [Drawing(**json.loads(line)) for line in done.stdout.split(b"\n")[:-1]]
    failed = Drawing(error=f"the program ended with status {done.returncode}")
    return drawings + [failed] * (len(requests) - len(drawings))
