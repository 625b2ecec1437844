"""Other people's programs, for the tests of `check` and `command:`."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parent / "solutions"
PYTHON_COUNT = [sys.executable, "-S", str(SOLUTIONS / "boardcover.py")]

# Starts one child in its group and one outside it, lists all three in the file `pids`, and hangs.
FORKS_AND_HANGS = (
    "sleep 300 & one=$!; setsid sleep 300 & echo $$ $one $! > draft; mv draft pids; "
    "trap '' TERM INT HUP; while :; do sleep 1; done"
)


def compile_pack(folder, mistake="NONE"):
    program = folder / "a.out"
    subprocess.run(["cc", "-O2", f"-D{mistake}", "-o", program, SOLUTIONS / "boardcover2.c"], check=True)
    return [str(program)]


def compile_java(folder, name):
    if not shutil.which("javac"):
        pytest.skip("Java is not installed")
    subprocess.run(["javac", "-d", folder, SOLUTIONS / f"{name}.java"], check=True)
    return ["java", "-cp", str(folder), name]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def survivors(folder):
    """Those of FORKS_AND_HANGS that still run."""
    pids = (folder / "pids").read_text().split()
    assert len(pids) == 3
    return [pid for pid in pids if is_running(pid)]
