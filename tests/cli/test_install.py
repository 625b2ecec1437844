"""The installed tree, the Debian package, and the library as other projects use it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACK_ARGUMENTS = ["..../..../..../....", "T4"]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def build():
    usual = Path(__file__).resolve().parents[2] / "build/tilebench"
    folder = Path(os.environ.get("TILEBENCH", usual)).resolve().parent
    if not (folder / "cmake_install.cmake").exists():
        pytest.skip("the program under test is not in a build folder")
    if re.search("^TILEBENCH_SANITIZE:STRING=.", (folder / "CMakeCache.txt").read_text(), re.M):
        pytest.skip("a build with sanitizers is not for installing")
    return folder


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    """Installed in one place, then moved to another."""
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def library(prefix, name):
    (path,) = prefix.rglob(name)
    return path


def symbols(*arguments):
    return {
        line.split()[-1].split("@")[0]
        for line in call("nm", *arguments).splitlines()
        if " " in line.strip() and not line.endswith(":")
    }


def first_use(program, folder):
    folder.mkdir()
    call(program, "init", cwd=folder)
    (config,) = folder.iterdir()
    call(program, "run", config, "-o", "out", cwd=folder)
    (folder / "random.py").write_text("raise SystemExit('a file of the user was imported')")
    call(program, "report", "out", "-o", "pages", "--max-plots", 1, cwd=folder)
    assert (folder / "pages/report.html").stat().st_size > 0


def test_init_run_and_report_from_a_prefix(prefix, tmp_path):
    before = set(prefix.rglob("*"))
    first_use(prefix / "bin/tilebench", tmp_path / "empty")
    assert set(prefix.rglob("*")) == before


def test_example_suites_and_the_schema_are_installed(prefix, tilebench):
    tilebench("run", prefix / "share/tilebench/configs/quick.yaml", "--dry-run")
    assert list(prefix.rglob("*schema*.json"))


def test_the_debian_package(build, prefix, tmp_path):
    require("dpkg-shlibdeps", "file")
    call("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ("libyaml", "libgmp", "python3-pandas"))
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"
    assert {path.relative_to(usr) for path in usr.rglob("*")} == {
        path.relative_to(prefix) for path in prefix.rglob("*")
    }
    assert "--baseline" in call(usr / "bin/tilebench", "report", "--help")
    script = "import tilebench; print(tilebench.solve('count', board=(2, 3)).answer)"
    only_the_package = {"PATH": "", "PYTHONPATH": str(usr / "lib/python3/dist-packages")}
    assert call(sys.executable, "-c", script, cwd=tmp_path, env=only_the_package) == "2\n"
    assert "py3clean" in call("dpkg-deb", "--info", package, "prerm")


def test_the_shared_library_exports_the_api_and_nothing_else(prefix):
    headers = "".join(path.read_text() for path in (prefix / "include/tilebench").iterdir())
    declared = set(re.findall(r"^TB_API [^(;]*?(tb_\w+)\(", headers, re.M))
    assert "tb_solve" in declared
    assert symbols("-D", "--defined-only", library(prefix, "libtilebench.so.2")) == declared


def test_the_library_cannot_print_or_exit(prefix):
    used = symbols("-D", "--undefined-only", library(prefix, "libtilebench.so"))
    assert "free" in used
    assert not used & {
        "exit",
        "_exit",
        "_Exit",
        "abort",
        "__assert_fail",
        "printf",
        "puts",
        "stdout",
        "stderr",
    }


def test_the_static_library_keeps_to_its_prefix(prefix):
    names = symbols("-g", "--defined-only", library(prefix, "libtilebench.a"))
    assert "tb_solve" in names
    assert [name for name in names if name.isidentifier() and not name.startswith(("tb_", "TB_", "__"))] == []


@pytest.mark.parametrize("compiler", [["cc", "-x", "c", "-std=c11"], ["c++", "-x", "c++", "-std=c++17"]])
def test_each_header_stands_alone(prefix, compiler):
    require(compiler[0])
    headers = sorted((prefix / "include/tilebench").iterdir())
    call(*compiler, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *headers)


def assert_packs(program):
    first, *pieces = call(program, *PACK_ARGUMENTS).splitlines()
    assert first == "4 pieces fit" and len(set(" ".join(pieces).split())) == 16


def build_example(tilebench, *definitions):
    call("cmake", "-S", tilebench.root / "examples/library", "-B", tilebench.folder / "example", *definitions)
    call("cmake", "--build", tilebench.folder / "example", "--parallel", len(os.sched_getaffinity(0)))
    assert_packs(tilebench.folder / "example/pack")
    assert_packs(tilebench.folder / "example/pack_static")


def test_find_package(prefix, tilebench):
    build_example(tilebench, f"-DCMAKE_PREFIX_PATH={prefix}")


@pytest.mark.parametrize("version, is_found", [(1, True), (2, True), (3, False)])
def test_a_project_may_ask_for_an_earlier_release(prefix, tilebench, version, is_found):
    lines = ["cmake_minimum_required(VERSION 3.22)", "project(user C)", f"find_package(tilebench {version})"]
    tilebench.write("CMakeLists.txt", "\n".join([*lines, 'message(STATUS "found=${tilebench_FOUND}")']))
    said = call("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tilebench.folder)
    assert f"found={is_found:d}" in said


def put_gnu_iconv_first(tilebench, monkeypatch):
    """A stand-in for GNU libiconv, whose header renames the functions to those of its own library."""
    renames = "".join(f"#define {name} lib{name}\n" for name in ("iconv_open", "iconv", "iconv_close"))
    header = tilebench.write("gnu/include/iconv.h", renames + "#include_next <iconv.h>\n")
    source = tilebench.write(
        "gnu/lib/iconv.c", "void libiconv_open() {} void libiconv() {} void libiconv_close() {}"
    )
    call("cc", "-shared", "-fPIC", source, "-o", source.with_name("libiconv.so"))
    monkeypatch.setenv("CPATH", str(header.parent))


def test_fetch_content_beside_gnu_iconv(tilebench, monkeypatch):
    require("git")
    put_gnu_iconv_first(tilebench, monkeypatch)
    origin = tilebench.folder / "origin"
    for name in ("cmake", "src"):  # all that the library may need
        shutil.copytree(tilebench.root / name, origin / name)
    shutil.copy(tilebench.root / "CMakeLists.txt", origin)
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    call(*git, "init", "--initial-branch=main")
    call(*git, "add", ".")
    call(*git, "commit", "-m", "The library")
    build_example(tilebench, f"-DTILEBENCH_GIT={origin.as_uri()}")


def test_the_manuals_program_builds_with_pkg_config(prefix, tilebench):
    require("pkg-config")
    (program,) = re.findall(r"```c\n(.*?)```", (tilebench.root / "docs/library.md").read_text(), re.S)
    folder = library(prefix, "tilebench.pc").parent
    environment = os.environ | {"PKG_CONFIG_PATH": str(folder), "LD_LIBRARY_PATH": str(folder.parent)}
    flags = shlex.split(call("pkg-config", "--cflags", "--libs", "tilebench", env=environment))
    call("cc", tilebench.write("first.c", program), "-o", tilebench.folder / "first", *flags)
    assert call(tilebench.folder / "first", env=environment) == "solved: 8\n"


@pytest.fixture(scope="module")
def flags(prefix):
    """The long flags of each command, by its --help."""
    program = prefix / "bin/tilebench"
    commands = re.findall(r"^  ([a-z]+) ", call(program, "--help"), re.M)
    assert {"run", "report"} <= set(commands)
    lines = {
        name: re.findall(r"^  (?: {4})?(-.*?)(?:  |$)", call(program, name, "--help"), re.M)
        for name in commands
    }
    return {name: set(re.findall(r"--[a-z-]+", " ".join(lines[name]))) for name in commands}


def test_the_man_page_has_every_command_and_flag(prefix, flags):
    page = (prefix / "share/man/man1/tilebench.1").read_text().replace("\\-", "-")
    sections = dict(re.findall(r"^\.SS (\w+)\n(.*?)(?=^\.S[SH] )", page, re.M | re.S))
    listed = {name: set(re.findall(r"^\.TP\n.*?(--[a-z-]+)", body, re.M)) for name, body in sections.items()}
    assert listed == flags


def test_the_man_page_is_sound_roff(prefix):
    require("groff")
    done = subprocess.run(
        ["groff", "-man", "-Tutf8", "-ww", "-z", prefix / "share/man/man1/tilebench.1"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def complete_in_bash(prefix, *words):
    script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tilebench; echo "${COMPREPLY[@]}"'
    completion = prefix / "share/bash-completion/completions/tilebench"
    return set(call("bash", "-c", script, completion, prefix / "bin/tilebench", *words).split()) - {
        "--version"
    }


def complete_in_zsh(prefix, *words):
    """Stands in for zsh's own helpers, which work only inside its line editor."""
    require("zsh")
    script = """_describe() { print -l -- ${${(P)2}%%:*} }; compadd() { print -- $@ }; _files() { }
        words=("$@"); CURRENT=$#; autoload -U $0; _tilebench"""
    completion = prefix / "share/zsh/site-functions/_tilebench"
    return set(call("zsh", "-fc", script, completion, prefix / "bin/tilebench", *words).split())


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_zsh])
def test_completion_offers_what_the_program_takes(prefix, flags, complete, tilebench):
    assert complete(prefix, "") - {"--help"} == set(flags)
    assert {name: complete(prefix, name, "--") for name in flags} == flags
    assert complete(prefix, "check", "") == {"count", "pack", "frame", "tile"}
    assert complete(prefix, "export", "") == {"count", "pack", "tile"}
    assert complete(prefix, "export", "count", "--format", "") == {"dlx", "cnf", "lp"}
    assert complete(prefix, "solve", "count", "--from", "") == {"dlx"}
    assert complete(prefix, "check", "pack", "--", "./a.out", "--") == set()
    topics, strategies = complete(prefix, "list", ""), complete(prefix, "solve", "pack", "--strategy", "")
    assert "rules" in topics and all(tilebench("list", topic).stdout for topic in topics)
    assert "memo" in strategies and strategies <= set(tilebench("list", "strategies").stdout.split())


