"""A node of `dlx` looks at every item, so on a long and easy cover `auto` must not rely on it."""

import json

import pytest

ITEMS = 20000


@pytest.fixture
def chain(tilebench):
    """It has one solution."""
    options = [f"i{i} i{i + 1} side:red" for i in range(ITEMS - 1)]
    tilebench.write("chain.dlx", "\n".join([" ".join(f"i{i}" for i in range(ITEMS)) + " | side", *options]))
    return "chain.dlx"


@pytest.mark.parametrize(("problem", "engine"), [("count", "plain"), ("tile", "tile-first-fit")])
def test_the_textbook_walk_takes_part(tilebench, chain, problem, engine):
    result = json.loads(tilebench("solve", problem, chain, "--json").stdout)
    assert result["answer"] == "1" and engine in result["engines"].split("+")
    assert sorted(result["witness"]) == list(range(1, ITEMS, 2))


def test_a_list_has_its_solution_once(tilebench, chain):
    result = json.loads(tilebench("solve", "count", chain, "--all", 5, "--json").stdout)
    assert [sorted(each) for each in result["tilings"]] == [list(range(1, ITEMS, 2))]
