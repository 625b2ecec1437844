"""Finding the tilebench program."""

import os
import shutil
from pathlib import Path

from .errors import InputError


def own_program() -> str | None:
    """pip puts it into this package, and `cmake --install` a link to it. A checkout has it in build/."""
    package = Path(__file__).resolve().parent
    checkout = package.parent.parent
    in_checkout = package.parent.name == "python" and (checkout / "CMakeLists.txt").exists()
    place = checkout / "build/tilebench" if in_checkout else package / "tilebench"
    return shutil.which(str(place))


def find_program() -> str:
    if chosen := os.environ.get("TILEBENCH_PROGRAM"):
        if found := shutil.which(chosen):
            return found
        raise InputError(f"TILEBENCH_PROGRAM is '{chosen}', which is no program")
    if found := own_program() or shutil.which("tilebench"):
        return os.path.realpath(found)
    raise InputError(
        "the tilebench program was not found. `pip install .` in the checkout builds it; "
        "or put a build of it on PATH, or name one in TILEBENCH_PROGRAM"
    )
