"""pip, without a network. These tests compile the program again, so .ci/run has them and scripts/test not."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TILEBENCH", ROOT / "build/tilebench")).resolve()
DEBIANS_WHEELS = "/usr/share/python-wheels"
SOLVE = "import tilebench; print(tilebench.solve('count', board=(8, 8), pieces='I2').answer)"


def attempt(*command, cwd, **variables):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("TILEBENCH", "PYTHON"))}
    env = kept | {name: str(value) for name, value in variables.items()}
    return subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)


def call(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_checkout(folder):
    def is_no_source(place, names):
        patterns = ("build*", ".*", "results", "tests") if Path(place) == ROOT else ("envs", "*.egg-info")
        return shutil.ignore_patterns("__pycache__", *patterns)(place, names)

    return shutil.copytree(ROOT, folder / "checkout", ignore=is_no_source)


def new_venv(folder):
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "a venv", cwd=folder)
    return folder / "a venv"


def pip(venv, command="install"):
    return [venv / "bin/python", "-m", "pip", command, "--no-index", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """From a git URL, which is gone afterwards."""
    folder = tmp_path_factory.mktemp("pip")
    checkout, venv = copy_checkout(folder), new_venv(folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "-m", "All of it"]):
        call(*git, *words, cwd=checkout)
    quickly = "-DCMAKE_C_FLAGS_RELEASE=-O0"
    call(*pip(venv), "--no-build-isolation", f"git+{checkout.as_uri()}", cwd=folder, CMAKE_ARGS=quickly)
    shutil.rmtree(checkout)
    return venv


def test_the_manual_runs_with_nothing_on_path(installed, tmp_path):
    page = (ROOT / "docs/python.md").read_text()
    (tmp_path / "suite.yaml").write_text(re.search("```yaml\n(.*?)```", page, re.S)[1])
    (tmp_path / "examples.txt").write_text("\n".join(re.findall("```pycon\n(.*?)```", page, re.S)))
    call(installed / "bin/python", "-m", "doctest", "-o", "ELLIPSIS", "examples.txt", cwd=tmp_path, PATH="")


def test_the_command_runs_a_suite_and_reports_with_its_own_python(installed, tmp_path):
    (packages,) = installed.glob("lib/*/site-packages")
    (packages / "mark.pth").write_text("import os, sys; 'report' in sys.argv[2:] and os.mkdir('marked')\n")
    (tmp_path / "suite.yaml").write_text("instances: [{name: a, problem: count, board: 2x3}]")
    for words in ("run suite.yaml -o out --isolate", "report out --max-plots 1", "compare out out"):
        call(installed / "bin/tilebench", *words.split(), cwd=tmp_path, PATH="")
    assert "<svg" in (tmp_path / "out/report/report.html").read_text()
    assert (tmp_path / "marked").exists()


def test_the_command_ends_as_the_program_does(installed, tmp_path):
    command = installed / "bin/tilebench"
    assert attempt(command, "solve", "count", "absent", cwd=tmp_path).returncode == 2
    reader, writer = os.pipe()
    os.close(reader)
    ends = [subprocess.call([each, "--help"], stdout=writer) for each in (command, PROGRAM)]
    os.close(writer)
    assert ends[0] == ends[1] and ends[0] in (3, -signal.SIGPIPE)


def test_the_wheel_has_a_platform_the_version_and_the_types(installed, tmp_path):
    (about,) = installed.glob("lib/*/site-packages/tilebench-*.dist-info")
    assert f"Tag: py3-none-{sysconfig.get_platform().replace('-', '_')}\n" in (about / "WHEEL").read_text()
    version = call(installed / "bin/tilebench", "--version", cwd=tmp_path)
    assert about.stem.removeprefix("tilebench-") in version.split()
    assert all((about.parent / name / "py.typed").exists() for name in ("tilebench", "tilebench_report"))


def test_a_plug_in_builds_with_the_installed_headers(installed, tmp_path):
    source = ROOT / "examples/plugins/recursive.c"
    call("cc", "-shared", "-fPIC", f"-I{installed}/include", source, "-o", "mine.so", cwd=tmp_path)
    flags = ["--board=2x3", "--strategy=./mine.so"]
    assert call(installed / "bin/tilebench", "solve", "count", *flags, cwd=tmp_path) == "2\n"


@pytest.fixture
def no_compiling(tmp_path):
    """A PATH whose CMake configures, and then takes the program under test for what it would build."""
    script = tmp_path / "tools/cmake"
    script.parent.mkdir()
    script.write_text(
        f'#!/bin/sh\n[ "$1" = --build ] && exec cp "{PROGRAM}" "$2"\nexec "{shutil.which("cmake")}" "$@"\n'
    )
    script.chmod(0o755)
    return f"{script.parent}:{os.environ['PATH']}"


def test_an_sdist_has_every_source_and_installs_in_isolation(tmp_path, no_compiling):
    if not list(Path(DEBIANS_WHEELS).glob("wheel-*")):
        pytest.skip("python3-wheel-whl is not installed")
    checkout, venv = copy_checkout(tmp_path), new_venv(tmp_path)
    call(sys.executable, "-c", "from setuptools import build_meta as b; b.build_sdist('..')", cwd=checkout)
    (sdist,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    sources = [path for part in ("bench", "cmake", "src") for path in (checkout / part).rglob("*")]
    assert {str(path.relative_to(checkout)) for path in sources} | {"LICENSE"} <= held
    shutil.rmtree(checkout)
    call(*pip(venv), f"--find-links={DEBIANS_WHEELS}", sdist, cwd=tmp_path, PATH=no_compiling)
    assert call(venv / "bin/python", "-c", SOLVE, cwd=tmp_path, PATH="") == "12988816\n"


def test_an_editable_install_uses_the_checkouts_build(tmp_path, no_compiling):
    checkout, venv = copy_checkout(tmp_path), new_venv(tmp_path)
    call(*pip(venv), "--no-build-isolation", "-e", ".", cwd=checkout, PATH=no_compiling)
    assert call(venv / "bin/python", "-c", SOLVE, cwd=tmp_path, PATH="") == "12988816\n"
    (checkout / "build/tilebench").unlink()
    assert "program is missing" in attempt(venv / "bin/tilebench", cwd=tmp_path, PATH=venv / "bin").stderr


def test_what_is_missing_is_named(tmp_path):
    checkout, venv = copy_checkout(tmp_path), new_venv(tmp_path)
    install = [*pip(venv), "--no-build-isolation", "."]
    no_libraries = f"-DCMAKE_FIND_ROOT_PATH={tmp_path} -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"
    done = attempt(*install, cwd=checkout, CMAKE_ARGS=f"{no_libraries} -DIconv_IS_BUILT_IN=ON")
    assert done.returncode == 1 and "apt-get install libgmp-dev libyaml-dev libjson-c-dev" in done.stderr
    done = attempt(*install, cwd=checkout, PATH="")
    assert done.returncode == 1 and "missing: cmake>=3.22, ninja" in done.stderr


def test_an_isolated_build_asks_only_for_the_tools_that_the_system_lacks(tmp_path):
    checkout = copy_checkout(tmp_path)
    ask = "from setuptools import build_meta as b; print(*b.get_requires_for_build_wheel(), end=' .')"
    for path, wanted in ((os.environ["PATH"], set()), ("", {"cmake>=3.22", "ninja"})):
        asked = call(sys.executable, "-c", ask, cwd=checkout, PATH=path).splitlines()[-1]
        assert set(asked.split()) - {"wheel", "."} == wanted