def test_report_says_how_to_get_the_libraries(tilebench):
    bare = tilebench.write("bare", f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -I -S "$@"\n')
    bare.chmod(0o755)
    done = tilebench("report", ".", env=os.environ | {"TILEBENCH_PYTHON": str(bare)}, code=2)
    assert "apt-get install python3-pandas" in done.stderr
    done = tilebench("compare", "a", "b", env=os.environ | {"TILEBENCH_PYTHON": "false"}, code=2)
    assert "TILEBENCH_PYTHON is 'false'" in done.stderr


def test_report_passes_over_a_python_that_lacks_the_libraries(tilebench):
    if subprocess.run(["sh", "-c", "/usr/bin/python3 -c 'import pandas'"], capture_output=True).returncode:
        pytest.skip("the system's Python lacks pandas")
    tilebench.write("bin/python3", '#!/bin/sh\nexec /usr/bin/python3 -I -S "$@"\n').chmod(0o755)
    done = tilebench("report", "absent", env={"PATH": str(tilebench.folder / "bin")}, code=2)
    assert "absent" in done.stderr and "pandas" not in done.stderr


def test_a_stray_copy_of_the_program_says_what_it_lacks(tilebench):
    copy = tilebench.write("deep/down/bin/tilebench", tilebench.path.read_bytes())
    copy.chmod(0o755)
    tilebench.path = copy
    assert "the report package is not in" in tilebench("report", ".", code=2).stderr
