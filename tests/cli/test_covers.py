"""DLX files as instances, in every command."""

import json
import shutil
import subprocess
import sys

import pytest

# Its solutions are the options {1, 2} and {1, 2, 5}. Option 3 has no primary item.
COVER = "| a comment\na b 1:2|c | x\na x:red\nb x:red c\nx\nb x:blue\nc\n"
CLEAN = "a b c\na b\nc\na\nb c\n"
STRATEGIES = ["plain", "bitmask", "bound", "memo", "dlx", "auto"]


def solve(tilebench, *flags, problem="count", cover=COVER, code=0):
    return tilebench("solve", problem, "--from", "dlx", *flags, stdin=cover, code=code)


@pytest.fixture
def shipped(tilebench):
    shutil.copytree(tilebench.root / "configs/covers", tilebench.folder / "covers")
    return (tilebench.root / "configs/covers.yaml").read_text().replace("time: 2s", "time: 60s")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_witness_has_the_numbers_of_the_file(tilebench, strategy):
    done = solve(tilebench, "--json", "--with-board", "-s", strategy)
    result = json.loads(done.stdout)
    assert result["answer"] == "2" and sorted(result["witness"]) in ([1, 2], [1, 2, 5])
    assert result["labels"] == [COVER.splitlines()[number + 1] for number in result["witness"]]
    assert "board" not in result
    assert (
        done.stderr == "tilebench: warning: <stdin>:5:1: this option has no primary item, and is left out\n"
    )


def test_a_file_is_told_by_its_name_or_the_flag(tilebench):
    for name in ("a.dlx", "B.DLX", "c.txt"):
        tilebench.write(name, CLEAN)
    assert [tilebench("solve", "count", name).stdout for name in ("a.dlx", "B.DLX")] == ["2\n", "2\n"]
    assert tilebench("solve", "tile", "c.txt", "--from", "dlx").stdout == "1\n"
    assert "give --from dlx" in tilebench("solve", "count", "c.txt", code=2).stderr


def test_solutions_are_shown_listed_sampled_and_streamed(tilebench):
    shown = solve(tilebench, "--show", problem="tile", cover="a b | x\na x:1\nb x:2\nb x:1\n").stdout
    assert sorted(shown.splitlines()) == ["", "1", "option 1: a x:1", "option 3: b x:1"]
    both = [[1, 2], [1, 2, 5]]
    listed = json.loads(solve(tilebench, "--all", 9, "--json").stdout)["tilings"]
    assert sorted(map(sorted, listed)) == both
    lines = solve(tilebench, "--all", 9, "--json", "--stream").stdout.splitlines()
    assert [json.loads(line)["witness"] for line in lines] == listed
    sampled = json.loads(solve(tilebench, "--sample", 40, "--json").stdout)["tilings"]
    assert len(sampled) == 40 and {tuple(sorted(each)) for each in sampled} == set(map(tuple, both))


def test_the_tree_is_traced_and_the_answer_verified(tilebench):
    lines = [line.strip() for line in solve(tilebench, "--trace", "-s", "plain").stdout.splitlines()]
    assert lines[:3] == ["root", "option 1: a x:red", "option 2: b x:red c"]
    assert lines[3:] == [
        "option 5: c  [solution]  (1 seen)",
        "leave out option 5: c  [solution]  (2 seen)",
        "2",
    ]
    assert r"option 1: \"a\\N &amp;" in solve(tilebench, "--trace=dot", cover='"a\\N &\n"a\\N &\n').stdout
    assert json.loads(solve(tilebench, "--depths", "--json").stdout)["depth_nodes"] == [1, 1, 1, 2]
    assert "verified by" in solve(tilebench, "--verify").stderr


