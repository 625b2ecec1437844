"""configs/suite.schema.json against the parser, which lists its keys when it meets an unknown one."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "configs/suite.schema.json").read_text())
DEFINITIONS = SCHEMA["$defs"]
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
GENERATORS = {
    case["then"]["properties"]["kind"]["const"]: case["then"] for case in DEFINITIONS["generate"]["allOf"]
}
ODD = "qqqqqqqq"
ENTRY = {"name": "a", "problem": "count", "board": ".."}


def with_entry(**keys):
    return {"instances": [{**ENTRY, **keys}]}


def with_strategy(**keys):
    return {"strategies": [{"name": "memo", **keys}], **with_entry()}


def generating(problem="count", **keys):
    return {"instances": [{"name": "a", "problem": problem, "generate": keys}]}


def load(tilebench, config, code):
    return tilebench("generate", "-", "-o", "out", stdin=json.dumps(config), code=code)


def choices(tilebench, config):
    return set(load(tilebench, config, 2).stderr.strip().split("choose from ")[1].split(", "))


def test_the_schema_is_well_formed():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    ("listed", "config"),
    [
        (SCHEMA["properties"], {ODD: 1}),
        (DEFINITIONS["limits"]["properties"], {"limits": {ODD: 1}}),
        (DEFINITIONS["entry"]["properties"], with_entry(**{ODD: 1})),
        (DEFINITIONS["strategy_map"]["properties"], with_strategy(**{ODD: 1})),
        (
            DEFINITIONS["strategy_map"]["properties"]["order"]["anyOf"][0]["anyOf"][0]["enum"],
            with_strategy(order=ODD),
        ),
        (DEFINITIONS["piece_map"]["properties"], with_entry(pieces=[{ODD: 1}])),
        (set(DEFINITIONS["piece_name"]["enum"]) - {"O1"}, with_entry(pieces=[ODD])),
        (DEFINITIONS["lattice"]["enum"], with_entry(lattice=ODD)),
        (DEFINITIONS["entry"]["properties"]["wrap"]["anyOf"][1]["items"]["enum"], with_entry(wrap=ODD)),
        (DEFINITIONS["feature"]["enum"], with_strategy(command="true", format="json", features=ODD)),
        (DEFINITIONS["problem"]["enum"], with_entry(problem=ODD)),
        (DEFINITIONS["generate"]["properties"]["kind"]["enum"], generating(kind=ODD)),
        (GENERATORS, generating(kind=ODD)),
    ],
)
def test_it_lists_the_names_that_the_parser_takes(tilebench, listed, config):
    assert choices(tilebench, config) == set(listed)


def test_it_lists_the_sets_that_some_lattice_takes(tilebench):
    lattices = set(DEFINITIONS["lattice"]["enum"]) - {"sphere"}
    taken = [choices(tilebench, with_entry(lattice=name, pieces=[{"set": ODD}])) for name in lattices]
    others = {name for name in DEFINITIONS["set_name"]["enum"] if not name.endswith("spheres")}
    assert set().union(*taken) == others


@pytest.mark.parametrize("kind", GENERATORS)
def test_it_has_each_generators_keys_ranges_and_defaults(tilebench, kind):
    properties = GENERATORS[kind]["properties"]
    page = re.search(rf"^{kind} \((\w+).*?\n\n", tilebench("list", "generators").stdout, re.M | re.S)
    assert choices(tilebench, generating(page[1], kind=kind, **{ODD: 1})) == set(properties)
    parameters = re.findall(r"^    (\w+) .*\((\S+ to [\d.]+)(?:, default (\S+))?\)$", page[0], re.M)
    assert parameters
    for name, limits, default in parameters:
        assert properties[name]["description"].endswith(f"({limits})")
        assert str(properties[name].get("default", "")) == default
    for name, words, default in re.findall(r"^    (\w+) .*\(([a-z, ]+), default (\w+)\)$", page[0], re.M):
        assert properties[name]["anyOf"][0]["enum"] == re.split(", | or ", words)
        assert properties[name]["default"] == default


@pytest.mark.parametrize(
    ("is_valid", "config"),
    [
        (
            True,
            {"x-anything": [1], "repeats": "1e2", "limits": {"time": 1.5, "memory": "1GB"}, **with_entry()},
        ),
        (True, with_entry(limits={"time": "none", "nodes": None}, expect="0..3")),
        (True, with_entry(pieces=["L3", "#/#", {"name": "O1", "copies": 1}, {"set": 5, "copies": None}])),
        (True, with_strategy(rules=[], table="1MiB", dedupe=False, problems="count")),
        (
            True,
            generating(kind="random", size={"from": 2, "to": 4}, holes=["5%", 0.5], pieces=[["L3", "I2"]]),
        ),
        (True, with_entry(board="2x3", gaps=True, distinct=True, pieces=["T4:4", "X5:1..", "dominoes:0..2"])),
        (
            True,
            with_entry(problem="pack", maximize="worth", pieces=[{"name": "I2", "worth": 3, "label": "a"}]),
        ),
        (True, with_entry(pieces=[{"name": "I2", "copies": "1..3"}])),
        (True, generating(kind="medley", size=6, outline=["disc", "rooms"], copies="bag")),
        (False, generating(kind="medley", size=6, outline=1)),
        (True, with_strategy(command="true", format="json", features=["gaps"], problems=["tile"])),
        (
            True,
            with_entry(board={"layers": 2, "height": 2, "width": 2}, wrap="rows", pieces=["soma", "#//#:1"]),
        ),
        (True, with_entry(lattice="cube", board=[["..", ".?"], ["..", ".#"]], wrap=["layers"])),
        (
            True,
            with_entry(
                lattice="triangle", board={"optional": [[0, 0, 1]]}, pieces=[{"shape": "^v"}, "^v^/v:2"]
            ),
        ),
        (False, with_entry(board={"cells": [[0, 0, 0, 0]]})),
        (False, with_entry(wrap=True)),
        (False, with_strategy(command="true", features=["gaps"])),
        (False, with_entry(pieces=[{"name": "I2", "copies": "-1..3"}])),
        (False, with_entry(problem="pack", pieces=[{"name": "I2", "worth": 0}])),
        (False, {"instances": []}),
        (False, {"repeats": 0, **with_entry()}),
        (False, {"limits": {"time": "soon"}, **with_entry()}),
        (False, with_entry(file="a.in")),
        (False, with_entry(**{"from": "dlx"})),
        (False, with_entry(pieces=["##", "#."])),
        (False, with_entry(pieces=[{"copies": 1}])),
        (False, with_strategy(format="json")),
        (False, generating(kind="random", size=3, holes=2)),
        (False, generating(kind="random", height=3)),
        (False, generating(kind="rectangle", size=3, count=2)),
        (False, generating(kind="aztec")),
    ],
)
def test_it_agrees_with_the_parser(tilebench, is_valid, config):
    assert VALIDATOR.is_valid(config) == is_valid
    load(tilebench, config, 0 if is_valid else 2)


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/**/*.yaml")), ids=lambda path: path.name)
def test_every_suite_validates(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text()))


def test_the_starter_and_its_frozen_form_validate(tilebench):
    starter = tilebench("init", "-").stdout
    VALIDATOR.validate(yaml.safe_load(starter))
    tilebench("generate", "-", "-o", "out", stdin=starter)
    VALIDATOR.validate(yaml.safe_load((tilebench.folder / "out/suite.yaml").read_text()))
