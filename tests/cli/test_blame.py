"""Finding an unsound rule, and replaying a failure."""

import json
import os
import re
import shutil
import subprocess

import pytest

DOMINOES = "board: {height: 4, width: 6}\npieces: [I2]\n"
HOOKS = 'figures: [["111", "100", "100"], ["11", "11"]]\n'


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    return tmp_path_factory.mktemp("plugins")


@pytest.fixture(autouse=True)
def with_plugins(tilebench, plugins):
    for name in ["faulty_rule", "faulty_propagator", "last_cell_order", "pieces_first_order"]:
        if not (plugins / f"{name}.so").exists():
            shutil.copy(tilebench.build_plugin(f"tests/cli/plugins/{name}.c"), plugins)
        shutil.copy(plugins / f"{name}.so", tilebench.folder)


def blame(tilebench, problem, spec, *flags, case=DOMINOES, code=1):
    return tilebench("solve", problem, "--blame", "-s", spec, *flags, stdin=case, code=code).stdout


def faulty(mistake, strategy="bound", rules="area+./faulty_rule.so"):
    return f"{strategy}:rules={rules}:faulty.mistake={mistake}"


def drawings(said):
    return [block.split() for block in re.findall(r":\n((?:    \S+\n)+)", said.split("# The case")[0])]


@pytest.mark.parametrize("strategy", ["bound", "memo", "bound:order=./last_cell_order.so"])
@pytest.mark.parametrize(
    ("problem", "truth"),
    [
        ("count", "all 2 open cells can be covered, in 1 way"),
        ("tile", "all 2 open cells can be covered"),
        ("pack", "the open cells yield 1"),
    ],
)
def test_it_names_the_rule_and_draws_the_node(tilebench, strategy, problem, truth):
    spec = faulty("deep", strategy)
    said = blame(tilebench, problem, spec)
    assert said.startswith(f"the rule 'faulty' is unsound: at depth 2 its bound is 0, but {truth}\n")
    node, solution = ("".join(rows) for rows in drawings(said))
    assert node.count(".") == 2 and "." not in solution and len(node) - node.count("#") <= 6
    assert all(before in (".", after) for before, after in zip(node, solution, strict=True))
    again = blame(tilebench, problem, spec, case=said[said.index("# The case") :])
    assert again.splitlines()[0] == said.splitlines()[0]


def test_limited_copies_are_used_up_on_the_way(tilebench):
    case = "board: {height: 3, width: 4}\npieces: [{name: I2, copies: 3}, {name: L3, copies: 2}]\n"
    for problem in ["count", "pack"]:
        assert blame(tilebench, problem, faulty("none", "memo"), case=case, code=0).startswith("no rule")
        assert blame(tilebench, problem, faulty("deep", "memo"), case=case).startswith("the rule 'faulty'")


@pytest.mark.parametrize(
    "case",
    [
        "{board: 2x2x3, pieces: I2}",
        "{lattice: hex, board: 3x4, wrap: columns, pieces: trihexes}",
        "{lattice: triangle, board: 2x2, gaps: true, pieces: {set: 3}}",
        "{lattice: sphere, board: {cells: [[0, 1, 1], [1, 0, 1], [3, 3, 2]], optional: [[1, 1, 2]]},"
        " pieces: I1}",
    ],
)
def test_a_case_shrinks_on_its_own_lattice(tilebench, case):
    source = (tilebench.root / "tests/cli/plugins/faulty_rule.c").read_text()
    tilebench.build_plugin(tilebench.write("anywhere.c", source.replace("TB_GAPS", "TB_GAPS | TB_ANY_COVER")))
    spec = faulty("deep", rules="./anywhere.so")
    said = blame(tilebench, "count", spec, case=case)
    shrunk = said[said.index("# The case, shrunk\n") :]
    assert said.startswith("the rule 'faulty' is unsound: at depth 2") and "lattice: " in shrunk
    assert blame(tilebench, "count", spec, case=shrunk).splitlines()[0] == said.splitlines()[0]


def test_a_bound_at_the_root_that_cuts_no_node(tilebench):
    said = blame(tilebench, "pack", faulty("root"))
    assert said.startswith(
        "the rule 'faulty' is unsound: at depth 0 its bound is 2, but the open cells yield 3"
    )


def test_a_rule_that_misleads_the_next(tilebench):
    said = blame(tilebench, "count", faulty("mislead", rules="area+./faulty_rule.so+regions"))
    assert said.startswith("the rule 'regions' is unsound, or is misled by 'faulty': ")


@pytest.mark.parametrize("strategy", ["bound", "memo"])
@pytest.mark.parametrize(
    ("mistake", "claim"), [("skip", "it skips an offset"), ("floor", "no frame is under")]
)
def test_frame(tilebench, strategy, mistake, claim):
    said = blame(tilebench, "frame", faulty(mistake, strategy, "./faulty_rule.so"), case=HOOKS)
    (frame,) = drawings(said)
    assert said.startswith("the rule 'faulty' is unsound") and claim in said
    assert f"the area {len(frame) * len(frame[0])}" in said and set("".join(frame)) - {"."} == {"A", "B"}


