#!/usr/bin/env python3
"""Rewrites what `tilebench list --json` describes in the schema, the docs and the shell completions."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
LINE_WIDTH = 120

Json = dict[str, Any]
Table = list[list[str]]


def reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def names(items: list[Json]) -> list[str]:
    return [item["name"] for item in items]


def list_of(item: Json) -> Json:
    return {"type": "array", "minItems": 1, "uniqueItems": True, "items": item}


def value_schema(setting: Json) -> Json:
    """One value of an option, or of a rule's parameter."""
    bounds = {"minimum": setting.get("least"), "maximum": setting.get("most")}
    by_type: dict[str, Json] = {
        "flag": {"type": "boolean"},
        "choice": {"enum": setting.get("choices")},
        "integer": {"type": ["integer", "string"], **bounds, "pattern": "^-?[0-9]+$"},
        "real": {"type": ["number", "string"], **bounds},
        "bytes": reference("bytes"),
        "rules": {"type": "array", "items": reference("rule")},
    }
    return by_type[setting["type"]]


def swept_schema(setting: Json, *other_forms: Json) -> Json:
    value = {"anyOf": [value_schema(setting), *other_forms]} if other_forms else value_schema(setting)
    ranges = [reference("range")] if setting["type"] in ("integer", "real", "bytes") else []
    return {"description": capitalized(setting["summary"]), "anyOf": [value, list_of(value), *ranges]}


def option_schema(option: Json, lists: Json) -> Json:
    if option["name"] == "restarts":
        return swept_schema(option, *map(rule_schema, lists["restarts"]))
    if option.get("takes_none"):
        return swept_schema(option, {"const": "none"})
    if option["name"] == "order":
        return swept_schema(option, reference("plugin_map"), reference("plugin_path"))
    schema = swept_schema(option)
    if option["type"] == "rules":
        schema["anyOf"].append(reference("rule"))
    return schema


def rule_schema(rule: Json) -> Json:
    parameters = {
        each["name"]: swept_schema(each) | {"default": each["default"]} for each in rule["parameters"]
    }
    properties = {
        "name": {"description": rule["summary"], "const": rule["name"]},
        "params": {"type": "object", "additionalProperties": False, "properties": parameters},
    }
    return {"type": "object", "required": ["name"], "additionalProperties": False, "properties": properties}


def parameter_schema(parameter: Json) -> Json:
    if parameter["type"] == "choice":
        return swept_schema(parameter) | {"default": parameter["default"]}
    description = f"{capitalized(parameter['summary'])} ({parameter['least']} to {parameter['most']})"
    default = {} if parameter["default"] is None else {"default": parameter["default"]}
    return {"description": description, **reference(parameter["type"] + "s"), **default}


def generator_schema(generator: Json) -> Json:
    properties: Json = {"kind": {"description": generator["summary"], "const": generator["name"]}}
    properties |= {each["name"]: parameter_schema(each) for each in generator["parameters"]}
    required = [each["name"] for each in generator["parameters"] if each["default"] is None]
    then: Json = {}
    if generator["has_sides"]:
        properties["size"] = {"description": "Both height and width", **reference("wholes")}
        required = [name for name in required if name not in ("height", "width")]
        then |= reference("sides")
    if generator["takes_pieces"]:
        properties["pieces"] = reference("piece_sweep")
    if generator["is_random"]:
        properties |= {"count": reference("count"), "seed": reference("seeds")}
    if required:
        then["required"] = required
    then |= {"additionalProperties": False, "properties": properties}
    return {"if": {"properties": {"kind": {"const": generator["name"]}}}, "then": then}


def laid_out(value: object, indent: str = "", label: str = "") -> str:
    """JSON in which whatever fits on a line, or holds no collection, takes one."""
    line = indent + label + json.dumps(value)
    if isinstance(value, dict):
        brackets, members = "{}", [(json.dumps(key) + ": ", each) for key, each in value.items()]
    else:
        brackets, members = "[]", [("", each) for each in value] if isinstance(value, list) else []
    if len(line) < LINE_WIDTH or not any(isinstance(each, dict | list) for _, each in members):
        return line
    body = ",\n".join(laid_out(each, indent + "  ", key) for key, each in members)
    return f"{indent}{label}{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def refresh_schema(text: str, lists: Json) -> str:
    schema = json.loads(text)
    definitions = schema["$defs"]
    definitions["problem"]["enum"] = names(lists["problems"])
    definitions["lattice"]["enum"] = names(lists["lattices"])
    definitions["set_name"]["enum"] = [name for lattice in lists["lattices"] for name in lattice["sets"]]
    definitions["piece_name"]["enum"] = [*lists["pieces"], "O1"]  # a second name for I1
    definitions["generate"]["properties"]["kind"]["enum"] = names(lists["generators"])
    definitions["generate"]["allOf"] = [generator_schema(each) for each in lists["generators"]]
    definitions["built_in_rule"] = {"anyOf": [rule_schema(each) for each in lists["rules"]]}
    keys = definitions["strategy_map"]["properties"]
    for name in list(keys)[list(keys).index("ablate") + 1 :]:  # the options follow the harness's own keys
        del keys[name]
    keys |= {option["name"]: option_schema(option, lists) for option in lists["options"]}
    return laid_out(schema) + "\n"


