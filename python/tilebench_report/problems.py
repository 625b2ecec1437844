"""All that a report needs to know of each problem. A new problem is one more row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Instance = Mapping[str, Any]


@dataclass(frozen=True)
class Problem:
    witness: str  # what a solution is called
    describe: Callable[[str, Instance], str]  # an answer, or a range of them, in words
    optimises: bool = False  # whether its bounds close in on the answer, so that their gap is a measure
    decides: bool = False  # whether an answer of 0 means that the board cannot be tiled
    has_figures: bool = False  # rather than a board and pieces


def is_cover(instance: Instance) -> bool:
    """Whether it came from a DLX file, and so has no board."""
    return "dlx" in instance


def _noun(instance: Instance) -> str:
    return "solution" if is_cover(instance) else "tiling"


def _tilings(value: str, instance: Instance) -> str:
    noun = "distinct tiling" if instance.get("distinct") else _noun(instance)
    return f"no {_noun(instance)}" if value == "0" else f"{value} {noun}" + "s" * (value != "1")


def _existence(value: str, instance: Instance) -> str:
    return {"0": f"no {_noun(instance)}", "1": f"there is a {_noun(instance)}"}.get(value, "undecided")


def _packing(value: str, instance: Instance) -> str:
    unit = str(instance.get("maximize", "pieces"))
    if unit == "worth":
        return f"worth {value}"
    return f"{value} {unit.removesuffix('s') if value == '1' else unit}"


PROBLEMS = {
    "count": Problem("tiling", _tilings, decides=True),
    "tile": Problem("tiling", _existence, decides=True),
    "pack": Problem("packing", _packing, optimises=True),
    "frame": Problem("arrangement", lambda value, _: f"area {value}", optimises=True, has_figures=True),
}
OPTIMISED = [name for name, problem in PROBLEMS.items() if problem.optimises]
DECIDED = [name for name, problem in PROBLEMS.items() if problem.decides]
