"""Failures that the user can mend, and the exit codes that go with them."""

import difflib
from collections.abc import Iterable

EXIT_DONE = 0
EXIT_REGRESSION = 1


class UserError(Exception):
    """Shown as one line, with no traceback."""

    exit_code: int


class InputError(UserError):
    exit_code = 2


class OutputError(UserError):
    exit_code = 3


def choices(names: Iterable[str], most: int = 20) -> str:
    known = list(names)
    return ", ".join(known[:most]) + f" and {len(known) - most:,} more" * (len(known) > most) or "none"


def unknown(what: str, name: str, names: Iterable[str], most: int = 20) -> InputError:
    known = list(names)
    nearest = difflib.get_close_matches(name, known, n=1)
    hint = f"did you mean '{nearest[0]}'? " if nearest else ""
    return InputError(f"unknown {what} '{name}'; {hint}there are: {choices(known, most)}")