@pytest.mark.parametrize(
    ("flags", "cover", "message"),
    [
        ([], "a b\na z\n", "<stdin>:2:3: unknown item 'z'"),
        ([], "a b\n\na b:red\n", "<stdin>:3:3: 'b' is a primary item"),
        (["--piece", "L3"], CLEAN, "--piece means nothing for <stdin>"),
        (["--reflect"], CLEAN, "--reflect means nothing"),
        (["--no-rotate"], CLEAN, "--no-rotate means nothing"),
        (["--gaps"], CLEAN, "--gaps means nothing"),
        (["--distinct"], CLEAN, "--distinct means nothing"),
        (["--free", "x"], CLEAN, "--free means nothing"),
        (["--board", "2x3"], CLEAN, "does not go with --from"),
        (["--svg", "a.svg"], CLEAN, "--svg draws a board"),
        (["--trace", "--boards"], CLEAN, "--boards draws a board"),
        (["--from", "yaml"], CLEAN, "'yaml' is not dlx"),
    ],
)
def test_a_slip_is_named(tilebench, flags, cover, message):
    assert message in solve(tilebench, *flags, cover=cover, code=2).stderr


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("problem: pack, file: a.dlx", "a.dlx: a DLX file is an exact cover, which is for count and tile"),
        ("problem: frame, file: a.dlx", "and not for frame"),
        ("problem: count, file: a.dlx, reflect: true", "s.yaml:1:61: 'reflect' means nothing for"),
        ("problem: count, file: a.dlx, pieces: [L3]", "'pieces' means nothing for"),
        ("problem: count, file: a.dlx, from: cnf", "unknown format 'cnf'"),
        ("problem: count, board: 2x3, from: dlx", "'from' needs a 'file'"),
    ],
)
def test_a_slip_in_a_suite_is_named(tilebench, entry, message):
    tilebench.write("a.dlx", CLEAN)
    tilebench.write("s.yaml", f"instances: [{{name: a, {entry}}}]")
    assert message in tilebench("run", "s.yaml", code=2).stderr


def test_check_sends_only_judge_files(tilebench):
    done = tilebench("check", "count", "--input", tilebench.write("a.dlx", CLEAN), "--", "cat", code=2)
    assert "the judge's format has no exact covers" in done.stderr


def test_an_export_has_the_same_answer(tilebench):
    exported = tilebench("export", "count", "--from", "dlx", "--format", "dlx", stdin=COVER).stdout
    assert solve(tilebench, cover=exported).stdout == "2\n"


def test_the_shipped_suite_resumes_isolates_and_merges(tilebench, shipped):
    rows = tilebench.run_suite(shipped)
    assert len(rows) == 54 and {(row["status"], row["verdict"]) for row in rows} == {("solved", "ok")}
    queens = next(row for row in rows if row["instance"] == "count/queens-8/1")
    assert (queens["height"], queens["width"], queens["free_cells"]) == ("64", "46", "16")
    assert all(row["engines"] for row in rows if row["strategy"] == "auto" and row["answer"] != "0")
    assert not any(row["engines"] for row in rows if row["strategy"] == "plain")
    assert tilebench.run_suite(shipped) == rows
    for shard in (1, 2):
        tilebench("run", "suite.yaml", "-o", f"part{shard}", "--shard", f"{shard}/2", "--isolate")
    tilebench("merge", "part1", "part2", "-o", "merged")
    assert tilebench.untimed(tilebench.rows("merged/runs.csv")) == tilebench.untimed(rows)


def test_it_runs_again_without_its_files(tilebench, shipped):
    tilebench.write("notes.txt", COVER)
    tilebench.write("board.txt", "...\n...\n")
    more = """
  - {name: text, problem: count, file: notes.txt, from: dlx, expect: 2}
  - {name: mixed, problem: count, file: [covers/latin-4.dlx, board.txt, covers/queens-8.dlx]}
"""
    done = tilebench("run", tilebench.write("suite.yaml", shipped + more), "-o", "out")
    assert done.stderr.count("no primary item") == 1
    rows = tilebench.rows()
    tilebench("generate", "suite.yaml", "-o", "frozen")
    shutil.rmtree(tilebench.folder / "covers")
    (tilebench.folder / "notes.txt").unlink()
    tilebench("bundle", "out", "-o", "bundle")
    for index, source in enumerate(("out", "bundle", "frozen/suite.yaml")):
        tilebench("run", source, "-o", f"again{index}")
        assert tilebench.untimed(tilebench.rows(f"again{index}/runs.csv")) == tilebench.untimed(rows)
    stored = json.loads((tilebench.folder / f"out/solutions/{rows[54]['instance_hash']}.json").read_text())
    assert stored["instance"] == {"problem": "count", "dlx": COVER.partition("\n")[2]}
    assert sorted(stored["witness"]) in ([1, 2], [1, 2, 5])


def test_the_hash_covers_the_content_and_not_its_spacing(tilebench):
    covers = [CLEAN, "| a title\r\n" + CLEAN.replace(" ", "\t").replace("\n", "\r\n\r\n"), CLEAN + "b\n"]
    for index, cover in enumerate(covers):
        tilebench.write(f"{index}.dlx", cover)
    rows = tilebench.run_suite("strategies: [dlx]\ninstances: [{name: a, problem: count, file: '*.dlx'}]")
    first, same, other = (row["instance_hash"] for row in rows)
    assert first == same == "b47ca12ffd3f2d759e640714b2d122c6" != other


