"""Sweeps in the CSV, `tilebench generate` and `tilebench init`."""

import pytest

MIXED = """name: mixed
repeats: 2
limits: {time: 20s, memory: 1GiB}
strategies: [memo, "bound:rules=area:order=given"]
instances:
  - {name: "Holes, =1", problem: pack, generate: {kind: random, size: [3, 4], count: 2}, pieces: [T4]}
  - {name: "holes; =1", problem: count, generate: {kind: judge, scale: 0.3, count: 3}}
  - {name: turned, problem: count, board: ["...", "..."], pieces: [".#/##"], expect: 2}
  - {name: aztec, problem: count, generate: {kind: aztec, order: [1, 3]}, pieces: [I2], expect: [2, 60..70]}
  - name: general
    problem: pack
    generate: {kind: planted, size: 4, pieces: [L4, [{set: trominoes, copies: 1}, "..#/..#"]]}
    reflect: true
    maximize: cells
    limits: {nodes: 1e6}
    strategies: [{name: no-rules, use: memo, rules: [], problems: [pack]}]
  - {name: ablated, problem: count, board: .../..., strategies: {name: b, use: bound, ablate: true}}
  - {name: combs, problem: frame, generate: {kind: combs, size: 5}, rotate: false}
"""


def sweep(tilebench, *generators, seed=1):
    entries = "".join(
        f"- {{name: {name}, problem: count, generate: {{{keys}}}}}\n" for name, keys in generators
    )
    return tilebench.run_suite(f"seed: {seed}\nstrategies: [memo]\ninstances:\n{entries}", "--fresh")


def hashes(rows):
    return {row["instance"]: row["instance_hash"] for row in rows}


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_lists_multiply_and_reach_the_csv(tilebench):
    rows = sweep(
        tilebench, ("a", "kind: rectangle, width: {from: 3, to: 6, step: 3}, height: 2, pieces: [L3, I2]")
    )
    columns = ["instance", "param_height", "param_width", "param_pieces", "answer"]
    assert [[row[column] for column in columns] for row in rows] == [
        ["a/width=3/pieces=L3", "2", "3", "L3", "2"],
        ["a/width=3/pieces=I2", "2", "3", "I2", "3"],
        ["a/width=6/pieces=L3", "2", "6", "L3", "4"],
        ["a/width=6/pieces=I2", "2", "6", "I2", "13"],
    ]


def test_an_instance_depends_on_its_own_values_and_the_seed_alone(tilebench):
    few = ("a", "kind: random, size: [6], holes: 0.3, count: 2")
    more = ("a", "kind: random, holes: 30%, size: [5, 6], count: 4")
    before = hashes(sweep(tilebench, few))
    after = hashes(sweep(tilebench, ("b", "kind: caves, size: 7"), more))
    assert before.items() < after.items() and len(set(after.values())) == 9
    assert not set(before.values()) & set(hashes(sweep(tilebench, few, seed=2)).values())


def test_param_seed_brings_an_instance_back(tilebench):
    third = sweep(tilebench, ("a", "kind: random, size: 6, count: 3"))[2]
    [again] = sweep(tilebench, ("b", f"kind: random, size: 6, seed: {third['param_seed']}"), seed=9)
    assert again["instance_hash"] == third["instance_hash"]


def test_a_frozen_suite_gives_the_same_rows(tilebench):
    def lasting(row):
        return {
            key: value
            for key, value in row.items()
            if key not in ("wall_s", "cpu_s", "row_check", "solver_s")
        }

    original = tilebench.run_suite(MIXED)
    config = tilebench("generate", "suite.yaml", "-o", "frozen").stdout.strip()
    tilebench("run", config, "-o", "again")
    assert len([row for row in original if row["family"] != "ablated"]) == 48
    assert list(map(lasting, tilebench.rows("again/runs.csv"))) == list(map(lasting, original))
    assert tilebench("solve", "count", "frozen/instances/aztec.yaml").stdout.split() == ["2", "64"]
    assert (tilebench.folder / "frozen/instances/holes___1.in").read_text().startswith("4\n3 3 2 3\n")
    tilebench("generate", config, "-o", "twice")
    assert files(tilebench.folder / "twice") == files(tilebench.folder / "frozen")


