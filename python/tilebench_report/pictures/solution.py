"""One solution, as the harness writes it in JSON, as a figure of the page."""

import html
from collections.abc import Mapping
from typing import Any

from ..problems import PROBLEMS, Instance, is_cover
from ..text import option_lines, printable
from .drawing import Drawing

_MOST_PIECES = 12

Solution = Mapping[str, Any]


def _escape(words: object) -> str:
    return html.escape(printable(str(words)))


def request_for(solution: Solution) -> dict[str, object]:
    instance = solution["instance"]
    if is_cover(instance):
        return {}
    request = {"preview": True, "witness": solution.get("witness")}
    if PROBLEMS[instance["problem"]].has_figures:
        return request | {"shapes": instance["figures"]}
    pieces = instance["pieces"]
    return request | {
        **{key: instance.get(key) for key in ("lattice", "wrap")},
        "board": instance["board"],
        "labels": solution.get("labels") if len(pieces) > 1 else None,
        "shapes": [piece["shape"] for piece in pieces[:_MOST_PIECES]],
    }


def figure(solution: Solution, drawing: Drawing, is_stored: bool) -> tuple[str, str]:
    """The board, and the caption that goes under the instance's name."""
    if drawing.error:
        raise ValueError(drawing.error)
    return _board(solution, drawing), (
        f"<span>{_escape(_answer(solution))}</span>"
        f"{_geometry(solution['instance'])}"
        f'<div class="pieces">{_pieces(solution["instance"], drawing)}</div>'
        f'<small class="whose">{_escape(_whose(solution, is_stored))}</small>'
    )


def _is_solid(instance: Instance) -> bool:
    """An empty row lies between layers."""
    return "lattice" in instance and "" in instance["board"]


def _board(solution: Solution, drawing: Drawing) -> str:
    if is_cover(solution["instance"]):
        lines = option_lines(solution.get("witness") or [], solution.get("labels") or [])
        listed = "".join(f"<li>{_escape(line)}</li>" for line in lines)
        return f'<ul class="options" tabindex="0" aria-label="Chosen options">{listed}</ul>' if lines else ""
    if _is_solid(solution["instance"]) and not drawing.note:
        return f'<div class="solid">{drawing.svg}</div>'
    return f"<div>{drawing.svg}<span>{drawing.note}</span></div>" if drawing.note else drawing.svg


def _answer(solution: Solution) -> str:
    instance, lower, upper = solution["instance"], solution.get("lower"), solution.get("upper")
    solved = solution.get("status") == "solved"
    value = (
        str(lower) if solved else f"at least {lower or 0}" if upper is None else f"{lower or 0} to {upper}"
    )
    words = PROBLEMS[instance["problem"]].describe(value, instance)
    return f"{instance['problem']}: {words}" + ("" if solved else ", when this search was stopped")


def _geometry(instance: Instance) -> str:
    facts = []
    if lattice := instance.get("lattice"):
        facts.append(f"{lattice} lattice")
    if wrap := instance.get("wrap"):
        facts.append(f"{' and '.join(wrap)} wrap round")
    if _is_solid(instance):
        facts.append("layers from the bottom; a piece goes on ▲ above or ▼ below")
    return f'<small class="whose">{_escape("; ".join(facts))}</small>' if facts else ""


def _whose(solution: Solution, is_stored: bool) -> str:
    instance = solution["instance"]
    noun, part = (
        ("solution", "option") if is_cover(instance) else (PROBLEMS[instance["problem"]].witness, "piece")
    )
    if not solution.get("witness"):
        if solution.get("status") == "solved" and solution.get("lower") == "0":
            return f"There is no {noun} to show."
        if solution.get("witness") == []:
            return f"This {noun} is the empty one, which needs no {part}."
        return f"No {noun} was saved." if is_stored else f"A short search for this report found no {noun}."
    if not is_stored:
        return f"This {noun} was found by {solution['strategy']} for this report, and is no run's own."
    if strategy := solution.get("strategy"):
        return f"This {noun} is from the run of {strategy}."
    return f"This {noun} is from the run of a built-in strategy; the folder does not say which."


def _facts(piece: Mapping[str, Any]) -> str:
    copies, worth = piece.get("copies"), piece.get("worth")
    facts = [
        piece.get("label"),
        copies not in (None, 1) and f"×{copies}",
        worth not in (None, 1) and f"worth {worth}",
    ]
    words = " ".join(map(str, filter(None, facts)))
    return f"<small>{_escape(words)}</small>" if words else ""


def _pieces(instance: Instance, drawing: Drawing) -> str:
    if "pieces" not in instance:
        return "".join(drawing.shapes)
    pieces = instance["pieces"]
    listed = zip(drawing.shapes, pieces, strict=False)
    parts = [f"<div>{shape}{_facts(piece)}</div>" for shape, piece in listed]
    if len(pieces) > _MOST_PIECES:
        parts.append(f"<small>and {len(pieces) - _MOST_PIECES:,} more</small>")
    return "".join(parts)
