"""`pack` as weighted set packing, the model that all three general solvers are given."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from protocol import BadRequest, Bounds, Request

Cell = tuple[int, int]
Shape = tuple[Cell, ...]

# A solver's bound is exact only up to its tolerances, so 11.99999 must not round down to 11.
BOUND_SLACK = 1e-4


@dataclass(frozen=True)
class Row:
    """At most `limit` of these placements are chosen."""

    placements: tuple[int, ...]
    limit: int


@dataclass
class Model:
    """Choose placements of the greatest total weight, within every row."""

    weights: list[int] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    area_bound: int = 0

    def bounds(self, chosen: Iterable[int], dual_bound: float, solver_s: float, nodes: int) -> Bounds:
        """A solver's outcome in whole numbers. Its packing is checked and weighed here."""
        picked = set(chosen)
        if any(len(picked.intersection(row.placements)) > row.limit for row in self.rows):
            raise RuntimeError("the solver returned a packing that breaks a constraint")
        lower = sum(self.weights[placement] for placement in picked)
        upper = math.floor(min(dual_bound + BOUND_SLACK, self.area_bound))
        return Bounds(lower, upper, solver_s, nodes)


def cells_of(rows: list[str], mark: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == mark]


def orientations(cells: list[Cell], rotate: bool, reflect: bool) -> list[Shape]:
    """The distinct orientations, each relative to its first cell in reading order."""
    found = set()
    for side in [cells, [(r, -c) for r, c in cells]] if reflect else [cells]:
        for _ in range(4 if rotate else 1):
            top, left = min(side)
            found.add(tuple(sorted((r - top, c - left) for r, c in side)))
            side = [(c, -r) for r, c in side]
    return sorted(found)


def build_model(request: Request) -> Model:
    free = cells_of(request["board"], ".")
    free_set = set(free)
    by_cells = request.get("maximize") == "cells"
    model = Model()
    covering: dict[Cell, list[int]] = defaultdict(list)
    best_a_cell = Fraction(0)
    for number, piece in enumerate(request["pieces"], 1):
        cells = cells_of(piece["shape"], "#")
        if not cells:
            raise BadRequest(f"piece {number} has no cell")
        weight = len(cells) if by_cells else piece.get("worth") or 1
        best_a_cell = max(best_a_cell, Fraction(weight, len(cells)))
        first = len(model.weights)
        shapes = orientations(cells, request.get("rotate", True), request.get("reflect", False))
        for top, left in free:
            for shape in shapes:
                placed = [(top + r, left + c) for r, c in shape]
                if free_set.issuperset(placed):
                    for cell in placed:
                        covering[cell].append(len(model.weights))
                    model.weights.append(weight)
        if piece.get("copies") is not None:
            model.rows.append(Row(tuple(range(first, len(model.weights))), piece["copies"]))
    model.rows += [Row(tuple(covering[cell]), 1) for cell in sorted(covering)]
    model.rows = [row for row in dict.fromkeys(model.rows) if len(row.placements) > row.limit]
    model.area_bound = math.floor(len(covering) * best_a_cell)
    return model