@pytest.mark.parametrize(("problem", "case"), [("count", DOMINOES), ("pack", DOMINOES), ("frame", HOOKS)])
def test_sound_rules_are_cleared(tilebench, problem, case):
    case = case.replace("I2", "L3").replace("6", "5" if problem == "pack" else "6")
    cuts = json.loads(tilebench("solve", problem, "-s", "memo", "--json", stdin=case).stdout)["prunes"]
    said = blame(tilebench, problem, "memo", case=case, code=0)
    assert cuts > 0 and said == f"no rule is to blame: every cut is right ({cuts} checked)\n"


@pytest.mark.parametrize("mistake", ["remove", "force"])
@pytest.mark.parametrize(("problem", "loss"), [("count", "a tiling"), ("pack", "a packing worth 1")])
def test_a_wrong_deduction_is_laid_at_its_own_door(tilebench, problem, loss, mistake):
    said = blame(tilebench, problem, f"bound:rules=./faulty_propagator.so+dead-cells:rash.mistake={mistake}")
    assert said.startswith("the rule 'rash' is unsound: at depth 1 it removes or forces an option")
    assert f"leads to {loss}" in said.splitlines()[0]
    child, solution = ("".join(rows) for rows in drawings(said))
    assert all(before in (".", after) for before, after in zip(child, solution, strict=True))


def test_sound_deductions_are_cleared_under_any_order(tilebench):
    case = "board: 3x4\npieces: [L3:2, I2:3]\n"
    said = blame(
        tilebench, "count", "memo:rules=dead-cells+probing:order=fewest:restarts=luby", case=case, code=0
    )
    assert re.fullmatch(r"no rule is to blame: every cut is right \([1-9]\d+ checked\)\n", said)


def test_a_wrong_answer_that_only_a_branch_on_several_copies_gives_is_not_cleared(tilebench):
    spec = faulty("in-order", "bound:order=./pieces_first_order.so")
    said = blame(tilebench, "count", spec, case="board: 3x4\npieces: [L3:2, I2]\n")
    assert said.endswith("yet the answer is not that of auto\n")


def test_a_rule_that_keeps_some_is_held_to_the_answer_alone(tilebench):
    source = (tilebench.root / "examples/plugins/leader.c").read_text()
    spoilt = {
        "honest": source,
        "undeclared": source.replace("TB_KEEPS_SOME", "TB_KEEPS_ALL"),
        "greedy": source.replace("return is_laid[option];", "return false;"),
    }
    for name, text in spoilt.items():
        tilebench.build_plugin(tilebench.write(f"{name}.c", text))

    def said(name, problem, code=1, strategy="bound"):
        spec = f"{strategy}:rules=./{name}.so+dead-cells"
        return blame(tilebench, problem, spec, case="board: 2x6\npieces: [L3]\n", code=code).splitlines()[0]

    for problem in ["tile", "pack"]:
        assert said("honest", problem, code=0).endswith(
            "'leader', which may drop solutions, keeps the answer"
        )
        assert said("greedy", problem).startswith("the rule 'leader' does not keep what it declares")
    assert said("undeclared", "count").startswith("the rule 'leader' is unsound")
    assert said("honest", "count", code=4).endswith("so it cannot count them")
    assert said("honest", "tile", code=4, strategy="memo").endswith("so a table could lose the rest")


def test_a_rule_that_forces_a_dead_option_costs_one_row(tilebench):
    rule = "{plugin: ./faulty_propagator.so, params: {mistake: dead}}"
    suite = f"strategies: [{{name: rash, use: bound, rules: [{rule}]}}, memo]\n"
    suite += "instances: [{name: a, problem: count, board: 4x4, pieces: [I2]}]\n"
    tilebench("run", tilebench.write("suite.yaml", suite), "-o", "out")
    assert {row["strategy"]: (row["status"], row["answer"], row["note"]) for row in tilebench.rows()} == {
        "rash": ("unsupported", "", "the rule 'rash' forced a placement that is dead"),
        "memo": ("solved", "36", ""),
    }


def test_a_search_that_a_limit_stops_clears_no_rule(tilebench):
    said = blame(tilebench, "count", "bound", "--node-limit", 5, code=4)
    assert said.startswith("no unsound cut was found within the limits")


@pytest.mark.parametrize(
    ("manner", "time", "ending", "code"), [("crash", "60s", "SIGABRT", 1), ("hang", "1s", "did not stop", 4)]
)
def test_solve_outlives_the_plug_in(tilebench, manner, time, ending, code):
    spec, case = f"{faulty('deep')}:faulty.small={manner}", "1\n2 3\n...\n...\n"
    assert ending in blame(tilebench, "count", spec, "--time-limit", time, case=case, code=code)