@pytest.mark.parametrize(
    ("reply", "witness", "note"),
    [
        ({"answer": 2}, "", ""),
        ({"answer": 2, "witness": [5, 2, 1]}, "valid", ""),
        ({"answer": 2, "witness": [1, 4, 5]}, "invalid", "invalid witness: "),
        ({"answer": 2, "witness": [1, 6]}, "invalid", "entry 2 is no option number from 1 to 5"),
        ({"answer": 0, "witness": [1, 2]}, "invalid", "yet the answer is 0"),
    ],
)
def test_a_command_gets_the_text_and_gives_a_witness(tilebench, reply, witness, note):
    tilebench.write("a.dlx", COVER)
    script = f"import sys; open('request.json', 'w').write(sys.stdin.read()); print({json.dumps(reply)!r})"
    strategies = [
        {"name": "judge", "command": ["echo", "2"]},
        {"name": "json", "command": ["echo", "{}"], "format": "json"},
        {"name": "able", "command": [sys.executable, "-c", script], "format": "json", "features": ["dlx"]},
    ]
    config = {"strategies": strategies, "instances": [{"name": "a", "problem": "count", "file": "a.dlx"}]}
    judge, unable, able = tilebench.run_suite(json.dumps(config), code=int(witness == "invalid"))
    assert judge["status"] == unable["status"] == "unsupported"
    assert "no exact covers" in judge["note"] and "'features' leave out dlx" in unable["note"]
    assert able["witness"] == witness and note in able["note"]
    assert json.loads((tilebench.folder / "request.json").read_text())["dlx"] == COVER.partition("\n")[2]


@pytest.mark.parametrize("name", ["cubic-graphs-6", "matchings-8", "petersen-colourings", "langford-6"])
def test_no_built_in_rule_is_blamed(tilebench, shipped, name):
    done = tilebench("solve", "count", f"covers/{name}.dlx", "--blame", "--time-limit", 100)
    assert done.stdout.startswith("no rule is to blame")


@pytest.mark.parametrize("name", ["cubic-graphs-6", "matchings-8", "petersen-colourings"])
def test_an_unsound_rule_is_written_up_and_replays(tilebench, shipped, name):
    tilebench.build_plugin("tests/cli/plugins/hopeful_on_covers.c")
    spec = "bound:rules=./hopeful_on_covers.so"
    config = f"strategies: [dlx, '{spec}']\ninstances: [{{name: a, problem: count, file: covers/{name}.dlx}}]"
    ours, theirs = tilebench.run_suite(config, code=1)
    failures = tilebench.folder / "out/failures"
    assert (
        tilebench("solve", "count", failures / f"{ours['instance_hash']}.dlx").stdout == ours["answer"] + "\n"
    )
    path = {"PATH": f"{tilebench.path.parent}:/usr/bin:/bin"}
    assert subprocess.check_output(["sh", failures / f"{theirs['run_key']}.sh"], env=path) == b"0\n"
    assert (failures / f"{theirs['run_key']}.txt").read_text().startswith("the rule 'hopeful' is unsound")

    said = tilebench(
        "solve", "count", f"covers/{name}.dlx", "--blame", "-s", spec, "--time-limit", 100, code=1
    )
    denied, _, shrunk = said.stdout.partition("A solution that it denies:\n")[2].partition(
        "| The case, shrunk"
    )
    assert len(shrunk.strip().splitlines()) == 1 + 3  # the items, and an option for each step
    numbers = [int(line.split()[1][:-1]) for line in denied.splitlines() if line.startswith("    option")]
    solutions = json.loads(solve(tilebench, "--all", 99, "--json", cover=shrunk).stdout)["tilings"]
    assert sorted(numbers) in map(sorted, solutions)


def test_the_empty_solution_does_not_look_like_none(tilebench):
    assert solve(tilebench, "--show", cover="0:1|a\n").stdout == "1\n(no option)\n\n"
    assert solve(tilebench, "--all", 2, cover="0:1|a\n").stdout == "1\n(no option)\n\n"
    assert solve(tilebench, "--show", cover="a\n").stdout == "0\n"


def test_a_no_is_not_explained_by_pieces_or_a_board(tilebench):
    ring = tilebench.write("ring.dlx", "a b c d e\na b\nb c\nc d\nd e\ne a\n")
    result = json.loads(tilebench("solve", "tile", ring, "-s", "tile-packing", "--json").stdout)
    assert (result["answer"], result.get("note")) == ("0", None)
