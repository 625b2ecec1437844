"""What pyproject.toml cannot say: CMake builds the program, and it goes into the package."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Command, setup
from setuptools.command.build import build

OLDEST_CMAKE = (3, 22)
PACKAGE = "tilebench_report"  # which holds the program
NEEDS = """tilebench is compiled as it is installed. That needs Linux, a C compiler with OpenMP, CMake 3.22, \
and the headers of GMP, libyaml, json-c, xxHash and zlib. On Debian or Ubuntu:
  sudo apt-get install gcc libc6-dev make cmake \
libgmp-dev libyaml-dev libjson-c-dev libxxhash-dev zlib1g-dev"""


def version_of(tool: str) -> tuple[int, ...]:
    """Empty if it does not run. One that pip installed outside the build's environment may not."""
    try:
        said = subprocess.run([tool, "--version"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return ()
    return tuple(map(int, re.findall(r"\d+", said)[:2]))


def missing_tools() -> list[str]:
    """pip fetches these for an isolated build."""
    tools = []
    if version_of("cmake") < OLDEST_CMAKE:
        tools.append("cmake>={}.{}".format(*OLDEST_CMAKE))
    if not version_of("ninja") and not version_of("make"):
        tools.append("ninja")
    return tools


def compile_program(folder: str, *definitions: str) -> None:
    if tools := missing_tools():
        sys.exit(f"error: missing: {', '.join(tools)}\n{NEEDS}")
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    if version_of("ninja"):
        os.environ.setdefault("CMAKE_GENERATOR", "Ninja")
    users_own = shlex.split(os.environ.get("CMAKE_ARGS", ""))
    if subprocess.call(["cmake", "-S", ".", "-B", folder, *definitions, *users_own]) != 0:
        sys.exit(f"error: CMake stopped, as it says above.\n{NEEDS}")
    if subprocess.call(["cmake", "--build", folder, "--target", "tilebench"]) != 0:
        sys.exit("error: the program did not compile, as it says above.")


class BuildProgram(Command):
    """A step of the build, after setuptools.command.build.SubCommand."""

    editable_mode = False

    def initialize_options(self) -> None:
        self.build_lib = None

    def finalize_options(self) -> None:
        self.set_undefined_options("build_py", ("build_lib", "build_lib"))

    def run(self) -> None:
        if self.editable_mode:
            compile_program("build")  # where the packages of a checkout look for it
            return
        layout = [f"-DCMAKE_INSTALL_BINDIR={PACKAGE}", "-DTILEBENCH_PYTHON_DIR=.", "-DTILEBENCH_INSTALL=OFF"]
        with TemporaryDirectory() as folder:
            compile_program(folder, *layout)
            self.copy_file(f"{folder}/tilebench", self.get_outputs()[0])

    def get_source_files(self) -> list[str]:
        found = [path for part in ("bench", "cmake", "src") for path in Path(part).rglob("*")]
        return ["CMakeLists.txt", *(str(path) for path in found if path.is_file())]

    def get_outputs(self) -> list[str]:
        return [] if self.editable_mode else [f"{self.build_lib}/{PACKAGE}/tilebench"]

    def get_output_mapping(self) -> dict[str, str]:
        return {}


class Build(build):
    sub_commands = [*build.sub_commands, ("build_program", None)]


setup(
    version=re.findall(r"project\(tilebench VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    cmdclass={"build": Build, "build_program": BuildProgram},
    setup_requires=missing_tools(),
    data_files=[("include/tilebench", sorted(glob("src/include/tilebench/*.h")))],  # for plug-ins
    options={
        "build": {"build_base": "build-python"},  # build/ is CMake's
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},  # any Python, but this kind of machine
    },
)
