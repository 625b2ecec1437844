import pytest


def test_an_unsound_rule_is_caught_and_replays(tilebench):
    tilebench.build_plugin("tests/cli/plugins/unsound_rule.c")
    config = """
strategies: [memo, {name: mine, use: bound, rules: [{plugin: ./unsound_rule.so}]}]
instances: [{name: a, problem: count, board: {height: 4, width: 4}, pieces: [I2]}]
"""
    ours, theirs = tilebench.run_suite(config, code=1)
    assert (ours["verdict"], theirs["verdict"]) == ("unchecked", "wrong")
    assert theirs["note"].startswith("mine says 0, but ")
    saved = f"out/failures/{theirs['instance_hash']}.yaml"
    assert tilebench("solve", "count", saved).stdout == "36\n"
    assert tilebench("solve", "count", saved, "--strategy", "bound:rules=./unsound_rule.so").stdout == "0\n"


def test_each_misbehaviour_costs_one_row(tilebench):
    tilebench.build_plugin("tests/cli/plugins/unruly.c")
    config = """
limits: {memory: 96MiB}
strategies: [{name: mine, plugin: ./unruly.so}]
instances:
  - {name: before, problem: pack, generate: {kind: rectangle, height: 1, width: [1, 2]}, pieces: [I1]}
  - {name: hangs, problem: pack, board: 1x3, pieces: [I1], limits: {time: 1s}}
  - {name: then, problem: pack, generate: {kind: rectangle, height: 1, width: {from: 4, to: 8}}, pieces: [I1]}
  - {name: other, problem: count, board: {height: 2, width: 3}}
"""
    done = tilebench("run", tilebench.write("s.yaml", config), "-o", "out", "-j", 1, code=1)
    rows = tilebench.rows()
    assert [row["status"] for row in rows] == [
        "solved",
        "crashed",
        "timeout",
        "memory_limit",
        "crashed",
        "solved",
        "solved",
        "solved",
        "unsupported",
    ]
    assert "SIGABRT" in rows[1]["note"] and "status 7" in rows[4]["note"]
    assert rows[5]["verdict"] == "wrong" and "invalid witness" in rows[5]["note"]
    assert "chatter" in done.stderr and "chatter" not in done.stdout
    saved = {
        path.stem for path in (tilebench.folder / "out/failures").iterdir() if path.suffix in (".in", ".yaml")
    }
    assert saved == {rows[i]["instance_hash"] for i in (1, 4, 5)}


def test_a_manifest_can_be_published_without_its_authors_paths(tilebench):
    tilebench.build_plugin("examples/plugins/recursive.c")
    tilebench.build_plugin("examples/plugins/lonely.c")
    strategies = "[./recursive.so, 'bound:rules=lonely.so', {name: x, command: [echo, '2']}]"
    tilebench.run_suite(
        f"strategies: {strategies}\ninstances: [{{name: a, problem: count, board: [..., ...]}}]"
    )
    manifest = (tilebench.folder / "out/manifest.json").read_text()
    assert "lonely.so" in manifest and str(tilebench.folder) not in manifest


def test_a_rebuilt_plugin_runs_again(tilebench):
    config = (
        "strategies: [./recursive.so]\ninstances: [{name: a, problem: count, board: {height: 2, width: 3}}]"
    )
    tilebench.build_plugin("examples/plugins/recursive.c")
    first = tilebench.run_suite(config)
    assert tilebench.run_suite(config) == first
    tilebench.build_plugin("examples/plugins/recursive.c", "-O0")
    assert tilebench.run_suite(config)[0]["run_key"] != first[0]["run_key"]


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (
            "{name: a, plugin: ./from_the_future.so}",
            "built for interface version 4, but tilebench 2.0.0 has version 3; rebuild it",
        ),
        ("{name: a, use: bound, rules: [{plugin: ./from_the_future.so}]}", "has no TB_RULE_PLUGIN"),
        ("{name: a, plugin: ./missing.so}", "does not exist"),
        ("{name: a, plugin: ./s.yaml}", "cannot load the plug-in"),
    ],
)
def test_a_bad_plugin_is_named_with_its_place(tilebench, strategy, message):
    tilebench.build_plugin("tests/cli/plugins/from_the_future.c")
    tilebench.write(
        "s.yaml", f"instances: [{{name: a, problem: count, board: ['..']}}]\nstrategies: [{strategy}]"
    )
    said = tilebench("run", "s.yaml", code=2).stderr
    assert "s.yaml:2:" in said and message in said
