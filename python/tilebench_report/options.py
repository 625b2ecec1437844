"""The choices that shape a report, and their flags."""

import argparse
import math
import re
from dataclasses import dataclass, fields

_SECONDS = {
    "ns": 1e-9,
    "us": 1e-6,
    "ms": 1e-3,
    "": 1,
    "s": 1,
    "sec": 1,
    "m": 60,
    "min": 60,
    "h": 3600,
    "d": 86400,
}


@dataclass(frozen=True)
class Options:
    strategies: str | None = None
    only: tuple[str, ...] = ()
    columns: str | None = None
    versus: str | None = None
    baseline: str | None = None
    by: str = "family"
    size: str | None = None
    measure: str | None = None
    time_limit: float | None = None
    time_shift: float = 0.001
    node_shift: float = 10
    max_plots: int = 10

    @staticmethod
    def from_flags(flags: argparse.Namespace) -> "Options":
        given = {field.name: getattr(flags, field.name) for field in fields(Options)}
        given["only"] = tuple(flags.only or ())
        return Options(**given)


def non_negative(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if value != 0 and not 1e-12 <= value <= 1e12:
        raise argparse.ArgumentTypeError(f"'{text}' is not 0 or a number from 1e-12 to 1e12")
    return value


def _duration(text: str) -> float:
    """As `run --time-limit` reads it."""
    match = re.fullmatch(r"((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?) *([a-z]*)", text)
    value = round(float(match[1]) * _SECONDS.get(match[2], 0), 9) if match else 0
    if not 0 < value <= 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive time such as 1.5, 500ms, 2s or 10m")
    return value


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number")
    return int(text)


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--strategies", metavar="A,B", help="only these strategies, in this order")
    add(
        "--only",
        metavar="GLOB",
        action="append",
        help="only instances or families that match; may be repeated",
    )
    add("--columns", metavar="A,B", help="only these columns, by their names in the tables' CSV files")
    add("--versus", metavar="A,B", help="set two strategies against each other")
    add("--baseline", metavar="S", help="the strategy that speed-ups refer to (default: plain, or the first)")
    about = "group by this, as in holes or family,height; answer splits yes from no"
    add("--by", metavar="PARAM", default=Options.by, help=about)
    add("--size", metavar="PARAM", help="the size that growth is fitted to (default: free_cells)")
    about = "what a run costs: wall, cpu, nodes or counter:NAME (default: wall, or cpu under a CPU limit)"
    add("--measure", metavar="M", help=about)
    add("--time", dest="measure", choices=("wall", "cpu"), help="as --measure")
    add(
        "--time-limit", metavar="T", type=_duration, help="judge the runs under this lower limit, as in 500ms"
    )
    for name, unit, default in (("time", "SECONDS", Options.time_shift), ("node", "N", Options.node_shift)):
        about = f"the shift of {name}s in geometric means and worst ratios (default: %(default)s)"
        add(f"--{name}-shift", metavar=unit, type=non_negative, default=default, help=about)
    about = "draw at most N plots of each kind (default: %(default)s)"
    add("--max-plots", metavar="N", type=_count, default=Options.max_plots, help=about)