def replays(tilebench, said):
    """Runs each replay line as a user would, in a shell and from another folder."""
    path = {"PATH": f"{tilebench.path.parent}:{os.environ['PATH']}"}
    lines = re.findall("^  replay: (.*)", said, re.M)
    return [
        subprocess.run(["sh", "-c", line], cwd="/", env=os.environ | path, capture_output=True, text=True)
        for line in lines
    ]


@pytest.mark.parametrize("manner", ["calm", "crash", "hang"])
def test_a_suite_blames_the_rule_whatever_it_does_on_smaller_boards(tilebench, manner):
    config = f"""
strategies:
  - memo
  - {{name: mine, use: memo,
     rules: [area, {{plugin: ./faulty_rule.so, params: {{mistake: deep, small: {manner}}}}}]}}
instances: [{{name: a, problem: pack, board: {{height: 4, width: 6}}, pieces: [I2]}}]
"""
    said = tilebench("run", tilebench.write("suite.yaml", config), "-o", "out", code=1).stderr
    assert [(row["status"], row["verdict"] == "wrong") for row in tilebench.rows()] == [
        ("solved", False),
        ("solved", True),
    ]
    assert "\n  the rule 'faulty' is unsound: at depth 2 its bound is 0, but the open cells yield " in said
    assert len(drawings((tilebench.folder / re.search("drawn in: (.*)", said)[1]).read_text())) == 2


def test_a_suite_says_when_no_rule_is_to_blame(tilebench):
    config = (
        "strategies: [bound]\ninstances: [{name: a, problem: count, board: ['..'], pieces: [I2], expect: 2}]"
    )
    assert "\n  no rule is to blame" in tilebench("run", tilebench.write("s.yaml", config), code=1).stderr


def test_the_replay_has_the_strategy_its_plug_ins_and_its_limits(tilebench):
    odd = tilebench.folder / "it's $a: b+c"
    odd.mkdir()
    for plugin in list(tilebench.folder.glob("*.so")):
        shutil.move(plugin, odd)
    config = """
limits: {time: 90.5s, nodes: 100000, memory: 64MiB}
strategies:
  - {name: mine, use: memo, table: 8KiB, order: {plugin: ./last_cell_order.so},
     rules: [area, {plugin: ./faulty_rule.so, params: {mistake: deep, small: crash}}]}
instances:
  - {name: a, problem: pack, board: {height: 4, width: 6}, pieces: [I2], expect: 12}
  - {name: b, problem: pack, board: {height: 2, width: 2}, pieces: [I2]}
"""
    said = tilebench("run", tilebench.write(odd / "s.yaml", config), "-o", odd / "out", code=1).stderr
    row = tilebench.rows(odd / "out/runs.csv")[0]
    wrong, crashed = replays(tilebench, said)
    assert wrong.stdout == f"{row['answer']}\n" != "12\n"
    assert crashed.returncode in (-6, 134)
    result = json.loads(replays(tilebench, re.sub("(replay: .*)", r"\1 --json", said))[0].stdout)
    assert [str(result[key]) for key in ("nodes", "peak_bytes")] == [row["nodes"], row["peak_bytes"]]
    assert "--time-limit 90.500000000 --node-limit 100000 --memory-limit 67108864" in said


@pytest.mark.parametrize("form", ["judge", "json"])
@pytest.mark.parametrize("separator", [";", "\n"])
def test_the_replay_of_a_program_sends_it_the_same(tilebench, form, separator):
    script = f'cat > sent{separator} echo "$0" >&2; exit 7'
    config = {
        "limits": {"time": "30s"},
        "strategies": [{"name": "theirs", "command": ["sh", "-c", script, "it's $HOME"], "format": form}],
        "instances": [{"name": "a", "problem": "count", "board": ["...", "..."], "pieces": ["L3"]}],
    }
    said = tilebench("run", tilebench.write("a b/s.yaml", json.dumps(config)), "-o", "o ut", code=1).stderr
    sent = tilebench.folder / "a b/sent"
    first = sent.read_text()
    sent.unlink()
    (done,) = replays(tilebench, said)
    assert (done.returncode, done.stderr, sent.read_text()) == (7, "it's $HOME\n", first)


def test_the_replay_of_a_program_has_its_parameters_variables_and_input_file(tilebench):
    script = 'echo "$1|$2|$MOOD" >&2; cat "${3#--in=}" "$FILE" >&2; exit 7'
    theirs = {
        "name": "theirs",
        "command": ["sh", "-c", script, "sh", "level {level}", "", "--in={input}"],
        "params": {"level": [3, 4]},
        "env": {"MOOD": "it's {level}", "FILE": "{input}"},
    }
    config = {
        "strategies": [theirs],
        "instances": [{"name": "a", "problem": "count", "board": ["..."], "pieces": ["L3"]}],
    }
    said = tilebench("run", tilebench.write("s.yaml", json.dumps(config)), "-o", "o ut", code=1).stderr
    assert [done.stderr for done in replays(tilebench, said)] == [
        f"level {level}||it's {level}\n" + "1\n1 3\n...\n" * 2 for level in (3, 4)
    ]
