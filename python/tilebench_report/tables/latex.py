"""Tables for booktabs, in ASCII wherever possible so that any engine and font encoding takes them."""

import unicodedata
from functools import cache, partial

from ..text import printable
from .fitting import BOLD, COLUMN_GAP_PT, TEXT_WIDTH, Panel, break_word, fit, width_of
from .model import Kind, Mark, Table, map_distinct

ROWS_ON_A_PAGE = 32
_LINES_ON_A_PAGE = 54

_SYMBOLS = {
    **{special: f"\\{special}" for special in "#$%&_{}"},
    # After \\ or \midrule these would be read as an argument.
    **{bracket: f"{{{bracket}}}" for bracket in "[]*("},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    "-": "-{}",
    "–": "--",
    "−": "$-$",
    "×": r"$\times$",
    "µ": r"$\mu$",
    "±": r"$\pm$",
    "≈": r"$\approx$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "∞": r"$\infty$",
    "²": "$^2$",
    "ⁿ": "$^n$",
    "…": r"\dots{}",
    **{letter: f"\\{name}{{}}" for letter, name in zip("ßøØłŁæÆ", "ss o O l L ae AE".split(), strict=True)},  # noqa: SIM905
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_EMPHASIS = {Mark.BEST: r"\bfseries", Mark.VIRTUAL: r"\itshape"}


@cache
def _character(character: str) -> str:
    if character in _SYMBOLS or character.isascii():
        return _SYMBOLS.get(character, character)
    base, *accents = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    # pdfLaTeX stops at a character it has no font for; XeLaTeX and LuaLaTeX go on.
    return f"\\ifdefined\\Umathchar {character}\\else{{[U+{ord(character):04X}]}}\\fi{{}}"


def latex_text(words: str) -> str:
    return "".join(map(_character, printable(words)))


def _cell(kind: Kind, width: float, words: str, align: str = "t", emphasis: str = "") -> str:
    """What is too wide for its column is wrapped."""
    if width_of(words) * (BOLD if emphasis == r"\bfseries" else 1) <= width:
        return f"{{{emphasis} {latex_text(words)}}}" if emphasis else latex_text(words)
    parts = (r"\allowbreak{}".join(map(latex_text, break_word(word, width))) for word in words.split(" "))
    side = r"\raggedright" if kind is Kind.NAME else r"\raggedleft"
    return f"\\parbox[{align}]{{{width:.2f}em}}{{{side}{emphasis}\\strut {' '.join(parts)}\\strut}}"


def _panel_lines(table: Table, shown: list[list[str]], panel: Panel, environment: str) -> list[str]:
    """A group's name has a line to itself, which saves a column."""
    kinds = {at: table.visible[at].kind for at in panel}
    alignment = "".join("l" if kind is Kind.NAME else "r" for kind in kinds.values())
    titles = (_cell(kinds[at], width, table.visible[at].title, "b") for at, width in panel.items())
    lines = [
        f"\\begin{{{environment}}}{{@{{}}{alignment}@{{}}}}",
        r"\toprule",
        " & ".join(titles) + r" \\",
        r"\midrule" + r"\endhead" * (environment == "longtable"),
    ]
    columns = [map_distinct(partial(_cell, kinds[at], width), shown[at]) for at, width in panel.items()]
    for number, (cells, mark) in enumerate(zip(zip(*columns, strict=True), table.marks, strict=True)):
        if table.group_starts[number]:
            name = _cell(Kind.NAME, TEXT_WIDTH, shown[0][number])
            lines += [r"\addlinespace"] * bool(number)
            lines.append(
                f"\\multicolumn{{{len(panel)}}}{{@{{}}l@{{}}}}{{\\textsl{{{name}}}}} \\\\"
                + "*" * (environment == "longtable")
            )
        if mark is not Mark.NONE:
            cells = tuple(_marked(kinds[at], width, shown[at][number], mark) for at, width in panel.items())
        lines.append(" & ".join(cells) + r" \\")
    return [*lines, r"\bottomrule", f"\\end{{{environment}}}%"]


def _marked(kind: Kind, width: float, words: str, mark: Mark) -> str:
    emphasis = _EMPHASIS.get(Mark.BEST if "WRONG" in words else mark, "")
    return _cell(kind, width, words, emphasis=emphasis * bool(words))


def to_latex(table: Table) -> str:
    """A bare tabular, for the author to caption and place; a longtable if it needs more than a page.

    It fits the text width of `article`. Columns that do not are continued in a panel below.
    """
    shown = table.cells(str)
    panels = fit(table, shown)
    height = len(panels) * (len(table.rows) + 1.5 * sum(table.group_starts) + 3)
    is_long = len(table.rows) > ROWS_ON_A_PAGE or height > _LINES_ON_A_PAGE
    blocks = [_panel_lines(table, shown, panel, "longtable" if is_long else "tabular") for panel in panels]
    body = [line for block in blocks for line in block]
    if len(panels) > 1 and not is_long:
        stacked = [line for block in blocks for line in (*block, r"\\ \addlinespace")]
        body = [r"\begin{tabular}{@{}l@{}}", *stacked[:-1], r"\end{tabular}%"]
    lines = [
        f"% {printable(table.title)}. Needs \\usepackage{{booktabs{',longtable' * is_long}}}.",
        *(f"% {printable(note)}" for note in table.notes),
        f"\\begingroup\\footnotesize\\setlength{{\\tabcolsep}}{{{COLUMN_GAP_PT / 2:g}pt}}%",
        *[r"\noindent"] * (not is_long),
        *body,
        r"\endgroup",
    ]
    return "\n".join([*lines, ""])


def latex_document(tables: list[Table]) -> str:
    """Shows every table, from the files that `to_latex` gave."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage{booktabs,longtable}",
        r"\setlength{\LTleft}{0pt}",
        r"\raggedright",
        r"\begin{document}",
    ]
    for table in tables:
        lines += [
            f"\\subsection*{{{_cell(Kind.NAME, TEXT_WIDTH / 2, table.title)}}}",
            f"\\input{{{table.name}.tex}}",
            f"\\par\\medskip{{\\footnotesize {_cell(Kind.NAME, TEXT_WIDTH, ' '.join(table.notes))}\\par}}",
        ]
    return "\n".join([*lines, r"\end{document}", ""])
