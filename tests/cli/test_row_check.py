"""A changed value is noticed and named, and a file that was only saved again is not."""

import csv
import json
import re
import shutil

import pytest
from sheets import check_of, save

COUNT = "843763965412099542781836601"
SUITE = """
limits: {nodes: 200000, time: 20, memory: 256MiB}
strategies: [memo, {name: "=plain, é", use: plain}]
instances:
  - {name: long, problem: count, board: {height: 4, width: 60}, pieces: [I2], strategies: [auto]}
  - {name: wide, problem: count, generate: {kind: rectangle, height: [2, 12], width: 12}, expect: [16, "?"]}
"""
NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?(e\+[0-9]+)?")


def respelt(rows, spell):
    def cell(name, text):
        is_number = NUMBER.fullmatch(text) and len(text) < 16 and not name.startswith("param_")
        return spell(text) if is_number else text

    return [{name: cell(name, text) for name, text in row.items()} for row in rows]


def with_comment(rows):
    return [{"mine": 'two\nlines, "quoted"', **dict(reversed(row.items()))} for row in reversed(rows)]


SAVINGS = {
    "semicolons and decimal commas": lambda path, rows: save(
        path, respelt(rows, lambda text: text.replace(".", ",")), delimiter=";", encoding="utf-8-sig"
    ),
    "tabs, all quoted": lambda path, rows: save(path, rows, delimiter="\t", quoting=csv.QUOTE_ALL),
    "floats": lambda path, rows: save(
        path, respelt(rows, lambda text: repr(float(text))), lineterminator="\n"
    ),
    "exponents": lambda path, rows: save(path, respelt(rows, lambda text: f"{float(text):.14E}")),
    "thousands": lambda path, rows: save(
        path, respelt(rows, lambda text: f"{int(text):,}" if text.isdigit() else text), lineterminator="\r"
    ),
    "another order and a column more": lambda path, rows: save(path, with_comment(rows)),
    "a line for Excel": lambda path, _: path.write_bytes(b"sep=,\r\n" + path.read_bytes()),
    "a title": lambda path, _: path.write_bytes(b"My runs; all of them\r\n\r\n" + path.read_bytes()),
    "a header in capitals": lambda path, _: path.write_bytes(
        re.sub(b"^.*", lambda line: line[0].upper(), path.read_bytes())
    ),
    "UTF-16": lambda path, rows: save(path, rows, delimiter="\t", encoding="utf-16"),
    "no last line end": lambda path, _: path.write_bytes(path.read_bytes().rstrip()),
    "blank lines": lambda path, _: path.write_bytes(path.read_bytes() + b"\r\n,,,\r\n"),
}


def test_the_check_is_the_documented_one(tilebench):
    rows = tilebench.run_suite(SUITE)
    assert rows[0]["answer"] == COUNT and {row["verdict"] for row in rows} == {"ok", "unchecked"}
    assert [row["row_check"] for row in rows] == list(map(check_of, rows))


@pytest.mark.parametrize("saving", SAVINGS)
def test_saving_again_is_no_change(tilebench, saving):
    rows = tilebench.run_suite(SUITE)
    shutil.copytree(tilebench.folder / "out", tilebench.folder / "original")
    SAVINGS[saving](tilebench.folder / "out/runs.csv", rows)
    assert "No regression in 5 pairs" in tilebench("compare", "original", "out", "--threshold", "0").stdout
    assert "warning" not in tilebench("merge", "out", "-o", "merged").stderr
    said = tilebench("run", "suite.yaml", "-o", "out").stderr
    assert "0 runs to do" in said and "aside" not in said
    for name in ("out/runs.csv", "merged/runs.csv"):
        after = [{column: row[column] for column in rows[0]} for row in tilebench.rows(name)]
        assert sorted(after, key=str) == sorted(rows, key=str)


def test_a_resume_adds_to_a_file_in_another_encoding(tilebench):
    rows = tilebench.run_suite(SUITE)
    SAVINGS["UTF-16"](tilebench.folder / "out/runs.csv", rows[1:])
    after = tilebench.run_suite(SUITE)
    assert (after[1:], after[0]["answer"]) == (rows[1:], COUNT)


