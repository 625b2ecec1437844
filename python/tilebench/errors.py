"""What can go wrong. Each exception's text is the program's own message, where it gave one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """An instance, a suite, an argument or a result folder was refused."""


class LimitError(Error):
    """A limit cut a list of tilings short."""


class OutputError(Error):
    """Results could not be written."""


class ProgramError(Error):
    """The program is missing or has died, or a strategy gave `solve` a witness that fails the check."""


class RunError(Error):
    """A suite ran to its end, but with wrong answers or crashes. `runs` has all of its rows."""

    runs: "pandas.DataFrame"
