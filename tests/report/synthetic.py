"""Result folders as the harness writes them, with made-up numbers."""

import csv
import hashlib
import json
import math
import os
import random
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TILEBENCH = Path(os.environ.get("TILEBENCH", ROOT / "build/tilebench")).resolve()
PUBLISHED = ROOT / "results/published"
AWKWARD = '6x10, "holes" <b>_%|$'
HUNDRED_DIGITS = "1234567890" * 10
COLUMNS = [
    *("instance", "family", "problem", "instance_hash", "strategy", "repeat", "status", "verdict", "answer"),
    *("lower", "upper", "nodes", "prunes", "memo_hits", "wall_s", "cpu_s", "peak_bytes", "time_limit_s"),
    *(
        "node_limit",
        "memory_limit_bytes",
        "host",
        "run_key",
        "height",
        "width",
        "free_cells",
        "solver_s",
        "note",
    ),
]
MANIFEST = {
    "format_version": 1,
    "name": "demo",
    "started": "2030-01-02T03:04:05Z",
    "complete": True,
    "jobs": 2,
    "threads": 2,
    "build": {"version": "1.0.0", "commit": "0123abc", "compiler": "gcc 12", "flags": "-O3"},
    "machine": {"host": "lab-7", "cpu": "Test CPU", "cores": 2, "memory_bytes": 2**33},
    "config": {"seed": 1},
}


def content_hash(name):
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def run(instance, strategy, time, **more):
    """A solved run with a limit of 10 s, or with `time` None a timeout."""
    row = {"instance": instance, "family": instance.split("/")[0], "problem": "pack", "strategy": strategy}
    row |= {"instance_hash": content_hash(instance), "repeat": 1, "host": "lab-7"}
    row |= {"time_limit_s": 10.0, "nodes": 100, "peak_bytes": 4096, "free_cells": 50}
    if time is None:
        time = more.get("time_limit_s") or 10.0
        row |= {"status": "timeout", "verdict": "unchecked", "lower": 5, "upper": 9}
    else:
        row |= {"status": "solved", "verdict": "ok", "answer": 7, "lower": 7, "upper": 7}
    return row | {"wall_s": float(time), "cpu_s": float(time)} | more


def grid(family="f", **times):
    """grid(a=[1, None]) gives strategy `a` a solve of f/1 and a timeout on f/2."""
    return [
        run(f"{family}/{at}", name, time) for name, each in times.items() for at, time in enumerate(each, 1)
    ]


def repeats(instance, strategy, times, **more):
    return [run(instance, strategy, time, repeat=number, **more) for number, time in enumerate(times, 1)]


def _cell(key, value):
    if isinstance(value, float) and key.endswith("_s"):
        return f"{value:.9f}"
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r'")) else value


def write_csv(path, rows, columns=()):
    columns = list(dict.fromkeys([*columns, *(key for row in rows for key in row)]))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows([_cell(key, row.get(key)) for key in columns] for row in rows)


def write_folder(folder, rows, **manifest):
    folder.mkdir(parents=True, exist_ok=True)
    write_csv(folder / "runs.csv", rows, COLUMNS)
    (folder / "manifest.json").write_text(json.dumps(MANIFEST | manifest))
    return folder


def write_solution(folder, name, instance, witness, answer, **more):
    (folder / "solutions").mkdir(exist_ok=True)
    solution = {"name": name, "instance": instance, "status": "solved", "lower": answer, "upper": answer}
    (folder / "solutions" / f"{content_hash(name)}.json").write_text(
        json.dumps(solution | {"witness": witness} | more)
    )