def test_a_frozen_command_still_runs_in_its_own_folder(tilebench):
    tilebench.write("home/answer.txt", "2\n")
    tilebench.write(
        "home/s.yaml",
        "strategies: [{name: cat, command: [cat, answer.txt], depends: answer.txt}]\n"
        "instances: [{name: a, problem: count, board: .../..., expect: 2}]\n",
    )
    tilebench("generate", "home/s.yaml", "-o", "frozen")
    tilebench("run", "frozen/suite.yaml", "-o", "out")
    assert [row["verdict"] for row in tilebench.rows()] == ["ok"]


def test_a_large_entry_is_split_into_files_that_read_back(tilebench):
    config = "instances: [{name: a, problem: count, generate: {kind: rectangle, height: 1000, width: %s}}]"
    tilebench("generate", "-", "-o", "one", stdin=config % "{from: 991, to: 1000}")
    tilebench("generate", "one/suite.yaml", "-o", "two")
    stored = files(tilebench.folder / "one")
    assert sorted(path.name for path in stored) == ["a.1.in", "a.2.in", "a.tsv", "suite.yaml"]
    assert stored == files(tilebench.folder / "two")


def test_generate_replaces_nothing_unless_forced(tilebench):
    tilebench.write("suite.yaml", MIXED)
    before = files(tilebench.folder)
    assert "--force" in tilebench("generate", "suite.yaml", "-o", ".", code=2).stderr
    assert files(tilebench.folder) == before
    tilebench("generate", "suite.yaml", "-o", "frozen")
    tilebench("generate", "suite.yaml", "-o", "frozen")
    edited = tilebench.write("frozen/instances/turned.out", "3\n")
    assert "turned.out" in tilebench("generate", "suite.yaml", "-o", "frozen", code=2).stderr
    assert edited.read_text() == "3\n"
    tilebench("generate", "suite.yaml", "-o", "frozen", "--force")
    assert edited.read_text() == "2\n"


@pytest.mark.parametrize("arguments", [("generate", "suite.yaml", "-o", "file/out"), ("init", "file/s.yaml")])
def test_a_folder_that_cannot_be_made_gives_exit_3(tilebench, arguments):
    tilebench.write("suite.yaml", MIXED)
    tilebench.write("file", "")
    assert "file" in tilebench(*arguments, code=3).stderr


def test_init_writes_a_suite_that_runs_and_never_overwrites(tilebench):
    tilebench("init")
    tilebench("run", "suite.yaml", "--repeats", "1", "--time-limit", "60")
    assert {row["verdict"] for row in tilebench.rows("results/starter/runs.csv")} == {"ok"}
    mine = tilebench.write("suite.yaml", "mine")
    assert "exists" in tilebench("init", code=2).stderr
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("lattice", ["square", "cube", "hex", "triangle", "sphere"])
def test_boards_of_every_lattice_have_their_tilings_and_freeze(tilebench, lattice):
    keys = f"problem: tile, lattice: {lattice}, expect: [1, 1]"
    original = tilebench.run_suite(
        "strategies: [dlx]\ninstances:\n"
        f"- {{name: a, {keys}, wrap: rows, generate: {{kind: cut, size: [2, 4], smallest: 2, largest: 9}}}}\n"
        f"- {{name: b, {keys}, pieces: {{set: 3}}, generate: {{kind: planted, size: [3, 4]}}}}\n"
    )
    assert {row["verdict"] for row in original} == {"ok"}
    tilebench("run", tilebench("generate", "suite.yaml", "-o", "frozen").stdout.strip(), "-o", "again")
    assert hashes(tilebench.rows("again/runs.csv")) == hashes(original)


