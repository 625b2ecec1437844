"""Measuring a published suite again. A run that fails or is interrupted leaves what is published alone."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from ..errors import InputError, UserError
from ..files import write_files
from .suite import FIGURES, SETUP

MEASURED = ("runs.csv", "manifest.json", "rules.csv", "depths.csv", "counters.csv", "bounds.csv")
PROGRAM = Path("build/tilebench")
# A virtual machine's model name often hides the generation, which the numbers give away.
_CPU_FIELDS = ("model name", "cpu family", "model", "CPU implementer", "CPU part")


class FailedRun(UserError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.exit_code = status if status > 0 else 128 - status


def source_of(root: Path, suite: str) -> Path:
    """The config or script that measures a suite. configs/a/b.yaml goes by `b` or `a-b`."""
    sources = {path.stem.removeprefix("measure_"): path for path in root.glob("scripts/measure_*.py")}
    for path in sorted(root.glob("configs/*/*.yaml")):
        sources |= {path.stem: path, f"{path.parent.name}-{path.stem}": path}
    sources |= {path.stem: path for path in root.glob("configs/*.yaml")}
    if suite not in sources:
        raise InputError(f"cannot measure '{suite}': there is no {suite}.yaml in configs/ or a folder of it")
    if not (root / PROGRAM).is_file():
        raise InputError(f"there is no {PROGRAM}; build it with: cmake -S . -B build && cmake --build build")
    return sources[suite].relative_to(root)


def measure(root: Path, source: Path, folder: Path) -> None:
    setup = [_cpu(), _output([str(PROGRAM), "--version"], root).decode().strip()]
    files: dict[str, bytes | None] = {}
    if source.suffix == ".py":
        print(source, file=sys.stderr)
        files[FIGURES] = _output([sys.executable, str(source)], root)
    else:
        scratch = root / _run_suite(root, source, folder.name)
        files = {
            name: (scratch / name).read_bytes() if (scratch / name).exists() else None for name in MEASURED
        }
        setup += _outside_versions(scratch / "manifest.json", root / source.parent)
    write_files(folder, {**files, SETUP: f"{'; '.join(setup)}.\n".encode()})


def _run_suite(root: Path, config: Path, name: str) -> Path:
    scratch = Path("results/rerun") / name
    command = [str(PROGRAM), "run", str(config), "-o", str(scratch), "--fresh"]
    print(shlex.join(command), file=sys.stderr)
    if status := subprocess.run(command, cwd=root, check=False).returncode:
        raise FailedRun(f"{config} ended with status {status} and was not published; see {scratch}", status)
    return scratch


def _output(command: list[str], folder: Path) -> bytes:
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False)
    if status := done.returncode:
        raise FailedRun(f"{shlex.join(command)} ended with status {status}, so nothing was published", status)
    return done.stdout


def _cpu() -> str:
    fields = dict(re.findall(r"^(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M))
    shown = [f"{name} {fields[name]}" for name in _CPU_FIELDS if name in fields]
    return ", ".join(shown).removeprefix("model name ").replace("cpu family", "family")


def _outside_versions(manifest: Path, config_folder: Path) -> list[str]:
    strategies = json.loads(manifest.read_bytes())["config"]["strategies"]
    outsiders = [strategy for strategy in strategies if "command" in strategy]
    commands = [each.get("version") or [*each["command"], "--version"] for each in outsiders]
    return [_output(command, config_folder).decode().strip() for command in commands]
