"""`scripts/regenerate`."""

import os
import re
import sys
from pathlib import Path

from ..errors import EXIT_DONE, EXIT_REGRESSION, InputError
from ..files import write_files
from ..plots.canvas import CREATOR
from ..text import plural
from .embed import fill_page
from .measure import measure, source_of
from .suite import Suite, read_suite

PUBLISHED = Path("results/published")
REPORTS = Path("results/reports")


def regenerate(root: Path, check: bool, in_full: bool, rerun: list[str] | None) -> int:
    if rerun is not None:
        sources = {name: source_of(root, name) for name in rerun or _suites(root)}
        if not sources:
            raise InputError("nothing is published yet; name the suites to measure, as in --rerun judge")
        for name, source in sources.items():
            measure(root, source, root / PUBLISHED / name)
    suites = {name: read_suite(root / PUBLISHED / name) for name in _suites(root)}
    wanted = _wanted_files(root, suites)
    if in_full:
        for name, suite in suites.items():
            write_files(root / REPORTS / name, {file: make() for file, make in suite.files.items()})
        print(f"Every table and plot is in {REPORTS}/.", file=sys.stderr)
    stale = {name: content for name, content in wanted.items() if _current(root / name) != content}
    if not check:
        write_files(root, stale)
    elif foreign := [name for name in stale if wanted[name] and _drawn_by_another_version(root / name)]:
        print(f"{plural(len(foreign), 'figure')} not checked: not drawn by {CREATOR}.", file=sys.stderr)
        stale = {name: content for name, content in stale.items() if name not in foreign}
    for name, content in stale.items():
        print(f"{'stale' if check else 'removed' if content is None else 'wrote'}: {name}")
    if check and stale:
        print("Run scripts/regenerate, and commit the result.", file=sys.stderr)
        return EXIT_REGRESSION
    print(f"The tables and figures of {plural(len(suites), 'suite')} are up to date.", file=sys.stderr)
    return EXIT_DONE


def _suites(root: Path) -> list[str]:
    return sorted(path.name for path in (root / PUBLISHED).glob("*") if path.is_dir())


def _wanted_files(root: Path, suites: dict[str, Suite]) -> dict[str, bytes | None]:
    """What each file should hold, or None if it should not be there because no page leads to it."""
    wanted: dict[str, bytes | None] = {}
    for pattern in ("README.md", "tables/*.*", "plots/*.svg"):
        for made in sorted((root / PUBLISHED).glob(f"*/{pattern}")):
            wanted[str(made.relative_to(root))] = None
    linked = []
    for page in [*root.glob("README.md"), *sorted(root.glob("docs/**/*.md"))]:
        name = str(page.relative_to(root))
        filled = fill_page(name, page.read_bytes().decode(errors="surrogateescape"), suites)
        wanted[name] = filled.encode(errors="surrogateescape")
        linked += _links(name, filled)
    makers = {
        str(PUBLISHED / name / file): make
        for name, suite in suites.items()
        for file, make in suite.files.items()
    }
    while linked:
        name = linked.pop()
        if name in makers:
            wanted[name] = content = makers.pop(name)()
            linked += _links(name, content.decode()) if name.endswith(".md") else []
    return wanted


def _links(name: str, page: str) -> list[str]:
    targets = re.findall(r"\]\(([^)#]+)", page)
    return [os.path.normpath(Path(name).parent / target) for target in targets]


def _current(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _drawn_by_another_version(path: Path) -> bool:
    """Each Matplotlib writes other bytes for the same figure, which is no reason to fail a check."""
    creator = re.search(rb"<dc:title>(Matplotlib [^<]+)<", _current(path) or b"")
    return creator is not None and creator[1] != CREATOR.encode()
