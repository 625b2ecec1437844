"""runs.csv in other hands."""

import csv
import zlib


def save(path, rows, columns=None, encoding="utf-8", **dialect):
    with open(path, "w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, columns or list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def check_of(row):
    """As docs/results.md defines it, for a row whose columns are in tilebench's order."""
    covered = list(row)[: list(row).index("row_check")]
    joined = "\0".join(row[name].removeprefix("'") for name in covered).rstrip("\0")
    return f"x{zlib.crc32(joined.encode()):08x}"


def forged(row, **cells):
    """What a tilebench that came to these cells would have written."""
    row = {**row, **cells}
    return {**row, "row_check": check_of(row)}
