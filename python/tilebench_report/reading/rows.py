"""A stored CSV file as a data frame. The program reads and checks it, as it does to resume a suite."""

import re
import subprocess
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from tempfile import TemporaryFile

import pandas as pd

from ..errors import InputError
from ..locating import find_program

_SPEAKER, _WARNING = "tilebench: ", "tilebench: warning: "


def read_rows(
    path: Path,
    required: Sequence[str],
    floats: Collection[str],
    is_wanted: Callable[[str], bool],
    warnings: list[str],
) -> pd.DataFrame:
    """All but the `floats` are text, in which a missing value is empty."""
    with TemporaryFile() as rows:
        # The path may be that of an inherited pipe.
        command = [find_program(), "rows", str(path), *required]
        done = subprocess.run(command, stdout=rows, stderr=subprocess.PIPE, close_fds=False, check=False)
        said = done.stderr.decode(errors="replace").splitlines()
        if done.returncode:
            faults = [line.removeprefix(_SPEAKER) for line in said if not line.startswith(_WARNING)]
            raise InputError("\n".join(faults) or f"{path}: reading ended with status {done.returncode}")
        warnings += [f"{line.removeprefix(_WARNING).removeprefix(f'{path.parent}/')}." for line in said]
        rows.seek(0)
        header = pd.read_csv(rows, header=None, nrows=1, dtype=str, keep_default_na=False).iloc[0]
        names = _identifiers(list(header))
        kept = [name for name, typed in zip(names, header, strict=True) if typed and is_wanted(name)]
        rows.seek(0)
        return pd.read_csv(
            rows,
            header=0,
            names=names,
            usecols=kept,
            dtype={name: float if name in floats else object for name in kept},
            keep_default_na=False,
            na_values={name: [""] for name in floats},
        )


def _identifiers(header: list[str]) -> list[str]:
    """`My notes` is `my_notes`, unless another column has that name."""
    names = list(header)
    for place, typed in enumerate(header):
        if (name := re.sub(r"[\s-]+", "_", typed.strip().lower())) not in names:
            names[place] = name
    return names
