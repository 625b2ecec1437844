import csv
import io
import json
import re
import subprocess

import pytest
from synthetic import AWKWARD, COLUMNS, HUNDRED_DIGITS, TILEBENCH, grid, run
from tilebench_report.errors import InputError
from tilebench_report.reading.load import load_runs

ROWS = [
    run("é/1", "=a", 0.125, param_holes="0.1", nodes=1234567),
    run("é/2", "=a", None, param_holes="0.25", note="one; two,\r\nthree"),
    run("é/1", AWKWARD, 1.5, param_holes="0.1"),
    run("é/2", AWKWARD, 0.000012, param_holes="0.25", answer=HUNDRED_DIGITS),
]


def resave(clean, separator=",", cell=lambda value: value, **dialect):
    output = io.StringIO()
    rows = csv.reader(io.StringIO(clean, newline=""))
    csv.writer(output, delimiter=separator, **dialect).writerows([map(cell, row) for row in rows])
    return output.getvalue()


def german(cell):
    return f"{float(cell):G}".replace(".", ",") if re.fullmatch(r"\d+\.\d+", cell) else cell


SAVED_AS = {
    "BOM": lambda clean: clean.encode("utf-8-sig"),
    "semicolons and decimal commas": lambda clean: resave(clean, ";", german).encode("utf-8-sig"),
    "quoted decimal commas": lambda clean: resave(clean, ",", german).encode(),
    "grouped digits": lambda clean: resave(clean, ";", german).replace(";1234567;", ";1.234.567;").encode(),
    "UTF-16 with tabs": lambda clean: resave(clean, "\t").encode("utf-16"),
    "header in capitals": lambda clean: re.sub(
        "^.*", lambda line: line[0].title().replace("_", " "), clean
    ).encode(),
    "two files joined": lambda clean: (clean + clean.splitlines()[0] + "\r\n").encode(),
    "all quoted, LF": lambda clean: resave(clean, quoting=csv.QUOTE_ALL, lineterminator="\n").encode(),
    "blanks after separators": lambda clean: (
        resave(clean, "|").replace("|", "| ").replace("%| ", "%|").encode()
    ),
    "sep line": lambda clean: f"sep=;\r\n{resave(clean, ';')}".encode(),
    "title and empty rows": lambda clean: f"My runs\r\n\r\n{clean},,,\r\n\r\n".encode(),
    "no last newline": lambda clean: clean.rstrip().encode(),
    "apostrophe dropped": lambda clean: clean.replace("'=", "=").encode(),
    "integers as floats": lambda clean: clean.replace(",4096,", ",4096.0,").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_resaved_file_reads_the_same(report, folder, save):
    def tables():
        done = report(path, "--by", "holes")
        return done.rows("summary"), done.rows("instances")

    path = folder(ROWS) / "runs.csv"
    clean, before = path.read_bytes(), tables()
    path.write_bytes(save(clean.decode()))
    assert path.read_bytes() != clean
    assert tables() == before


@pytest.mark.parametrize(
    ("was", "becomes", "message"),
    [
        (HUNDRED_DIGITS, "1.23457E+99", r"runs.csv:6: column answer: .*lost digits.*spreadsheet"),
        (
            "1.500000000",
            "1,5",
            r"runs.csv:5: the row has more cells than the header's 28; a comma in a number",
        ),
        ("1.500000000", '"1,500"', r"runs.csv:5: column wall_s: '1,500' could be thousands"),
        ("1.500000000", "-1", r"runs.csv:5: column wall_s"),
        ("1.500000000", "nan", r"runs.csv:5: column wall_s"),
        ("1.500000000", "1e999", r"runs.csv:5: column wall_s"),
        ("1.500000000", "", r"runs.csv:5: a solved run has no wall_s"),
        ("1234567,", "1.234,", r"runs.csv:2: column nodes: '1.234' could be thousands or a fraction"),
        ("1234567,", "1.5,", r"runs.csv:2: column nodes: '1.5' is not a whole number"),
        ("1234567,", "1.23E+06,", r"runs.csv:2: column nodes: .*lost digits"),
        ("timeout", "slow", r"runs.csv:3: column status: 'slow' is none of solved, timeout"),
        ("wall_s", "seconds", r"runs.csv:1: there is no column 'wall_s'"),
        ("cpu_s", "nodes", r"two columns called nodes"),
        ("é/1,", '"é/1,', r"runs.csv:2: the row has a stray quote"),
    ],
)
def test_a_damaged_file_is_refused_with_place_and_cause(report, folder, was, becomes, message):
    path = folder(ROWS) / "runs.csv"
    path.write_bytes(path.read_bytes().replace(was.encode(), becomes.encode()))
    done = report(path, status=2)
    assert re.search(message, done.stderr)
    assert not done.folder.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"instance,strategy,status,wall_s\r\n", "no run yet"),
        (b"PK\x03\x04...", "office document"),
        (b"inst\0\0ance", "NUL"),
        (None, "no runs.csv"),
    ],
)
def test_what_is_no_result_file(report, tmp_path, content, message):
    if content is not None:
        (tmp_path / "runs.csv").write_bytes(content)
    assert message in report(tmp_path, status=2).stderr