@pytest.mark.parametrize(("command", "code"), [("run suite.yaml -o out", 0), ("report out", 2)])
def test_bytes_of_another_code_page_are_named(tilebench, command, code):
    save(tilebench.folder / "out/runs.csv", tilebench.run_suite(SUITE), encoding="cp1252")
    said = tilebench(*command.split(), code=code).stderr
    assert re.search(r"out/runs.csv:\d: column strategy: the byte 0xE9 is not UTF-8.*save the file", said)


def round_the_count(tilebench):
    rows = tilebench.run_suite(SUITE)
    path = tilebench.folder / "out/runs.csv"
    (tilebench.folder / "original").mkdir()
    save(tilebench.folder / "original/runs.csv", rows)
    path.write_bytes(path.read_bytes().replace(COUNT.encode(), b"843763965412100000000000000"))
    return rows


@pytest.mark.parametrize(
    ("command", "code"),
    [("run suite.yaml -o out", 0), ("merge out -o all", 0), ("report out", 2), ("compare original out", 2)],
)
def test_a_rounded_count_is_named(tilebench, command, code):
    round_the_count(tilebench)
    said = tilebench(*command.split(), code=code).stderr
    assert re.search(r"out/runs.csv:2:.* the row of auto on long, repeat 1, was changed", said)
    if command.startswith("merge"):
        assert len(tilebench.rows("all/runs.csv")) == 4
        assert not json.loads((tilebench.folder / "all/manifest.json").read_text())["complete"]


def test_a_changed_row_alone_runs_again_and_never_returns(tilebench):
    rows = round_the_count(tilebench)
    after = tilebench.run_suite(SUITE)
    assert after[0]["answer"] == COUNT and after[1:] == rows[1:]
    save(tilebench.folder / "out/runs.csv", after[1:])
    assert tilebench.run_suite(SUITE)[0]["answer"] == COUNT


def test_every_covered_cell_counts(tilebench):
    row = tilebench.run_suite(SUITE)[1]
    covered = list(row)[: list(row).index("row_check") + 1]
    changed = [{**row, name: "7" + row[name]} for name in covered] + [{**row, "row_check": ""}]
    save(tilebench.folder / "out/runs.csv", changed)
    assert (
        f"{len(changed)} rows are not reused: changed"
        in tilebench("run", "suite.yaml", "-o", "out", "--dry-run").stderr
    )
    assert f"{len(changed)} rows in all" in tilebench("report", "out", code=2).stderr


def test_the_engines_of_a_row_cannot_be_changed_or_emptied(tilebench):
    (row,) = tilebench.run_suite("{strategies: [auto], instances: [{name: a, problem: count, board: 6x6}]}")
    assert row["engines"] and row["form"] == "puzzle"
    save(tilebench.folder / "out/runs.csv", [{**row, "engines": "other"}, {**row, "engines": ""}])
    assert "2 rows are not reused: changed" in tilebench("run", "suite.yaml", "-o", "out", "--dry-run").stderr


def test_a_row_of_the_first_release_gets_no_check(tilebench):
    rows = tilebench.run_suite(SUITE)
    old = [{name: cell for name, cell in row.items() if name not in ("build", "row_check")} for row in rows]
    save(tilebench.folder / "out/runs.csv", old)
    after = tilebench.run_suite(SUITE.replace("name: wide", "name: broad"))
    assert [(row["wall_s"], row["row_check"]) for row in after] == [(row["wall_s"], "") for row in rows]


@pytest.mark.parametrize(
    "damage", [(b"wide", b'"wide'), (b",count", b',"count'), (b",", b",,"), (b"wi", b"\0")]
)
@pytest.mark.parametrize("victims", [[2], [2, 4]])
def test_a_damaged_row_costs_that_row(tilebench, damage, victims):
    config = SUITE.replace('"=plain, é"', "plain")
    rows = tilebench.run_suite(config)
    path = tilebench.folder / "out/runs.csv"
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(
        b"".join(line.replace(*damage, 1) if i in victims else line for i, line in enumerate(lines))
    )
    said = tilebench("run", "suite.yaml", "-o", "out").stderr
    assert re.findall(r"out/runs.csv:(\d+):", said) == [str(i + 1) for i in victims]
    assert [i for i, row in enumerate(tilebench.rows(), 1) if row not in rows] == victims
