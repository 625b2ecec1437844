"""The Python package as CMake installs it, used from outside the checkout. tests/pip has pip's way."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from test_install import build, call, prefix  # noqa: F401

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = "lib/python3/dist-packages"
WHICH_PROGRAM = "import tilebench.program; print(tilebench.program.find_program())"


def environment(**variables):
    """With no program on PATH, and no other way to the checkout."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("TILEBENCH", "PYTHON"))}
    return kept | {"PATH": "", "PYTHONDONTWRITEBYTECODE": "1"} | {k: str(v) for k, v in variables.items()}


def run_the_manual(python, folder, env):
    page = (ROOT / "docs/python.md").read_text()
    (folder / "suite.yaml").write_text(re.search("```yaml\n(.*?)```", page, re.S)[1])
    (folder / "examples.txt").write_text("\n".join(re.findall("```pycon\n(.*?)```", page, re.S)))
    said = call(python, "-m", "doctest", "-v", "-o", "ELLIPSIS", "examples.txt", cwd=folder, env=env)
    assert f"{page.count('>>> ')} passed" in said


def test_the_manual_runs_from_a_moved_prefix(prefix, tmp_path):  # noqa: F811
    env = environment(PYTHONPATH=prefix / PACKAGES)
    assert call(sys.executable, "-c", WHICH_PROGRAM, cwd=tmp_path, env=env) == f"{prefix}/bin/tilebench\n"
    run_the_manual(sys.executable, tmp_path, env)


def test_a_type_checker_sees_the_installed_types(prefix, tmp_path):  # noqa: F811
    if not find_spec("mypy"):
        pytest.skip("mypy is not installed")
    lines = [
        "import tilebench",
        'found = tilebench.solve("count", board=(6, 10), pieces=["I2", {"set": 5, "copies": range(2)}])',
        'tilebench.run({"instances": []}, out="x", only=["a"])',
        "answer: int | None = found.answer",
        "wrong: str = found.answer",
        'tilebench.solve("cuont", board="...")',
        'tilebench.solve("count", bord="...")',
        'tilebench.solve("count", board="...", pieces=[{"name": "I2", "worth": "much"}])',
        "typo = [piece.cels for piece in found.witness or ()]",
        'numbers: tuple[int, ...] | None = tilebench.solve("tile", dlx="a.dlx").witness',
        'pieces: tuple[tilebench.Placed, ...] = next(tilebench.tilings(board="..."))',
        "plain: tilebench.Result = found",
    ]
    (tmp_path / "mine.py").write_text("\n".join(lines))
    env = environment(PYTHONPATH=prefix / PACKAGES)
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert set(re.findall(r"^(.*?):(\d+): error", done.stdout, re.M)) == {("mine.py", n) for n in "56789"}


def test_the_licence_has_no_form_that_some_setuptools_refuses(tilebench):
    """New releases refuse a table, and those before 77 a string. All of them find the LICENSE file."""
    assert not re.search(r"^license\s*=", (tilebench.root / "pyproject.toml").read_text(), re.M)
