"""Finding the tilebench program."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from .errors import InputError


class NoProgramError(InputError):
    pass


def find_program() -> str:
    if chosen := os.environ.get("TILEBENCH_PROGRAM"):
        if found := shutil.which(chosen):
            return found
        raise NoProgramError(f"TILEBENCH_PROGRAM is '{chosen}', which is no program")
    package = Path(__file__).resolve().parent
    places = [package / "tilebench"]  # a relative link that `cmake --install` makes
    checkout = package.parent.parent
    if package.parent.name == "python" and (checkout / "CMakeLists.txt").exists():
        places.append(checkout / "build/tilebench")
    places.append(Path(sys.prefix, "bin/tilebench"))
    for candidate in [*map(str, places), "tilebench"]:
        if found := shutil.which(candidate):
            return os.path.realpath(found)
    prefix = shlex.quote(sys.prefix) if sys.prefix != sys.base_prefix else "/usr/local"
    raise NoProgramError(
        "the tilebench program was not found, and pip does not build it. In the checkout, run\n"
        f"  cmake -S . -B build && cmake --build build -j && cmake --install build --prefix {prefix}\n"
        "or put a build of it on PATH, or name one in TILEBENCH_PROGRAM"
    )
