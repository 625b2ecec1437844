"""Instance files as people save them, read through `tilebench solve`."""

import gzip
import json

import pytest

SAMPLES = {
    "count": ("2\n2 3\n...\n...\n3 7\n#.....#\n#.....#\n##..###\n", ["2", "2"]),
    "pack": ("2\n2 4 2 2\n....\n....\n##\n#.\n3 3 1 3\n...\n.#.\n...\n###\n", ["2", "2"]),
    "frame": ("3 3\n111\n101\n111\n1 1\n1\n1 2\n11\n2 1\n1\n1\n", ["9", "4"]),
}
YAML_SAMPLE = "# Two cases\n- board: |\n    ...\n    ...\n- board: |\n    #.....#\n    #.....#\n    ##..###\n"
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing blanks": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines round it": lambda text: f"\n\n{text}\n \n".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "dos end of file": lambda text: (text + "\x1a").encode(),
}
JUDGE_SAVED_AS = {
    **SAVED_AS,
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "indented, with tabs": lambda text: text.replace(" ", "\t").replace("\n", "\t\n    ").encode(),
    "from a web page": lambda text: text.replace(" ", "\xa0").replace("\n", "\u200b\n").encode(),
}


def solve(tilebench, problem, content, *flags, code=0):
    tilebench.write("case", content)
    return tilebench("solve", problem, "case", *flags, code=code)


@pytest.mark.parametrize("problem", SAMPLES)
@pytest.mark.parametrize("way", JUDGE_SAVED_AS)
def test_a_judge_file_reads_however_it_was_saved(tilebench, problem, way):
    text, answers = SAMPLES[problem]
    done = solve(tilebench, problem, JUDGE_SAVED_AS[way](text))
    assert (done.stdout.split(), done.stderr) == (answers, "")


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_yaml_file_reads_however_it_was_saved(tilebench, way):
    assert solve(tilebench, "count", SAVED_AS[way](YAML_SAMPLE)).stdout.split() == ["2", "2"]


@pytest.mark.parametrize("problem", SAMPLES)
def test_text_after_the_last_case_gets_a_warning(tilebench, problem):
    text, answers = SAMPLES[problem]
    done = solve(tilebench, problem, text.encode() + "/* résumé */\n".encode("latin-1"))
    assert done.stdout.split() == answers
    assert f"warning: case:{text.count(chr(10)) + 1}:1: ignoring" in done.stderr


def test_a_bad_case_stops_everything_before_the_first_answer(tilebench):
    done = solve(tilebench, "count", "2\n2 3\n...\n...\n2 3\n...\n..\n", code=2)
    assert done.stdout == ""
    assert "case:7:3: case 2: row 2 of the board has 2 cells" in done.stderr


def test_a_compressed_file_is_named_as_such(tilebench):
    assert "gzip" in solve(tilebench, "count", gzip.compress(b"1\n1 1\n.\n"), code=2).stderr


