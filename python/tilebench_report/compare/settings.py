"""What counts as a regression, and the flags that say so."""

import argparse
from dataclasses import dataclass

from ..options import non_negative


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.1
    clock: str = "auto"
    nodes: str = "threshold"


def _percentage(text: str) -> float:
    value = non_negative(text.removesuffix("%"))
    if 0 < value < 1 and not text.endswith("%"):
        raise argparse.ArgumentTypeError(f"'{text}' is ambiguous: write {text}% or {100 * value:g}%")
    return value


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "ignore smaller changes in time, nodes and bounds (default: %(default)g%%)"
    add("--threshold", metavar="PERCENT", type=_percentage, default=100 * Settings.threshold, help=about)
    about = "the clock to judge by; auto (the default) allows for a busy machine"
    add("--time", dest="clock", choices=("auto", "wall", "cpu", "ignore"), default=Settings.clock, help=about)
    about = "fail when nodes rise past the threshold (the default), when any count differs, or never"
    add("--nodes", choices=("threshold", "exact", "ignore"), default=Settings.nodes, help=about)
    add("--format", choices=("text", "markdown", "json"), default="text", help="default: text")
    add("--all", action="store_true", help="list every change, not only the first of each kind")