def code(*words: str) -> str:
    return ", ".join(f"`{word}`" for word in words)


def allowed(parameter: Json) -> str:
    if "least" in parameter:
        return f"{parameter['least']} to {parameter['most']}"
    return code(*parameter.get("choices", ["true", "false"]))


def tables(lists: Json) -> dict[str, Table]:
    def problems(item: Json) -> str:
        return "all" if item["problems"] == names(lists["problems"]) else code(*item["problems"])

    def parameters(generator: Json) -> str:
        return ", ".join(
            code(each["name"]) + ("" if each["default"] is None else f" {each['default']}")
            for each in generator["parameters"]
        )

    options = [
        [
            code(each["name"]),
            code(*each["values"].split("|")),
            code(*each["strategies"]),
            problems(each),
            each["summary"],
        ]
        for each in lists["options"]
    ]
    rules = [
        [code(each["name"]), problems(each), "yes" if each["is_default"] else "no", each["summary"]]
        for each in lists["rules"]
    ]
    rule_parameters = [
        [
            code(f"{rule['name']}.{each['name']}"),
            each["type"],
            allowed(each),
            str(each["default"]),
            each["summary"],
        ]
        for rule in [*lists["rules"], *lists["restarts"]]
        for each in rule["parameters"]
    ]
    generators = [
        [code(each["name"]), problems(each), parameters(each), each["summary"]]
        for each in lists["generators"]
    ]
    columns = [[code(each["name"]), each["summary"]] for each in lists["columns"]]
    return {
        "options": [["option", "values", "strategies", "problems", "meaning"], *options],
        "rules": [["rule", "problems", "default", "idea"], *rules],
        "parameters": [["parameter", "type", "range", "default", "meaning"], *rule_parameters],
        "generators": [["`kind`", "problems", "parameters, with defaults", "makes"], *generators],
        "columns": [["column", "meaning"], *columns],
    }


def markdown(table: Table) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in table]
    return "".join([lines[0], "|---" * len(table[0]) + "|\n", *lines[1:]])


def refresh_page(text: str, lists: Json) -> str:
    block = re.compile(r"(<!-- listed by the program: (\w+) -->\n).*?(<!-- end of list -->)", re.S)
    return block.sub(lambda found: f"{found[1]}\n{markdown(tables(lists)[found[2]])}\n{found[3]}", text)


def refresh_completion(text: str, lists: Json) -> str:
    line = re.compile(r"(check\) .*(?:echo|compadd) ).*( ;;)")
    return line.sub(lambda found: found[1] + " ".join(names(lists["problems"])) + found[2], text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=ROOT / "build/tilebench", help="default: build/tilebench")
    parser.add_argument("--root", type=Path, default=ROOT, help="the source tree to refresh")
    parser.add_argument("--check", action="store_true", help="change nothing, and exit 1 if a file is stale")
    arguments = parser.parse_args()
    lists = json.loads(subprocess.check_output([arguments.program, "list", "--json"]))
    refreshers = {
        "configs/suite.schema.json": refresh_schema,
        "docs/*.md": refresh_page,
        "packaging/completion.*": refresh_completion,
    }
    is_stale = False
    for pattern, refresh in refreshers.items():
        for path in sorted(arguments.root.glob(pattern)):
            old = path.read_text(encoding="utf-8")
            new = refresh(old, lists)
            name = path.relative_to(arguments.root)
            if new != old and arguments.check:
                print(f"{name} is stale: build, and run scripts/refresh_reference.py")
                is_stale = True
            elif new != old:
                path.write_text(new, encoding="utf-8")
                print(f"refreshed {name}")
    return int(is_stale)


if __name__ == "__main__":
    sys.exit(main())
