"""What is in 1.0/ and 1.1/ was written for that release or made by it. Never edit it to pass a test."""

import runpy
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
Tilebench = runpy.run_path(str(HERE.parent / "cli/conftest.py"))["Tilebench"]


@pytest.fixture
def release():
    """A test that is about another one has it as a parameter."""
    return "1.0"


@pytest.fixture
def tilebench(tmp_path, release):
    """Today's program, in a folder that holds a copy of the release's files."""
    shutil.copytree(HERE / release, tmp_path, dirs_exist_ok=True)
    return Tilebench(tmp_path)
