"""Suites: what they resolve to, and the place and cause of every fault."""

import json

import pytest

ENTRY = "instances: [{name: a, problem: count, board: .../...}]\n"
ONE_CASE = "1\n2 3\n...\n...\n"


def entry(keys):
    """A suite whose second line has these keys, from its third column."""
    return f"instances:\n- {keys}\n  name: a\n  problem: count\n"


def sweeping(keys):
    return entry(f"generate: {{{keys}}}")


def strategies(*items):
    return "strategies:\n" + "".join(f"- {item}\n" for item in items) + ENTRY


def multiplying_aliases():
    lines = [f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]\n" for i in range(1, 13)]
    return "x-0: &a0 a\n" + "".join(lines)


YAML_FAULTS = [
    ("", "1:1", "empty"),
    ("# only a comment\n", "1:1", "empty"),
    ("seed: 1\nseed: 2\n", "2:1", "given twice"),
    (ENTRY + "---\n" + ENTRY, "2:1", "second document"),
    ("x-a: &x [*x]\n", "1:10", "inside what it stands for"),
    ("seed: *x\n", "1:7", "no anchor"),
    ("<<: 1\n", "1:5", "merges a map"),
    (multiplying_aliases(), "7:", "aliases multiply past the limit"),
    ("[" * 100_000, "1:65", "limit of 64 levels"),
    (f"x-a: &a {'[' * 60}{']' * 60}\nx-b: [[[[[*a]]]]]\n", "2:11", "limit of 64 levels"),
    ('name: "a\\0b"\n', "1:7", "NUL"),
    (b"seed: 1\nname: a\0b\n", "2:8", "NUL"),
    (b"seed: 1\nname: caf\xe9\n", "2:10", "not UTF-8"),
    ("seed: 1\nname: é\x01\n", "2:8", "control characters"),
    ("limits:\n\ttime: 1\n", "2:1", "tab"),
    ("seed:\xa01\nrepeats: 2\n", "1:6", "no-break space"),
    ("seed: 1\nrepeats:\xa02\npin: true\n", "2:9", "no-break space"),
    ("limits:\n\xa0\xa0time: 1\n", "2:1", "no-break space"),
    ("```yaml\nseed: 1\n```\n", "1:1", "Markdown"),
    ("seed: 1\nname: 'open\n", "2:7", "quote is left open"),
    ("seed: 1\n repeats: 2\n", "2:9", "indentation"),
    ("limits: {time:2s}\n", "1:10", "with a space"),
    ("seed: !include x\n", "1:7", "tags"),
    ("- a\n", "1:1", "tilebench init"),
]
KEY_FAULTS = [
    ("repeat: 3\n" + ENTRY, "1:1", "did you mean 'repeats'"),
    ("limts: &l {time: 1}\n" + entry("limits: *l"), "1:1", "did you mean 'limits'"),
    ("seed: 1\n", "1:1", "needs 'instances'"),
    ("name: ../up\n" + ENTRY, "1:7", "cannot be a path"),
    ("repeats: 0\n", "1:10", "too small"),
    ("repeats: 0x10\n", "1:10", "not a whole number"),
    ("pin: maybe\n", "1:6", "true or false"),
    ("limits: {time: -1s}\n", "1:16", "positive time"),
    ("limits: {time: 1,5}\n", "1:18", "unknown key '5'"),
    ("limits: {nodes: 1,000}\n", "1:19", "unknown key '000'"),
    ("limits:\n  memory:\n", "2:10", "no value"),
    (entry("bord: ..."), "2:3", "did you mean 'board'"),
    (entry("reflect: true"), "2:3", "needs a 'file', 'generate' or 'board'"),
    (entry("board: ...\n  file: one.in"), "3:3", "cannot go with"),
    (entry("figures: [1, 1]"), "2:12", "count takes no 'figures'"),
    (entry("board: ...").replace("count", "pack"), "2:3", "needs 'pieces'"),
    (entry("board: ...").replace("count", "cuont"), "4:12", "did you mean 'count'"),
    (entry("board: ...") + "- {name: a, problem: count, board: ...}\n", "5:10", "two entries"),
    (entry("file: one.in") + "- {name: a/1, problem: count, board: ...}\n", "5:10", "belong to"),
    (entry("file: missing.in"), "2:9", "No such file"),
    (entry("file: '*.nothing'"), "2:9", "no file matches"),
    (entry("file: [one.in, one.in]"), "2:18", "named twice"),
    (entry("expect: [1, 2]\n  file: one.in"), "2:11", "2 answers for 1 instance"),
    (entry("expect: 1,514\n  file: one.in"), "2:11", "not an answer"),
    (entry("expect: 10..9\n  file: one.in"), "2:11", "from high to low"),
]
STRATEGY_FAULTS = [
    (strategies("bitmsk"), "2:3", "did you mean 'bitmask'"),
    (strategies("memo", "memo"), "3:3", "listed twice"),
    (strategies("memo", "{name: memo, use: bound}"), "3:3", "two different strategies"),
    (strategies("{name: b, use: bound, ablate: true}", "{name: b/all, use: memo}"), "3:3", "two different"),
    (
        entry("board: ...\n  strategies: [b/no-floor]") + "strategies: {name: b, use: bound, ablate: true}",
        "2:3",
        "rules that count does not have",
    ),
    (strategies("{use: bound}"), "2:3", "needs a 'name'"),
    (strategies("{name: b, use: bound, rules: [aera]}"), "2:33", "did you mean 'area'"),
    (strategies("{name: b, use: plain, table: 1MiB}"), "2:32", "table"),
    (strategies("{name: b, use: plain, ablate: true}"), "2:3", "ablated"),
    (strategies("{name: b, plugin: ./missing.so}"), "2:21", "missing.so"),
    (strategies("{name: b, command: [./missing]}"), "2:22", "missing"),
    (strategies("{name: b, command: java Main}"), "2:22", "list of arguments"),
    (strategies("{name: b, command: [cat], depends: [gone]}"), "2:39", "No such file"),
    (strategies("{name: b, command: [cat], rules: []}"), "2:36", "takes no 'rules'"),
    (strategies("{name: b, use: memo, format: json}"), "2:32", "needs a 'command'"),
    (entry("strategies: [mien]") + "strategies: [{name: mine, use: memo}]", "2:16", "did you mean 'mine'"),
]
SWEEP_FAULTS = [
    (sweeping("kind: randon"), "2:20", "did you mean 'random'"),
    (sweeping("kind: combs, size: 4"), "2:20", "no instances of count"),
    (sweeping("kind: random, heigth: 4"), "2:28", "did you mean 'height'"),
    (sweeping("kind: random, height: 4"), "2:13", "needs 'width'"),
    (sweeping("kind: random, size: 4, width: 3"), "2:37", "cannot go with"),
    (sweeping("kind: random, size: 4, holes: 5"), "2:44", "from 0 to 1"),
    (sweeping("kind: random, size: 4, holes: [0.1, 10%]"), "2:50", "listed twice"),
    (sweeping("kind: random, size: []"), "2:34", "empty"),
    (sweeping("kind: random, size: {from: 5, to: 4}"), "2:34", "must rise"),
    (sweeping("kind: random, size: [4, 2000]"), "2:13", "limits of 4096 a side and 1048576 cells"),
    (sweeping("kind: random, size: 1000000000"), "2:34", "limit of 4096"),
    (sweeping("kind: random, size: 4, count: 1e12"), "2:44", "limit of 10000000"),
    (
        sweeping("kind: random, size: {from: 1, to: 1000}, seed: {from: 1, to: 1e5}, count: 1e4"),
        "2:13",
        "runs",
    ),
    (sweeping("kind: rectangle, size: 4, count: 2"), "2:47", "not random"),
    (sweeping("kind: corridors, size: [9, 2], breadth: 3"), "2:13", "do not fit"),
    (sweeping("kind: planted, size: 3, pieces: {name: L3, copies: 4}"), "2:13", "no room"),
    (sweeping("kind: judge") + "  pieces: [T4]\n", "5:11", "its own pieces"),
]
FAULTS = YAML_FAULTS + KEY_FAULTS + STRATEGY_FAULTS + SWEEP_FAULTS


