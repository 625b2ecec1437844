"""From cells of text to names, exact integers and seconds. What is ambiguous is refused, not guessed."""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar

from .sheet import Sheet

T = TypeVar("T")

_SCIENTIFIC = re.compile(r"[0-9]+([.,][0-9]*)?[eE][+-]?[0-9]+")
_DECIMAL = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_GROUPED = re.compile("[1-9][0-9]{0,2}([,.' \u00a0\u202f’])[0-9]{3}(\\1[0-9]{3})*")
_COULD_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_LONGEST_TIME_S = 1e12


def exact(digits: str) -> int:
    """int() alone refuses text of more than 4,300 digits."""
    return int(Decimal(digits))


class Values:
    """Reads the columns of one sheet. An absent column reads as empty cells."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.decimal_mark = _decimal_mark(sheet)

    def text(self, column: str) -> list[str]:
        return self._convert(column, lambda cell: cell.removeprefix("'"))

    def word(self, column: str, allowed: Sequence[str]) -> list[str]:
        def parse(cell: str) -> str:
            word = cell.strip().lower()
            if word not in allowed:
                raise ValueError(f"is none of {', '.join(filter(None, allowed))}")
            return word

        return self._convert(column, parse)

    def digits(self, column: str) -> list[str]:
        """Integers stay text, since a count may have thousands of digits."""
        return self._convert(column, self._digits)

    def numbers(self, column: str) -> list[float]:
        """Integers that are only used in statistics, so that rounding does no harm."""

        def parse(cell: str) -> float:
            rounded = _SCIENTIFIC.fullmatch(cell.strip())
            value = float(cell.replace(",", ".") if rounded else self._digits(cell) or "nan")
            if value > 1e200:
                raise ValueError("is too large")
            return value

        return self._convert(column, parse)

    def quantities(self, column: str) -> list[int | float]:
        """What a solver counted. It may be negative or a fraction, and a whole number stays exact.

        One too large for a float, which release 1.1 recorded, is infinite.
        """

        def parse(cell: str) -> int | float:
            plain = cell.strip().removeprefix("'").replace(self.decimal_mark, ".")
            if not _DECIMAL.fullmatch(plain.removeprefix("-")):
                raise ValueError("is not a number")
            return int(plain) if plain.removeprefix("-").isdigit() else float(plain)

        return self._convert(column, parse)

    def seconds(self, column: str) -> list[float]:
        return self._convert(column, self._seconds)

    def parameter(self, column: str) -> list[str]:
        def parse(cell: str) -> str:
            cell = cell.removeprefix("'")
            localised = self.decimal_mark == "," and re.fullmatch(r"-?[0-9]+,[0-9]+([eE][+-]?[0-9]+)?", cell)
            return cell.replace(",", ".") if localised else cell

        return self._convert(column, parse)

    def _convert(self, column: str, parse: Callable[[str], T]) -> list[T]:
        if column not in self.sheet.columns:
            return [parse("")] * len(self.sheet.lines)
        cells = self.sheet.columns[column]
        parsed: dict[str, T] = {}
        for cell in dict.fromkeys(cells):
            try:
                parsed[cell] = parse(cell)
            except ValueError as cause:
                raise self.sheet.error(column, cell, str(cause)) from None
        return [parsed[cell] for cell in cells]

    def _digits(self, cell: str) -> str:
        cell = cell.strip().removeprefix("'")
        if not cell or (cell.isascii() and cell.isdigit()):
            return cell.lstrip("0") or cell[:1]
        if _SCIENTIFIC.fullmatch(cell):
            raise ValueError(
                "has lost digits, as happens when a spreadsheet saves a long integer; "
                "use the original file, or import this column as text"
            )
        whole, mark, fraction = cell.partition(self.decimal_mark)
        if not (mark and fraction.strip("0")) and not re.fullmatch(r"[1-9][0-9]{0,2}\.000", cell):
            ungrouped = self._ungroup(whole)
            if ungrouped.isascii() and ungrouped.isdigit():
                return ungrouped
        raise ValueError("is not a whole number in plain digits")

    def _seconds(self, cell: str) -> float:
        cell = cell.strip()
        if not cell:
            return math.nan
        whole, mark, fraction = cell.partition(self.decimal_mark)
        whole = self._ungroup(whole)
        plain = f"{whole}.{fraction}" if mark else whole
        if "." in whole or not _DECIMAL.fullmatch(plain) or float(plain) > _LONGEST_TIME_S:
            raise ValueError(
                f"is not a number of seconds (this file's decimal mark is '{self.decimal_mark}')"
            )
        if not mark and _COULD_BE_THOUSANDS.fullmatch(cell):
            raise ValueError("could be thousands or a fraction; save the file without digit grouping")
        return float(plain)

    def _ungroup(self, whole: str) -> str:
        grouped = _GROUPED.fullmatch(whole)
        return whole.replace(grouped[1], "") if grouped else whole


def _decimal_mark(sheet: Sheet) -> str:
    """The mark of the first time that leaves no doubt."""
    for column in ("wall_s", "cpu_s", "time_limit_s"):
        for cell in sheet.columns.get(column, ()):
            marks: list[str] = re.findall("[.,]", cell)
            if marks and marks.count(marks[-1]) == 1 and not _COULD_BE_THOUSANDS.fullmatch(cell.strip()):
                return marks[-1]
    return "."