@pytest.mark.parametrize(
    "board",
    [
        "|\n  .#...\n  ..#..\n",
        ">\n  .#...\n  ..#..\n",
        "\n  .#...\n  ..#..\n",
        "|-   # a comment, é\n\n    .#...  \n    ..#..\n\n#########\n",
        "&anchor |\n  .#...\n  ..#..\n# a comment\n",
        "\n  - .#...  # the top\n  - '..#..'\n",
        '[".#...",\n  # the bottom\n  ..#..]\n',
        ".#.../..#..\n",
        '".#...\\n..#..\\n"\n',
    ],
)
def test_every_way_to_write_a_grid_gives_the_same_cells(tilebench, board):
    done = solve(tilebench, "pack", f"# ünï\npieces: [I1]\nboard: {board}", "--json")
    cells = {tuple(cell) for [cell] in json.loads(done.stdout)["witness"]}
    assert cells == {(row, col) for row in range(2) for col in range(5)} - {(0, 1), (1, 2)}


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("board:\n  - ...\n  - ##.\n", "3:5", "quote this row"),
        ("board:\n  - . # #\n", "2:7", "quote this row"),
        ("board: [.#., ##.]\n", "1:14", "quote this row"),
        ("board: [.#.,##.]\npieces: [I1]\n", "1:13", "quote this row"),
        ("board: [.#., ##.,\n  ...]\n", "1:14", "quote this row"),
        ("board: [\n  ...,\n  #..,\n  ...\n  ]\n", "3:3", "quote this row"),
        ("board: #../...\n", "1:8", "quote this row"),
        ("board:\n  #..\n  ...\n", "2:3", "under '|'"),
        ("board:\n  ...\n  #..\n", "3:3", "under '|'"),
        ("board:\n  ...\n  #..\n  ...\n", "3:3", "under '|'"),
        ("board: |\n  ...\n #..\n", "3:2", "indented alike"),
        ("board: |\n#..\n#..\n", "2:1", "indented alike"),
        ("board: ...\npieces:\n  - shape: |\n       #\n      ###\n       #\n", "5:7", "indented alike"),
        ("board: ...\npieces:\n  - shape: |\n      ##\n       ##\n", "5:8", "does not line up"),
        ("board: ...\npieces:\n  - shape: |\n      # #\n      ###\n", "4:8", "a blank in a row"),
        ("board: ...\npieces:\n  - L3\n  - ##/##\n", "4:5", "quote this row"),
        ("board: ...\npieces: [L3, ##/##,\n  I2]\n", "2:14", "quote this row"),
        ('board: ...\npieces: ["##", "#."]\n', "2:10", "{shape:"),
        ("board: |\n  ...\n\n  ...\n", "3:1", "is empty"),
        ("board: |\n  ...\n  ..\n", "3:5", "has 2 cells, but its first has 3"),
        ('board: ["...", ".*."]\n', "1:18", "a stray '*'"),
        ("board: []\n", "1:8", "no rows"),
        ("board: {height: 2}\n", "1:8", "both"),
        ("board: {height: 1000000000, width: 2}\n", "1:17", "limit of 4096"),
        ("board: {height: 4096, width: 4096}\n", "1:8", "limit of 1048576 cells"),
        ('board: ...\npieces: [{shape: ".."}]\n', "2:18", "no cells"),
        ("board: ...\npieces: [l3]\n", "2:10", "did you mean 'L3'"),
        ("board: ...\npieces: [{set: 11}]\n", "2:16", "1 to 10"),
        ("board: ...\nmaximize: cells\n", "2:11", "only pack"),
        ("problem: pack\nboard: ...\n", "1:10", "count was asked for"),
        ("instances: []\n", "1:1", "tilebench run"),
    ],
)
def test_yaml_never_gives_a_different_instance(tilebench, text, place, cause):
    message = solve(tilebench, "count", text, code=2).stderr
    assert f"case:{place}: " in message and cause in message


def test_rows_of_a_figure_are_not_numbers(tilebench):
    assert solve(tilebench, "frame", "figures: [[0110, 0010], [1]]\n").stdout == "4\n"


@pytest.mark.parametrize(
    ("problem", "keys", "answer"),
    [
        ("count", "board: {height: 3, width: 20}, pieces: [{set: 5, copies: 1}], reflect: true", 8),
        ("count", "board: {height: 2, width: 2}, pieces: [L3, {name: I1, copies: 1}]", 4),
        ("count", "board: {height: 2, width: 2}, pieces: [I2], rotate: false", 1),
        ("count", "board: {height: 0, width: 5}", 1),
        ("pack", "board: {height: 1, width: 7}, pieces: [I3, {shape: I2, copies: 1}]", 2),
        ("pack", "board: {height: 1, width: 7}, pieces: [I3, I2], maximize: cells", 7),
        ("pack", "board: {height: 2, width: 2}, pieces: X5", 0),
    ],
)
def test_the_general_model_reaches_the_solver(tilebench, problem, keys, answer):
    assert solve(tilebench, problem, f"{{{keys}}}", "--strategy", "memo").stdout == f"{answer}\n"