@pytest.mark.parametrize(("config", "place", "cause"), FAULTS, ids=[cause for _, _, cause in FAULTS])
def test_a_fault_has_its_place_and_cause_and_nothing_runs(tilebench, config, place, cause):
    tilebench.write("one.in", ONE_CASE)
    tilebench.write("s.yaml", config)
    message = tilebench("run", "s.yaml", "-o", "out", code=2).stderr
    assert f"s.yaml:{place}" in message and cause in message
    assert not (tilebench.folder / "out").exists()


@pytest.mark.parametrize(
    ("keys", "content", "place"),
    [
        ("file: bad", "1\n1 2\n.x\n", "bad:3:2"),
        ("file: one.in\n  expect: bad", "\n  two\n", "bad:2:3"),
        ("file: one.in\n  labels: bad", "case\tsize\nx\t1\t2\n", "bad:2:1"),
    ],
)
def test_a_fault_in_a_named_file_is_placed_there(tilebench, keys, content, place):
    tilebench.write("sub/one.in", ONE_CASE)
    tilebench.write("sub/bad", content)
    tilebench.write("sub/s.yaml", entry(keys))
    assert f"sub/{place}: " in tilebench("run", "sub/s.yaml", code=2).stderr


def test_files_are_found_from_the_config_and_named_by_stem(tilebench):
    for name in ["c10.in", "c2.in", "x/in.txt", "y/in.txt"]:
        tilebench.write(f"odd [*] folder/{name}", ONE_CASE)
    tilebench.write("odd [*] folder/answers", "2\r\n1..03\r\n".encode("utf-16"))
    config = tilebench.write(
        "odd [*] folder/s.yaml",
        """strategies: [memo]
instances:
  - {name: one, problem: count, file: c2.in, pieces: [I2], expect: 3}
  - {name: glob, problem: count, file: "*.in", expect: answers}
  - {name: twins, problem: count, file: "*/in.txt", expect: ["?", 2]}
""",
    )
    tilebench("run", config, "-o", "out")
    assert [(row["instance"], row["expect"], row["answer"]) for row in tilebench.rows()] == [
        ("one/1", "3", "3"),
        ("glob/c2/1", "2", "2"),
        ("glob/c10/1", "1..3", "2"),
        ("twins/x/in.txt/1", "", "2"),
        ("twins/y/in.txt/1", "2", "2"),
    ]


