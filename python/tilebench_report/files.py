"""Writing results."""

import os
from collections.abc import Mapping
from pathlib import Path

from .errors import OutputError


def write_files(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """Each file is replaced whole or not at all. None removes one."""
    for name, content in files.items():
        path = folder / name
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            if content is None:
                path.unlink(missing_ok=True)
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(content)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise OutputError(f"cannot write {path}: {error.strerror}") from None
