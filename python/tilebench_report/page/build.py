"""Puts the page together."""

import base64
import hashlib
import html
import io
import json
from importlib import resources

from ..analysis.opening import headline_and_lead
from ..analysis.study import Study
from ..pictures.album import Album
from ..tables.latex import to_latex
from ..tables.model import Table
from ..tables.plain import to_csv, to_markdown
from . import grids, opening
from .figures import Drawn, dark_colours, data_url, figure
from .gallery import gallery
from .markup import MOST_ROWS, escape, html_table, notes

_ASSETS = resources.files("tilebench_report.page")
_SCRIPTS = ("values.js", "detail.js", "grid.js", "plots.js", "page.js")


def build_page(
    study: Study, tables: dict[str, Table], instances: Table, plots: Drawn, album: Album, remarks: list[str]
) -> bytes:
    """`instances` is that table with all its columns."""
    colours = {name: look.colour for name, look in study.looks.items()}

    def figures(*kinds: str) -> str:
        return "".join(figure(plots, kind, study.looks) for kind in kinds)

    def shown(*wanted: str) -> str:
        return "".join(_table_block(tables[name], colours) for name in wanted if name in tables)

    # What was asked for, or what the suite is about, comes before the contest between all strategies.
    scoreboard = opening.scoreboard(study, colours)
    finding = shown("versus", "differences") + shown("history") + figures("history") + shown("ablation")
    curves = figures("cactus", "profile")
    comparisons = f'<div class="two">{curves}</div>' * bool(curves) + figures("scatter")
    sections = {
        "Winners": [scoreboard if finding else ""],
        "Plots": [comparisons + notes(remarks) if plots else ""],
        "Summary": [shown("summary", "totals", "worst")],
        "Pairs": [shown("pairs")],
        "Seeds": [figures("distribution"), shown("seeds"), figures("tail")],
        "Sweeps": [shown("sweeps"), figures("sweep")],
        "Bounds": [shown("gaps", "integrals"), figures("bounds"), shown("bounds")],
        "Solutions": [gallery(study, album)],
        "Pruning": [shown("rules", "counters"), figures("depth")],
        "Growth": [figures("transition", "growth"), shown("growth", "medians")],
        "Instances": [*grids.instances_grid(instances, tables["instances"]), notes(instances.notes)],
        "Runs": grids.runs_grid(study),
        "Provenance": [html_table(tables["provenance"], colours), _configs(study)],
    }
    sections = {title: parts for title, parts in sections.items() if any(parts)}
    links = "".join(f'<a href="#{title.lower()}">{title}</a>' for title in sections)
    headline, lead = headline_and_lead(study)
    body = [
        f'<nav><a href="#top" class="home">{escape(study.results.title)}</a>{links}</nav><main id="top">'
        f"{opening.alerts(study, tables.get('failures'), colours)}"
        f'<header><p class="scope">{escape(study.scope)}</p><h1>{escape(headline)}</h1>'
        f'<p class="lead">{escape(lead)}</p></header>{finding or scoreboard}\n'
    ]
    for title, parts in sections.items():
        body += [f'<section id="{title.lower()}"><h2>{title}</h2>', *parts, "</section>\n"]
    body.append('<noscript><p class="warning">Instances and Runs need JavaScript.</p></noscript></main>')
    return _document(f"{study.results.title}: {headline}", body)


def _document(title: str, body: list[str]) -> bytes:
    """The parts are joined as bytes: as one string, a single wide character would double the size of all."""
    script = "".join((_ASSETS / name).read_text("utf-8") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title>\n"
        f"<style>{(_ASSETS / 'page.css').read_text('utf-8')}{dark_colours(':root')}</style></head>\n<body>"
    )
    page = io.BytesIO()
    for part in (head, *body, f"\n<script>{script}</script></body></html>\n"):
        page.write(part.encode(errors="backslashreplace"))
    return page.getvalue()


def _table_block(table: Table, colours: dict[str, str]) -> str:
    """Offers the table in the other formats too, since the page is often passed on alone."""
    formats = (("md", "Markdown", to_markdown), ("tex", "LaTeX", to_latex), ("csv", "CSV", to_csv))
    links = [
        f'<a download="{table.name}.{extension}" '
        f'href="{data_url("application/octet-stream", write(table).encode())}">{words}</a>'
        for extension, words, write in formats
        if len(table.rows) <= MOST_ROWS
    ]
    heading = f'<div class="heading"><h3>{escape(table.title)}</h3>{"".join(links)}</div>'
    return heading + html_table(table, colours)


def _configs(study: Study) -> str:
    return "".join(
        f"<details><summary>Configuration of {escape(label)}</summary><pre>"
        f"{html.escape(json.dumps(folder.manifest['config'], indent=1))}</pre></details>"
        for label, folder in study.results.folders.items()
        if folder.manifest.get("config")
    )
