"""Count tilings, pack pieces and run benchmark suites, by way of the tilebench program.

>>> solve("count", board=(8, 8), pieces=["I2"]).answer
12988816
"""

from .errors import Error, InputError, LimitError, OutputError, ProgramError, RunError
from .instance import Board, Grid, Lattice, Piece, Problem
from .result import CoverResult, Result, Status
from .solving import solve, tilings
from .suites import load, run
from .witness import Cell, Placed

__all__ = [
    "Board",
    "Cell",
    "CoverResult",
    "Error",
    "Grid",
    "InputError",
    "Lattice",
    "LimitError",
    "OutputError",
    "Piece",
    "Placed",
    "Problem",
    "ProgramError",
    "Result",
    "RunError",
    "Status",
    "load",
    "run",
    "solve",
    "tilings",
]
