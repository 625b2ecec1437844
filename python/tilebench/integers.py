"""Python refuses to turn an int of more than 4,300 digits into text or back, and counts get longer than that.

Decimal has no such limit, so the interpreter's setting can stay as the user has it.
"""

from decimal import Decimal

from tilebench_report.text import exact

# The limit may be lowered, but not below 640 digits, which is more than either of these.
_ALWAYS_PRINTED_BITS = 2048
_ALWAYS_READ_DIGITS = 600


class LongInt(int):
    """An int that prints whatever its length."""

    def __repr__(self) -> str:
        return digits(self)


def digits(number: int) -> str:
    return str(Decimal(number))


def read_integer(text: str | None) -> int | None:
    if text is None:
        return None
    return int(text) if len(text) <= _ALWAYS_READ_DIGITS else printing(exact(text))


def printing(number: int) -> int:
    return LongInt(number) if number.bit_length() > _ALWAYS_PRINTED_BITS else number
