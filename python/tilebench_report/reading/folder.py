"""One result folder, or one CSV file."""

import json
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..text import exact, plural
from .builds import mixed_builds
from .rows import read_rows

FORMAT_VERSION = 1
NAMES = ("instance", "family", "problem", "instance_hash", "strategy", "host", "run_key", "note")
EXACT = ("answer", "lower", "upper", "nodes", "seed")
ROUNDED = ("repeat", "prunes", "memo_hits", "peak_bytes", "node_limit", "memory_limit_bytes")
SHAPE = ("form", "lattice", "wrap")
SIZES = ("layers", "height", "width", "free_cells")
TIMES = ("wall_s", "cpu_s", "solver_s", "time_limit_s", "cpu_limit_s")
PAIR = ["instance", "strategy"]
REQUIRED = ("instance", "strategy", "status", "wall_s")
PACKED = ("rule_stats", "counter_stats")
PARAMETER, OPTION = "param_", "option_"
_TEXTS = (*NAMES, "status", "verdict", *EXACT, *SIZES, "estimated_nodes", *SHAPE, "engines", *PACKED)
_USED = (*_TEXTS, *ROUNDED, *TIMES, "build", "strategy_kind")

# The files beside runs.csv that hold one fact a line, and their columns after `instance` and `strategy`.
LONG_TABLES: dict[str, dict[str, type]] = {
    "rules": {"rule": object, "tried": float, "cuts": float},
    "depths": {"depth": float, "nodes": float},
    "counters": {"owner": object, "counter": object, "value": object},
    "bounds": {
        "repeat": float,
        "wall_s": float,
        "nodes": float,
        "lower": object,
        "upper": object,
        "seed": object,
    },
}
# An outside solver's progress need not count nodes, and releases up to 1.1 had no seeds.
_OPTIONAL = {"bounds": {"nodes": np.nan, "seed": ""}}