def test_entries_inherit_merge_and_override(tilebench):
    rows = tilebench.run_suite(
        """defaults: &defaults {problem: count, board: .../..., limits: {nodes: 010}}
limits: {time: 2s, nodes: 1e6}
strategies: [plain, {name: lean, use: bound, rules: [area]}]
instances:
  - {<<: *defaults, name: a}
  - {name: b, limits: {time: none}, strategies: [lean, "memo:table=1MiB"], <<: [*defaults]}
"""
    )
    assert [
        (row["instance"], row["strategy"], row["node_limit"], bool(row["time_limit_s"])) for row in rows
    ] == [
        ("a", "plain", "10", True),
        ("a", "lean", "10", True),
        ("b", "lean", "1000000", False),
        ("b", "memo:table=1MiB", "1000000", False),
    ]
    resolved = json.loads((tilebench.folder / "out/manifest.json").read_text())["config"]
    assert resolved["strategies"][1] == {"name": "lean", "use": "bound", "rules": ["area"]}
    assert resolved["instances"][0]["limits"] == {"time": 2, "nodes": 10}


def test_an_entry_names_a_whole_ablation_or_one_variant(tilebench):
    rows = tilebench.run_suite(
        """strategies: [plain, {name: b, use: bound, rules: [area, regions], ablate: true}]
instances:
  - {name: whole, problem: count, board: .../..., strategies: [b]}
  - {name: one, problem: count, board: .../..., strategies: [b/none]}
"""
    )
    variants = ["all", "none", "only-area", "only-regions", "no-area", "no-regions", "none"]
    assert [row["strategy"] for row in rows] == [f"b/{variant}" for variant in variants]


def test_a_suite_needs_only_instances(tilebench):
    tilebench("run", tilebench.write("tiny.yaml", ENTRY))
    rows = tilebench.rows("results/tiny/runs.csv")
    assert [row["strategy"] for row in rows] == ["plain", "bitmask", "bound", "memo"]