def ladder(families, instances, repeat_count, seed=0, slower=None, noise=0.04):
    """Four strategies on growing instances, timed on a machine that drifts and is sometimes interrupted."""
    jitter, rows = random.Random(seed), []
    drift = math.exp(jitter.gauss(0, noise))
    speeds = {"plain": (1.3, 2e7), "bitmask": (1.3, 2e8), "bound": (1.2, 4e7), "memo": (1.13, 1e7)}
    for family, problem in families.items():
        for number in range(instances):
            name, size = f"{family}/{number + 1}", 20 + 6 * (number * 10 // instances)
            hardness = random.Random(name).lognormvariate(0, 0.7)
            for strategy, (base, rate) in speeds.items():
                nodes = int(hardness * base**size)
                for repeat in range(1, repeat_count + 1):
                    cpu = (nodes / rate + 3e-6) * drift * jitter.lognormvariate(0, noise)
                    cpu *= (slower or {}).get(strategy, 1) * (1.5 if jitter.random() < 0.03 else 1)
                    wall = cpu + (jitter.expovariate(250) if jitter.random() < 0.05 else 0)
                    more = {"family": family, "problem": problem, "repeat": repeat, "time_limit_s": 2.0}
                    more |= {"free_cells": size, "param_size": size, "peak_bytes": 4096 + nodes % 10**6}
                    ending = {"nodes": nodes, "cpu_s": cpu} if wall < 2 else {"nodes": int(2 * rate)}
                    rows.append(run(name, strategy, wall if wall < 2 else None, **more, **ending))
    return rows


def stopped(instance, strategy, lower, upper, **more):
    return run(instance, strategy, None, lower=lower, upper=upper, **more)


def facts(columns, *rows):
    return [dict(zip(columns.split(), row, strict=True)) for row in rows]


def laboratory(folder):
    """A sweep, an ablation, counters and bounds over time."""
    rows = []
    for number in range(1, 5):
        name = f"holes/{number}"
        for size, time in (("4KiB", None if number > 3 else 2), ("1MiB", 0.5), ("64MiB", 0.25)):
            more = {"option_table": size, "nodes": int(1e6 * number * (time or 10))}
            rows.append(run(name, f"t/table={size}", time and time * number, **more))
        for variant, time in (("all", 0.01), ("none", 2), ("only-prices", 0.01), ("no-prices", 2)):
            rows.append(run(name, f"p/{variant}", time * number, nodes=int(1e6 * time**1.5)))
    rows += [
        stopped("large/1", name, 70 + at, 80) for at, name in enumerate(("t/table=4KiB", "t/table=1MiB"))
    ]
    write_folder(folder, rows)
    rules = facts("instance strategy rule tried cuts", ("holes/1", "p/all", "prices", 80, 20))
    write_csv(folder / "rules.csv", rules)
    counted = [(f"holes/{n}", "p/all", "prices", name, 2**60 + n) for n in (1, 2) for name in ("steps", "=x")]
    write_csv(folder / "counters.csv", facts("instance strategy owner counter value", *counted))
    steps = [
        (
            "large/1",
            name,
            1,
            0.001 * 5**step * (1 + at),
            0,
            50 + 5 * step + at,
            100 - 5 * step if step else "",
        )
        for at, name in enumerate(("t/table=4KiB", "t/table=1MiB"))
        for step in range(5)
    ]
    write_csv(folder / "bounds.csv", facts("instance strategy repeat wall_s nodes lower upper", *steps))
    return folder


def showcase(folder, family="holes"):
    """A folder that gives every table, plot and picture."""
    rows = ladder({family: "pack", "strips": "count"}, 10, 3)
    rows += [run("huge/1", "memo", 0.5, problem="count", answer=HUNDRED_DIGITS, nodes=2**64 - 1)]
    rows += [run("rings/1", "memo", 1e-5, problem="frame", answer=9, lower=9, upper=9)]
    write_folder(folder, rows)
    first = {"instance": f"{family}/1", "family": family}
    write_csv(folder / "rules.csv", [first | {"strategy": "bound", "rule": "area", "tried": 80, "cuts": 20}])
    depths = [
        first | {"strategy": strategy, "depth": depth, "nodes": int(width ** min(depth, 14 - depth))}
        for strategy, width in (("plain", 3), ("bitmask", 3), ("bound", 2))
        for depth in range(12)
    ]
    write_csv(folder / "depths.csv", depths)
    board = {
        "problem": "pack",
        "board": ["#...", "...."],
        "pieces": [{"shape": ["##", "#."], "copies": None}],
    }
    write_solution(folder, f"{family}/1", board, [[[0, 1], [1, 0], [1, 1]], [[0, 2], [0, 3], [1, 3]]], "2")
    ring = [[row, column] for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    frame = {"problem": "frame", "figures": [["111", "101", "111"], ["1"]]}
    write_solution(folder, "rings/1", frame, [ring, [[1, 1]]], "9")
    return folder


def crowd(folder):
    """Fourteen strategies, of which all but the last have the same times, bounds and trees."""
    names = [f"a-strategy-with-a-long-name-{at}" for at in range(14)]
    rows = [
        run(
            f"f/{n}",
            name,
            None if n > 10 else 2**n / (1e4 if name == names[-1] else 1e3),
            free_cells=5 * n,
            nodes=3**n,
        )
        for n in range(1, 13)
        for name in names
    ]
    write_folder(folder, rows)
    steps = [("f/12", name, 1, 10.0**step, 0, 5 + step, 9 - step) for name in names for step in range(-3, 1)]
    write_csv(folder / "bounds.csv", facts("instance strategy repeat wall_s nodes lower upper", *steps))
    depths = [("f/1", name, depth, 2 ** min(depth, 20 - depth)) for name in names for depth in range(20)]
    write_csv(folder / "depths.csv", facts("instance strategy depth nodes", *depths))
    return folder