@dataclass
class Folder:
    path: Path  # of the runs' CSV file
    runs: pd.DataFrame
    long: dict[str, pd.DataFrame]  # by the names of LONG_TABLES
    manifest: dict[str, Any]
    warnings: list[str]

    @property
    def name(self) -> str:
        path = Path(os.path.abspath(self.path))
        return path.parent.name if path.name == "runs.csv" else path.stem

    @property
    def unfinished(self) -> bool:
        return self.manifest.get("complete") is False

    def listed(self, key: str) -> list[dict[str, Any]]:
        """The `instances` or `strategies` of its suite."""
        config = self.manifest.get("config")
        listed = config.get(key) if isinstance(config, dict) else None
        return [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []

    def machine_facts(self, key: str) -> set[str]:
        """What is recorded of the machine, or of each one that a merge drew on."""
        origins = self.manifest.get("merged_from")
        manifests = [self.manifest, *(origins if isinstance(origins, list) else [])]
        machines = [each.get("machine") for each in manifests if isinstance(each, dict)]
        return {str(each[key]) for each in machines if isinstance(each, dict) and each.get(key)}

    def fact(self, *keys: str) -> str:
        """An entry of the manifest, or "" where it has none."""
        value: Any = self.manifest
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return "" if value is None else str(value)


def find_runs(given: Path) -> Path:
    path = given / "runs.csv" if given.is_dir() else given
    if given.is_dir() and not path.exists():
        below = sorted(given.glob("*/runs.csv"))
        hint = f"did you mean {below[0].parent}?" if below else "`tilebench run` writes one"
        raise InputError(f"{given}: there is no runs.csv in this folder; {hint}")
    return path


def read_folder(given: Path, unused: Collection[str]) -> Folder:
    """`unused` names columns, prefixes of columns, and long tables, which then take no time or memory."""
    path = find_runs(given)
    warnings: list[str] = []

    def is_wanted(name: str) -> bool:
        prefix = name.partition("_")[0] + "_"
        return name not in unused if name in _USED else prefix in (PARAMETER, OPTION) and prefix not in unused

    runs = read_runs(path, TIMES + ROUNDED, is_wanted, warnings)
    # The files beside a CSV of another name may describe another run.
    beside = path.parent if path.name == "runs.csv" else None
    folder = Folder(
        path,
        _completed(runs, is_wanted),
        {name: _read_long(beside, name, warnings) for name in LONG_TABLES if name not in unused},
        read_manifest(path, warnings),
        warnings,
    )
    if mixed := mixed_builds(runs, folder.fact("build", "id"), folder.fact("unnamed_build")):
        warnings.append(mixed)
    if folder.unfinished:
        planned = folder.fact("planned_runs")
        count = f"{len(runs):,} of {int(planned):,} runs" if planned.isdecimal() else plural(len(runs), "run")
        warnings.append(f"The suite did not finish ({count}); run it again to resume.")
    return folder


def read_runs(
    path: Path, floats: Collection[str], is_wanted: Callable[[str], bool], warnings: list[str]
) -> pd.DataFrame:
    runs = read_rows(path, REQUIRED, floats, is_wanted, warnings)
    if runs.empty:
        raise InputError(f"{path}: there is a header but no run yet")
    if "verdict" not in runs:
        warnings.append(f"{path.name} has no verdict column, so wrong answers may go unnoticed.")
    if zeros := int((runs.status[runs.wall_s == 0] == "solved").sum()):
        warnings.append(f"{plural(zeros, 'solved run')} took 0 s. Did a spreadsheet round the times?")
    if "repeat" in runs:
        numbered = runs["repeat"].notna() & (runs["repeat"] != "")
        names = runs.columns.intersection(["instance", "strategy", "repeat", "seed"])
        if twice := int((runs.duplicated(names) & numbered).sum()):
            seen = "with a repeat number already seen: taken as more repeats."
            warnings.append(f"{plural(twice, 'run')} {seen}")
    return runs


def _floats_of(digits: pd.Series) -> pd.Series:
    """NaN for an empty cell, and for a number past any float."""
    return digits.where(digits != "").astype(float).replace(np.inf, np.nan)


def _completed(runs: pd.DataFrame, is_wanted: Callable[[str], bool]) -> pd.DataFrame:
    """With every column that reports use, whether or not the file has it."""
    for name in (*_TEXTS, *ROUNDED, *TIMES):
        if name not in runs and is_wanted(name):
            runs[name] = "" if name in _TEXTS else np.nan
    runs["node_count"] = _floats_of(runs.nodes)
    if "lattice" in runs:  # rows from before there were lattices, and before covers, name neither
        is_square = (runs.lattice == "") & runs.form.isin(["", "puzzle"]) & (runs.problem != "frame")
        runs.loc[is_square, ["lattice", "layers"]] = ["square", "1"]
    if (unnamed := runs.family == "").any():
        runs.loc[unnamed, "family"] = runs.instance[unnamed].str.split("/", n=1).str[0]
    return runs


def _read_long(folder: Path | None, name: str, warnings: list[str]) -> pd.DataFrame:
    types: dict[str, type] = {"instance": object, "strategy": object, **LONG_TABLES[name]}
    if folder is None or not (path := folder / f"{name}.csv").exists():
        return pd.DataFrame(columns=list(types)).astype(types)
    optional = _OPTIONAL.get(name, {})
    required = [key for key in types if key not in optional]
    floats = [key for key, kind in types.items() if kind is float]
    facts = read_rows(path, required, floats, types.__contains__, warnings)
    for key in optional.keys() - set(facts.columns):
        facts[key] = optional[key]
    if any(facts[key].hasnans for key in floats):
        facts = facts.dropna(subset=required)
    if name == "counters":
        facts = facts[facts.value != ""].copy()
        facts["value"] = pd.Series(map(_quantity, facts.value), index=facts.index, dtype=object)
    return facts


def _quantity(cell: str) -> int | float:
    """A whole number stays exact. One too large for a float, which release 1.1 recorded, is infinite."""
    return exact(cell) if cell.removeprefix("-").isdigit() else float(cell)


def read_manifest(runs_path: Path, warnings: list[str]) -> dict[str, Any]:
    if runs_path.name != "runs.csv":
        return {}
    path = runs_path.with_name("manifest.json")
    try:
        manifest = json.loads(path.read_bytes())
        if not isinstance(manifest, dict):
            raise ValueError("not a JSON object")
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        warnings.append(f"{path.name} could not be read, so provenance is missing ({error}).")
        return {}
    version = manifest.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path}: format version {version} needs a newer tilebench")
    return manifest
