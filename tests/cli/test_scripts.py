"""The set-up scripts on a made-up machine: a PATH with few tools, and an apt-get that only logs."""

import shutil
import subprocess

import pytest


@pytest.fixture
def machine(tilebench):
    tools = tilebench.folder / "bin"
    shutil.copytree(
        tilebench.root / "scripts",
        tilebench.folder / "scripts",
        ignore=shutil.ignore_patterns("envs"),
    )

    def run(script, *arguments, **fakes):
        """Each fake is the body of a shell script; an underscore in its name stands for a dash."""
        for name, body in ({"id": "echo 0"} | fakes).items():
            tilebench.write(tools / name.replace("_", "-"), f"#!/bin/sh\n{body}\n").chmod(0o755)
        for name in ("bash", "cat", "dirname", "env", "grep", "sort"):
            (tools / name).symlink_to(shutil.which(name))
        command = [tilebench.folder / "scripts" / script, *arguments]
        done = subprocess.run(command, env={"PATH": str(tools)}, capture_output=True, text=True, timeout=60)
        log = tilebench.folder / "log"
        return done.returncode, done.stdout + done.stderr, log.read_text() if log.exists() else ""

    return run


LOGS = 'echo "${0##*/} $*" >> log'
ALL_BUT_CMAKE = {"cc": "", "make": ""}


def test_installs_only_what_is_missing_and_says_so(machine):
    code, output, log = machine("setup", "build", apt_get=LOGS, **ALL_BUT_CMAKE)
    assert (code, output) == (0, "== installing with apt-get: cmake\n")
    assert log.endswith(" install --yes --no-install-recommends cmake\n")


def test_does_nothing_when_nothing_is_missing(machine):
    assert machine("setup", "build", apt_get=LOGS, cmake="", **ALL_BUT_CMAKE) == (0, "", "")


def test_a_user_installs_through_sudo(machine):
    code, _, log = machine("setup", "build", id="echo 1000", sudo=LOGS, apt_get=LOGS, **ALL_BUT_CMAKE)
    assert code == 0 and [line.split()[0] for line in log.splitlines()] == ["sudo"]


def test_without_sudo_it_gives_the_command(machine):
    code, output, log = machine("setup", "build", id="echo 1000", apt_get=LOGS, **ALL_BUT_CMAKE)
    assert (code, log) == (2, "") and "As root, run: apt-get install cmake" in output


def test_without_apt_it_names_what_is_missing(machine):
    code, output, _ = machine("quickstart")
    packages = "cmake gcc libc6-dev libgmp-dev libjson-c-dev libxxhash-dev libyaml-dev make zlib1g-dev"
    assert code == 2 and packages in output


def test_stale_package_lists_are_updated(machine):
    apt_get = f'{LOGS}; case "$*" in *update) : > fresh ;; esac; test -e fresh'
    code, _, log = machine("setup", "build", apt_get=apt_get, **ALL_BUT_CMAKE)
    assert code == 0 and [line.split()[-1] for line in log.splitlines()] == ["cmake", "update", "cmake"]


def test_a_failed_install_shows_why(machine):
    code, output, _ = machine("setup", "build", apt_get="echo no space left; exit 100", **ALL_BUT_CMAKE)
    assert code == 2 and "no space left" in output and "could not install: cmake" in output


def test_a_dry_run_installs_nothing(machine):
    assert machine("setup", "--dry-run", "build", apt_get=LOGS, **ALL_BUT_CMAKE) == (
        1,
        "missing: cmake\n",
        "",
    )


@pytest.mark.parametrize(
    ("flags", "failures"), [([], "ruff"), (["--strict"], "clang-format ruff shellcheck")]
)
def test_a_missing_linter_is_named_and_fails_only_when_strict(machine, flags, failures):
    code, output, _ = machine("lint", *flags, ruff="echo E999; exit 1", python3="exit 0")
    assert code == 1 and "shellcheck SKIPPED" in output and "E999" in output
    failed = output.split("FAILED: ")[1].split()
    assert [name for name in failed if name in ("clang-format", "ruff", "shellcheck")] == failures.split()


ALL_BUT_LLVM = {
    "apt_get": LOGS,
    "shellcheck": "",
    "python3": "",
    "ruff": "",
    "clang_format": "echo version 19.1.7",
}
DEBIAN_12 = "printf 'clang-format\\nclang-format-14\\n'"
DEBIAN_13 = "printf 'clang-format\\nclang-format-19\\n'"


def test_llvm_14_comes_from_apt_where_it_is_listed(machine):
    apt_cache = f"test -e log && {DEBIAN_12}"  # no lists until the update
    code, _, log = machine("setup", "lint", apt_cache=apt_cache, micromamba=LOGS, **ALL_BUT_LLVM)
    update, install = log.splitlines()
    assert code == 0 and update.endswith(" update")
    assert install.endswith(" clang-format-14 clang-tidy-14 libomp-14-dev")


def test_on_debian_13_llvm_14_comes_from_conda_forge(machine):
    code, _, log = machine("setup", "lint", apt_cache=DEBIAN_13, micromamba=LOGS, **ALL_BUT_LLVM)
    assert code == 0 and "apt-get" not in log and "/build-llvm " in log and " clang-tools=14." in log


def test_without_a_source_of_llvm_14_setup_says_what_lint_skips(machine):
    code, output, log = machine("setup", "lint", apt_cache=DEBIAN_13, **ALL_BUT_LLVM)
    assert (code, log) == (0, "") and "skips clang-format" in output


def test_lint_takes_llvm_14_from_its_folder_and_no_other_release(machine, tilebench):
    tilebench.write("build-llvm/bin/clang-tidy", "#!/bin/sh\n").chmod(0o755)
    _, output, _ = machine("lint", find="", xargs="", nproc="echo 1", **ALL_BUT_LLVM)
    assert "clang-format SKIPPED: release 14" in output and "== clang-tidy\n" in output
