"""One look for each strategy, in every figure and on the page."""

from dataclasses import dataclass, replace

# Okabe and Ito's colours for colour-blind readers (less their yellow, too pale for a line), then Paul Tol's.
COLOURS = (
    *("#e69f00", "#56b4e9", "#009e73", "#0072b2", "#d55e00", "#cc79a7", "#000000", "#332288"),
    *("#999933", "#882255", "#44aa99", "#aa4499", "#117733", "#cc6677", "#888888", "#997700"),
)
# What those become that would not show on a dark page.
IN_THE_DARK = {"#000000": "#e4e7eb", "#332288": "#8f80e8", "#882255": "#c9578f", "#117733": "#5cb85c"}
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.")
# These keep their colour from one report to the next.
LADDER = ("plain", "bitmask", "bound", "memo", "auto")


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str
    dashes: str
    number: int | None = None  # by which the page picks out its lines


def looks(names: list[str], revisions: dict[str, list[str]]) -> dict[str, Look]:
    """The revisions of a strategy share its colour, and differ in their dashes and markers."""
    revised = {name for line in revisions.values() for name in line}
    own = list(dict.fromkeys([*revisions, *(name for name in names if name not in revised)]))
    taken = {name: LADDER.index(name) for name in own if name in LADDER}
    free = (slot for slot in range(len(own) + len(LADDER)) if slot not in taken.values())
    found = {}
    for name in own:
        slot = taken[name] if name in taken else next(free)
        for age, each in [(0, name), *enumerate(reversed(revisions.get(name, [])))]:
            marker = MARKERS[(slot + age) % len(MARKERS)]
            dashes = DASHES[(age if revisions else slot // len(MARKERS)) % len(DASHES)]
            found[each] = Look(COLOURS[slot % len(COLOURS)], marker, dashes)
    return {name: replace(look, number=number) for number, (name, look) in enumerate(found.items())}
