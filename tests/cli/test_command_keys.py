"""An outside solver's placeholders, environment, exit codes, version, counters and progress."""

import json
import sys
from pathlib import Path

import pytest


def run(tilebench, script, *arguments, code=0, time="20s", **keys):
    tilebench.write("solver.py", "import json, os, sys, time\n" + script)
    command = [sys.executable, "-uS", "solver.py", *arguments]
    config = {
        "anytime": True,
        "limits": {"time": time},
        "strategies": [{"name": "x", "command": command, "format": "json", **keys}],
        "instances": [{"name": "a", "problem": "pack", "board": ["...."], "pieces": ["I2"]}],
    }
    return tilebench("run", tilebench.write("suite.yaml", json.dumps(config)), "-o", "out", code=code)


def progress(**members):
    return f"print(json.dumps({{'progress': {members}}}))\n"


def bounds(tilebench):
    return [(row["lower"], row["upper"]) for row in tilebench.rows("out/bounds.csv")]


def test_values_stay_text(tilebench):
    script = """
assert open(sys.argv[1]).read() == sys.stdin.read()
marked = [name for name in os.environ if 'HAND_ON' in name]
json.dump([*sys.argv[1:], os.environ['OMP_PLACES'], marked], open('seen.json', 'w'))
print('{"answer": 2}')
"""
    value = "a b; $HOME {input}"
    run(tilebench, script, "{input}", "-l{v}{other}", params={"v": [value]}, env={"OMP_PLACES": "{v}"})
    path, *rest = json.loads((tilebench.folder / "seen.json").read_text())
    assert rest == [f"-l{value}{{other}}", value, []]
    assert path.endswith(".json") and not Path(path).exists()
    assert tilebench.rows()[0]["option_v"] == value


@pytest.mark.parametrize(("status", "ending"), [(10, "solved"), (0, "crashed"), (3, "crashed")])
def test_exit_codes(tilebench, status, ending):
    run(tilebench, f"print('{{\"answer\": 2}}'); sys.exit({status})", exit_codes=[10, 20], code=None)
    assert tilebench.rows()[0]["status"] == ending


def test_the_version_is_recorded_and_part_of_the_key(tilebench):
    keys = []
    for version in ["1.0", "1.0", "2.0"]:
        tilebench.write("version.txt", version + "\n")
        run(tilebench, "print('{\"answer\": 2}')", version=["cat", "version.txt"])
        assert json.loads((tilebench.folder / "out/manifest.json").read_text())["versions"] == {"x": version}
        keys.append(tilebench.rows()[0]["run_key"])
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(
    ("version", "message"),
    [
        (["sh", "-c", "echo no licence >&2; exit 3"], "it exited with status 3: no licence"),
        (["./absent"], "cannot run the program"),
        (["true"], "it printed nothing"),
        (["sleep", "60"], "it did not end within 5"),
    ],
)
def test_a_bad_version_command_stops_the_suite(tilebench, version, message):
    assert (
        f"the 'version' command of 'x' failed: {message}"
        in run(tilebench, "", version=version, code=2).stderr
    )


def test_further_numbers_are_counters(tilebench):
    reply = {"answer": 2, "nodes": 5, "cuts": 2**70, "=gap, %: é": -1.5e-07, "mode": "fast", "flag": True}
    run(tilebench, f"print(json.dumps({reply}))")
    found = [(row["owner"], row["counter"], row["value"]) for row in tilebench.rows("out/counters.csv")]
    assert found == [("", "cuts", str(2**70)), ("", "'=gap, %: é", "-1.5e-07")]


def test_a_number_past_every_float_is_no_counter(tilebench):
    run(tilebench, """print('{"answer": 2, "gap": 1e999, "low": -1e999, "cuts": 3}')""")
    assert [row["counter"] for row in tilebench.rows("out/counters.csv")] == ["cuts"]
    counters = tilebench.folder / "out/counters.csv"
    counters.write_text(counters.read_text().replace("cuts,3", "gap,1e999"))  # as 1.1 recorded it
    assert "1e999" in counters.read_text()
    tilebench("report", "out", "--max-plots", 0)


def test_progress_is_timed_as_it_arrives(tilebench):
    script = progress(lower=1) + progress(lower=0) + "time.sleep(1)\n" + progress(upper=3, nodes=7)
    run(tilebench, script + "print(json.dumps({'answer': 2}, indent=1))")
    assert bounds(tilebench) == [("1", ""), ("1", "3"), ("2", "2")]
    first, second, _ = tilebench.rows("out/bounds.csv")
    assert float(first["wall_s"]) < float(second["wall_s"]) and second["nodes"] == "7"


def test_a_killed_solver_keeps_its_bounds(tilebench):
    run(tilebench, progress(lower=1, upper=3) + progress(lower=2, solver_s=9) + "time.sleep(60)", time="3s")
    (row,) = tilebench.rows()
    assert (row["status"], row["lower"], row["upper"]) == ("timeout", "1", "3")
    assert bounds(tilebench) == [("1", "3")]


@pytest.mark.parametrize(("lower", "note"), [("many", "bad line of progress"), (3, "a lower bound of 3")])
def test_progress_that_makes_no_sense_is_a_crash(tilebench, lower, note):
    run(tilebench, progress(lower=lower) + "print('{\"answer\": 2}')", code=1)
    assert note in tilebench.rows()[0]["note"]


def test_a_long_trail_is_thinned_evenly(tilebench):
    script = """
for upper in range(10000, 2, -1):
    print(json.dumps({'progress': {'upper': upper}}))
print('{"answer": 2}')
"""
    run(tilebench, script)
    uppers = [int(upper) for _, upper in bounds(tilebench)]
    assert (uppers[0], uppers[-1]) == (10000, 2) and 500 < len(uppers) < 2000
    assert max(a - b for a, b in zip(uppers, uppers[1:], strict=False)) <= 16