def test_layers_imply_the_cube_and_size_sets_those_not_given(tilebench):
    rows = tilebench.run_suite(
        "strategies: [memo]\ninstances:\n"
        "- {name: a, problem: count, pieces: I2, generate: {kind: rectangle, size: 2, layers: [1, 3]}}\n"
        "- {name: b, problem: count, pieces: I2, lattice: cube, generate: {kind: rectangle, size: 2}}\n"
        "- {name: c, problem: count, pieces: I2, generate: {kind: rectangle, size: 2}}\n"
    )
    assert [row["param_layers"] for row in rows] == ["1", "3", "2", ""]
    assert [row["answer"] for row in rows] == ["2", "32", "9", "2"]


def test_generated_covers_sweep_and_freeze_as_dlx(tilebench):
    original = sweep(
        tilebench,
        ("q", "kind: queens, size: [1, 6]"),
        ("l", "kind: langford, size: [1, 4]"),
        ("r", "kind: random-cover, items: 31, options: 8, length: 5, planted: [0, 1]"),
    )
    assert [row["answer"] for row in original] == ["1", "4", "0", "2", "0", "1"]
    assert [row["param_size"] for row in original] == ["1", "6", "1", "4", "", ""]
    tilebench("run", tilebench("generate", "suite.yaml", "-o", "frozen").stdout.strip(), "-o", "again")
    assert hashes(tilebench.rows("again/runs.csv")) == hashes(original)
    assert (tilebench.folder / "frozen/instances/q.1.dlx").read_text() == "r0 c0 | a0 b0\nr0 c0 a0 b0\n"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("problem: count, lattice: hex, generate: {kind: caves, size: 4}", "needs the square lattice"),
        ("problem: count, lattice: hex, generate: {kind: cut, size: 4, layers: 2}", "has no layers"),
        ("problem: count, lattice: cube, generate: {kind: cut, size: [4, 4096]}", "4096x4096x4096"),
        ("problem: count, lattice: sphere, wrap: rows, generate: {kind: cut, size: [4, 5]}", "even number"),
        ("problem: count, wrap: rows, distinct: true, generate: {kind: aztec, order: 2}", "no distinct"),
        ("problem: tile, lattice: sphere, generate: {kind: cut, height: 1, width: 9}", "no way to cut"),
        ("problem: tile, pieces: soma, generate: {kind: planted, size: 100, layers: 100}", "too many places"),
        ("problem: tile, generate: {kind: medley, size: 9, outline: disk}", "disc"),
        ("problem: tile, generate: {kind: medley, size: 9, outline: {from: box, to: ring}}", "a word"),
        ("problem: tile, generate: {kind: medley, size: 4, outline: rooms}", "does not fit"),
        ("problem: tile, generate: {kind: medley, size: 9, smallest: 6}", "above 'largest'"),
        ("problem: tile, generate: {kind: medley, size: 9, worth: 3}", "is for pack"),
        ("problem: pack, generate: {kind: medley, size: 9, copies: ranges}", "no ranges"),
        ("problem: pack, generate: {kind: medley, size: 9, optional: 0.1}", "means nothing for pack"),
        ("problem: pack, maximize: pieces, generate: {kind: medley, size: 9, worth: 3}", "would ignore"),
        ("problem: pack, generate: {kind: queens, size: 4}", "makes no instances of pack"),
        ("problem: count, pieces: [I2], generate: {kind: queens, size: 4}", "'pieces' means nothing"),
        ("problem: count, generate: {kind: queens, size: 4000}", "3000"),
        ("problem: count, generate: {kind: random-cover, items: 2, options: 5}", "only 2 items"),
        (
            "problem: count, generate: {kind: random-cover, items: 9, options: 5, planted: 2}",
            "takes 6 options",
        ),
        (
            "problem: count, generate: {kind: random-cover, items: 99, options: 1e7, length: 11}",
            "past the limit",
        ),
    ],
)
def test_a_generator_refuses_with_the_place_and_the_cause(tilebench, keys, message):
    tilebench.write("suite.yaml", f"instances:\n- {{name: a, {keys}}}\n")
    error = tilebench("run", "suite.yaml", "--dry-run", code=2).stderr
    assert "suite.yaml:2:" in error and message in error
