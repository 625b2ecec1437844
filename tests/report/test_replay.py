"""The page of solve --trace=html in a real browser."""

import json
import re

import pytest
from browser import PROGRAM

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="needs Chromium (the Debian package chromium)")
T4 = ["pack", "--board", "5x5", "--piece", "T4"]
SHIFT = 8


@pytest.fixture
def replay(chromium, program, tmp_path):
    def show(*arguments, status=0, width=1360):
        path = tmp_path / "replay.html"
        path.write_text(program("solve", *arguments, "--trace=html", status=status).stdout, "utf-8")
        chromium.open(path, width)
        return chromium

    yield show
    assert chromium.problems() == []


def press(page, *keys, modifiers=0):
    for key in keys:
        page.call("Input.dispatchKeyEvent", type="rawKeyDown", key=key, modifiers=modifiers)


def counts(page, name):
    """That count on each side that has it."""
    found = [re.fullmatch(name + r"([\d,]+)", each) for each in page.texts(".counts div")]
    return [int(match[1].replace(",", "")) for match in found if match]


def boards(page):
    return page.evaluate("[...document.querySelectorAll('.now > .board')].map(board => board.innerHTML)")


def click_node(page, side, index):
    x, y = page.evaluate(
        f"(tree => {{ const at = tree.place(tree.search.nodes[{index}]);"
        "const box = tree.canvas.getBoundingClientRect();"
        f"return [box.x + at.x, box.y + at.y]; }})(SIDES[{side}].tree)"
    )
    for kind in ("mousePressed", "mouseReleased"):
        page.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


def test_two_rungs_keep_in_step_and_the_cuts_account_for_the_difference(replay, program):
    large, small = (
        json.loads(program("solve", *T4, "--json", "-s", rung).stdout) for rung in ("bitmask", "bound")
    )
    page = replay(*T4, "--strategy", "bitmask", "--versus", "bound")
    assert page.texts(".outcome") == [f"answer 5 in {each['nodes']:,} nodes" for each in (large, small)]
    assert [bool(note) for note in page.texts(".left-out")] == [True, False]
    press(page, "s")
    assert page.texts(".fate")[1].startswith("Better packing: 5! Cut by ")
    assert page.texts(".best figcaption")[1] == "Best so far: 5" and len(page.texts(".best .piece")) == 5
    press(page, "End")
    left, right = boards(page)
    assert left == right and "left-empty" in left
    assert counts(page, "Nodes")[0] > 1000 and counts(page, "Cuts") == [0, small["prunes"]]
    assert counts(page, "Saved") == [large["nodes"] - small["nodes"]]

    press(page, "Home", "c")
    at_cut = counts(page, "Nodes")
    click_node(page, 0, at_cut[0])  # below that cut, so the larger tree takes the lead
    assert counts(page, "Nodes") == [at_cut[0] + 1, at_cut[1]]
    assert page.texts(".versus")[1].startswith("Waits while bitmask searches the ")
    press(page, "l", "l", "Home", *["ArrowRight"] * 9)
    assert page.evaluate("document.getElementById('mode').value") == "race" and counts(page, "Nodes") == [
        10,
        10,
    ]


def test_a_search_that_ends_first_says_what_the_other_has_left(replay):
    board = "#.########/...#.##..#/#.#...#..#/####.##..."
    rules = ["-s", "bound:rules=dead-cells", "--versus", "bound:rules=regions"]
    page = replay("pack", "--board", board, "--piece", "T4", *rules)
    press(page, "End")
    assert page.texts(".outcome")[0] == "answer 3 in 30 nodes" and counts(page, "Nodes") == [6, 6]
    assert page.texts(".versus") == ["", "After this board, bound:rules=dead-cells visits another 24 nodes."]


def test_one_tree_is_stepped_played_and_scrubbed(replay):
    page = replay("count", "--board", "3x4", "--piece", "I2", "-s", "plain", width=390)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert len(page.texts(".side")) == 1 and page.evaluate("document.getElementById('pairing').hidden")
    page.click("#next-solution")
    assert page.texts(".fate") == ["A tiling!"] and counts(page, "Nodes") == [7]
    page.click("#back")
    press(page, "ArrowUp")
    assert counts(page, "Depth") == [4] and len(page.texts(".now > .board .piece")) == 4
    press(page, "ArrowDown")
    assert counts(page, "Depth")[0] <= 4 and counts(page, "Nodes")[0] > 7
    press(page, "S", modifiers=SHIFT)
    assert page.texts(".fate") == ["A tiling!"]
    page.click("#scrub")
    assert 10 < counts(page, "Nodes")[0] < page.evaluate("TREES[0].total") - 10
    press(page, *"+++++")
    page.click("#play")
    page.evaluate("new Promise(done => setInterval(() => timer === null && done(), 10))")
    assert page.texts(".best figcaption") == ["11 tilings seen"] and page.texts("#play") == ["Play"]


def test_forced_pieces_are_told_apart(replay, program):
    question = ["tile", "--board", "4x6", "-s", "bound:rules=area+probing"]
    forced = program("solve", *question, "--trace").stdout.count("+ lay")
    page = replay(*question)
    press(page, "End")
    assert len(page.texts(".now > .board .piece")) == 8
    assert len(page.texts(".now > .board .forced")) == forced > 0
    assert "forced by a rule" in page.texts("#legend li")


def test_a_frame_shows_the_offsets_that_are_skipped(replay, tmp_path):
    (tmp_path / "figures.in").write_text("3 4\n1111\n1001\n1001\n3 3\n110\n011\n010\n")
    page = replay("frame", "figures.in", "-s", "plain", "--versus", "bound")
    press(page, "c")
    assert page.texts(".fate") == ["No better.", "Skipped by area."]
    press(page, "End")
    (all_offsets, tested), (saved,) = counts(page, "Nodes"), counts(page, "Saved")
    assert all_offsets == tested + saved and page.texts(".best figcaption") == ["Best so far: 16"] * 2


def test_users_text_stays_text(replay, tmp_path):
    item, name, label = "</script><b>&amp;", "<i>a<!--.dlx", "</template><b>"
    (tmp_path / name).write_text(f"{item} b\n{item}\nb\n")
    page = replay("tile", name)
    press(page, "End")
    assert f"option 1: {item}" in page.texts(".now > .board li") and name in page.texts("h1")[0]
    assert page.texts("b, i") == []
    (tmp_path / "a.yaml").write_text(f"board: 1x2\npieces: [{{shape: I2, label: '{label}'}}]")
    page = replay("tile", "a.yaml")
    press(page, "End")
    assert page.texts(".now > .board text") == [label] and page.texts("b") == []


def test_a_strategy_that_is_refused_says_why(replay):
    page = replay("count", "--board", "2x3", "--distinct", "--versus", "plain", status=4)
    assert page.texts(".outcome") == ["unsupported: it does not take distinct counts"] * 2


def test_a_piece_of_a_solid_is_drawn_in_each_of_its_layers(replay):
    page = replay("tile", "--board", "2x1x1", "--piece", "I2", "--strategy", "plain")
    press(page, "End")
    assert page.texts(".now > .board .piece text") == ["1", "1"] and page.texts(".now > .board .marks")