@pytest.mark.parametrize("tail", [b"f/3,f,pack,12", b'f/3,f,pack,12,"a, ', b"f/\xc3"])
def test_a_torn_last_row_is_left_out_with_a_warning(report, folder, tail):
    path = folder(grid(a=[1, 2]), complete=False, planned_runs=6) / "runs.csv"
    path.write_bytes(path.read_bytes() + tail)
    done = report(path)
    assert done.row("summary")["solved"] == "2"
    assert "runs.csv:4" in done.stderr
    assert "did not finish (2 of 6 runs)" in done.text("report.html")


def test_a_pipe_is_read(folder):
    path = folder(ROWS) / "runs.csv"
    path.write_bytes(resave(path.read_bytes().decode(), ";", german).encode())
    script = f'"$0" report <(cat {path}) --by holes -o out --max-plots 0'
    done = subprocess.run(["bash", "-c", script, TILEBENCH], cwd=path.parent, capture_output=True, text=True)
    assert (done.returncode, "0.25" in done.stdout) == (0, True), done.stderr


def test_four_columns_are_enough(report, tmp_path):
    (tmp_path / "mine.csv").write_text("strategy,instance,status,wall_s\na,f/1,solved,2\nb,f/1,solved,1\n")
    assert report(tmp_path / "mine.csv", plots=1).row("pairs")["strategy"] == "b"


def test_damaged_side_files_cost_a_warning(report, folder):
    results = folder(grid(a=[1]))
    (results / "manifest.json").write_text("{")
    (results / "solutions").mkdir()
    (results / "solutions" / f"{run('f/1', 'a', 1)['instance_hash']}.json").write_text('{"instance": 3}')
    done = report(results)
    assert "manifest.json could not be read" in done.stderr
    assert "could not be drawn" in done.stderr


def test_a_long_strip_is_drawn_by_its_end(report, folder):
    results = folder(grid(a=[1]))
    (results / "solutions").mkdir()
    strip = {"instance": {"problem": "pack", "board": ["." * 1200] * 2, "pieces": []}}
    (results / "solutions" / f"{run('f/1', 'a', 1)['instance_hash']}.json").write_text(json.dumps(strip))
    page = report(results).text("report.html")
    assert "one end of 2 × 1200" in page and 'width="202" height="22"' in page


def test_a_newer_format_is_refused(report, folder):
    assert "newer tilebench" in report(folder(grid(a=[1]), format_version=2), status=2).stderr


def test_folders_stand_side_by_side(report, folder):
    old, new = folder(grid(a=[4], b=[3]), "x/run"), folder(grid(a=[1], c=[2]), "y/run")
    done = report(old, new, old / "runs.csv")
    assert [(row["strategy"], row["par2_s"]) for row in done.rows("summary")[:-1]] == [
        *(("x/run: a", "4"), ("b", "3"), ("y/run: a", "1"), ("c", "2"))
    ]


def test_shards_are_one_column(report, folder):
    rows = grid(a=[1, 3])
    assert report(folder(rows[:1], "one"), folder(rows[1:], "two")).row("summary")["par2_s"] == "2"


def test_two_boards_of_one_name_stay_two(report, folder):
    one, two = (folder([run("f/1", "a", 1, instance_hash=content)], content) for content in ("aa", "bb"))
    assert [row["instance"] for row in report(one, two).rows("instances")] == ["f/1 #aa", "f/1 #bb"]


def test_answers_are_checked_across_folders(report, folder):
    other = folder([run("f/1", "b", 0.1, answer=8, verdict="unchecked")], "other")
    done = report(grid(a=[1]), other)
    assert (done.row("failures")["strategy"], done.row("winners")["winner"]) == ("b", "a")


def test_load_gives_the_columns_of_the_file_with_exact_integers(folder):
    vast = 10**5000 - 1
    first = run("=f/1", "a", 0.5, answer="9" * 5000, nodes=2**64 - 1, prunes=2**53 + 1, param_holes=0.25)
    second = run("f/2", "a", None, param_seed=2**63 + 1, mine="kept")
    runs = load_runs(folder([first, second]))
    assert list(runs.columns) == [*COLUMNS, "param_holes", "param_seed", "mine"]
    assert runs.answer.tolist() == [vast, None]
    assert (runs.nodes[0], runs.prunes[0], runs.param_seed[1]) == (2**64 - 1, 2**53 + 1, 2**63 + 1)
    assert (runs.instance[0], runs.wall_s[0], runs.param_holes[0], runs.mine[1]) == (
        "=f/1",
        0.5,
        0.25,
        "kept",
    )
    assert runs.prunes.isna().tolist() == [False, True]
    with pytest.raises(InputError, match="needs a newer tilebench"):
        load_runs(folder([first], format_version=99))
