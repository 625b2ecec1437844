"""Rows are reused only while all the code that their solver could load is the same."""

import json
import signal
import sys

import pytest
from test_resume import wait_for

PYTHON = [sys.executable, "-S", "-B"]
BOXES = {"name": "box", "problem": "count", "generate": {"kind": "rectangle", "height": 2, "width": 3}}
IMPORTS = {"main.py": "import helper"}


def config(command, **keys):
    return json.dumps({"strategies": [{"name": "mine", "command": command, **keys}], "instances": [BOXES]})


def answers(tilebench, suite="suite.yaml"):
    tilebench("run", suite, "-o", "out", code=None)
    return [row["answer"] for row in tilebench.rows()]


def is_reused(tilebench):
    return "0 runs to do" in tilebench("run", "suite.yaml", "-o", "out").stderr


@pytest.mark.parametrize(
    ("command", "edited", "code", "others"),
    [
        ([*PYTHON, "-m", "solver"], "solver.py", "print(2)", {}),
        ([*PYTHON, "-m", "solver"], "solver/__main__.py", "print(2)", {}),
        ([*PYTHON, "main.py"], "helper.py", "print(2)", IMPORTS),
        ([*PYTHON, "main.py"], "helper/deep/er.py", "print(2)", {"main.py": "import helper.deep.er"}),
        (["sh", "-c", f"{sys.executable} solver.py"], "solver.py", "print(2)", {}),
        (["sh", "-c", "cd src && sh ./solve"], "src/solve", "#!/bin/sh\necho 2", {}),
        (["sh", "main.sh"], "common", "echo 2", {"main.sh": ". ./common"}),
    ],
    ids=["module", "package", "import", "deep import", "sh -c", "cd", "sourced"],
)
def test_an_edit_reruns_the_rows(tilebench, command, edited, code, others):
    for name, content in (others | {edited: code, "suite.yaml": config(command)}).items():
        tilebench.write(name, content)
    assert answers(tilebench) == ["2"] and is_reused(tilebench)
    tilebench.write(edited, code.replace("2", "999"))
    assert answers(tilebench) == ["999"]


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ([*PYTHON, "../solver/main.py"], {}),
        ([*PYTHON, "-m", "main"], {"env": {"PYTHONPATH": "../solver"}}),
    ],
)
def test_the_solvers_folder_may_be_another_than_the_suites(tilebench, command, keys):
    tilebench.write("suites/s.yaml", config(command, **keys))
    tilebench.write("solver/main.py", "import helper")
    for answer in ("2", "999"):
        tilebench.write("solver/helper.py", f"print({answer})")
        assert answers(tilebench, "suites/s.yaml") == [answer]


def test_data_and_results_are_no_code(tilebench):
    tilebench.write("solver.py", "open('calls.log', 'a').write('x'); print(2)")
    tilebench.run_suite(config([sys.executable, "-S", "-m", "solver"]))
    tilebench("report", "out", "--max-plots", 0)
    tilebench("bundle", "out", "-o", "shared")
    tilebench.write("notes.txt", "It works.")
    for name in ("table.bin", "table"):
        with open(tilebench.folder / name, "wb") as sparse:
            sparse.truncate(1 << 40)  # no test could wait for this to be read
    assert is_reused(tilebench)


def test_an_interrupted_suite_resumes_though_its_solver_writes(tilebench):
    script = """if True:
        import os, sys, time
        import helper
        open(sys.argv[1], "a").write("x")
        while os.path.getsize(sys.argv[1]) > 3 and not os.path.exists("go"):
            open("held", "w")
            time.sleep(0.01)
        print(2)"""
    tilebench.write("main.py", script)
    tilebench.write("helper.py", "")
    suite = tilebench.write("suite.yaml", config([sys.executable, "-S", "main.py", "calls.log"]))
    process = tilebench.start("run", suite, "-o", "out", "-j", 1, "--repeats", 6)
    wait_for((tilebench.folder / "held").exists)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    before = tilebench.rows()
    tilebench.write("go", "")
    tilebench("run", suite, "-o", "out", "--repeats", 6)
    assert len(before) >= 2 and tilebench.rows()[: len(before)] == before and len(tilebench.rows()) == 6


def test_a_bundle_carries_what_the_solver_imports(tilebench):
    tilebench.write("home/main.py", "import helper")
    tilebench.write("home/helper.py", "print(2)")
    tilebench("run", tilebench.write("home/s.yaml", config(["python3", "-B", "main.py"])), "-o", "first")
    assert "helper.py, which a command could load" in tilebench("bundle", "first", "-o", "bundle").stderr
    (tilebench.folder / "home/helper.py").unlink()
    assert answers(tilebench, "bundle") == ["2"]
