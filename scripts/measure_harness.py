#!/usr/bin/env python3
"""Measures the harness, the ladder, threads and Python against their targets, and prints a CSV table.

Run it from the project's root, on a machine with at least two cores and nothing else to do.
Each figure is the median of several tries, and the two sides of a ratio take turns.
"""

import argparse
import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "configs/instances"
LADDER = ["plain", "bitmask", "bound", "memo"]
Line = tuple[str, str, str]


@dataclass(frozen=True)
class Cost:
    wall_s: float
    peak_mb: float


@dataclass(frozen=True)
class Bench:
    program: Path
    folder: Path
    tries: int

    def cost(self, *arguments: object) -> Cost:
        """GNU time reads the peak, since a child of this interpreter would inherit its size."""
        report = self.folder / "time.txt"
        command = ["/usr/bin/time", "-f", "%M", "-o", report, self.program, *arguments]
        started = time.perf_counter()
        subprocess.run(
            list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        return Cost(time.perf_counter() - started, int(report.read_text()) * 1024 / 1e6)

    def solve(self, problem: str, cases: Path, strategy: str, *flags: str) -> list[dict[str, float]]:
        command = [str(self.program), "solve", problem, str(cases), "--json", "--strategy", strategy, *flags]
        return [json.loads(line) for line in subprocess.run(command, capture_output=True).stdout.splitlines()]

    def suite(self, count: int, size: int, strategy: str) -> Path:
        path = self.folder / "suite.yaml"
        generate = f"{{kind: random, size: {size}, holes: 0.1, count: {count}}}"
        entry = f"{{name: a, problem: pack, generate: {generate}, pieces: [L3]}}"
        path.write_text(f"strategies: [{strategy}]\ninstances: [{entry}]\n")
        return path

    def run(self, suite: Path, *flags: object) -> Cost:
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        return self.cost("run", suite, "-o", self.folder / "out", *flags)

    def overhead_us(self, suite: Path, *flags: object) -> float:
        """All of the program's time that is not inside a solver, for each run."""
        wall_s = self.run(suite, "-j", 1, *flags).wall_s
        with open(self.folder / "out/runs.csv", newline="") as file:
            times = [float(row["wall_s"]) for row in csv.DictReader(file)]
        return (wall_s - sum(times)) / len(times) * 1e6

    def typical(self, measure: Callable[[], float], factor: int = 1) -> float:
        return median(measure() for _ in range(self.tries * factor))


def ladder(bench: Bench) -> Iterator[Line]:
    def nodes_per_s(strategy: str) -> float:
        rows = bench.solve("pack", CASES / "pack-judge.in", strategy, "--node-limit", "5000000")
        return sum(row["nodes"] for row in rows) / sum(row["cpu_s"] for row in rows)

    pairs = [(nodes_per_s("bitmask"), nodes_per_s("plain")) for _ in range(bench.tries)]
    fast, slow = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
    shown = f"{fast / slow:.1f}x ({fast / 1e6:.0f} M against {slow / 1e6:.0f} M)"
    yield "Nodes a second, bitmask over plain, on pack-judge up to 5 M nodes a case", shown, "5x"
    costs = [
        bench.cost("solve", p, CASES / f"{p}-judge.in", "--strategy", "memo")
        for p in ("count", "pack", "frame")
    ]
    shown = f"{max(c.wall_s for c in costs) * 1e3:.0f} ms, {max(c.peak_mb for c in costs):.0f} MB"
    yield "memo on a whole judge file, the worst of the three", shown, "2 s, 64 MB"


def stopping(bench: Bench) -> Iterator[Line]:
    board = bench.folder / "board.in"
    worst_s = 0.0
    for side in (30, 300, 1023):
        rows = ("." * side + "\n") * side
        for problem, text in [
            ("count", f"1\n{side} {side}\n{rows}"),
            ("pack", f"1\n{side} {side} 3 3\n{rows}#..\n#..\n###\n"),
        ]:
            board.write_text(text)
            for strategy in [*LADDER, "auto"]:
                worst_s = max(
                    worst_s, bench.solve(problem, board, strategy, "--time-limit", "0.5")[0]["wall_s"] - 0.5
                )
    yield (
        "Past a time limit of 0.5 s, the worst of five strategies on boards up to 1023x1023",
        f"{worst_s * 1e3:.1f} ms",
        "20 ms",
    )


def driver(bench: Bench) -> Iterator[Line]:
    suite = bench.suite(2000, 5, "plain")
    ratio = bench.typical(lambda: bench.run(suite, "-j", 1).wall_s / bench.run(suite, "-j", 2).wall_s, 3)
    yield "-j 2 over -j 1, on 2,000 runs of about a millisecond", f"{ratio:.2f}x", "1.85x"
    suite = bench.suite(25_000, 3, ", ".join(LADDER))
    yield (
        "The harness's cost a run, on 100,000 tiny runs",
        f"{bench.typical(lambda: bench.overhead_us(suite)):.1f} µs",
        "10 µs",
    )
    extra = bench.typical(lambda: bench.overhead_us(suite, "--isolate") - bench.overhead_us(suite))
    yield "What --isolate adds to that", f"{extra:.0f} µs", "100 µs"


def scale(bench: Bench) -> Iterator[Line]:
    small = bench.run(bench.suite(100_000, 3, "memo"), "-j", 2)
    suite = bench.suite(1_000_000, 3, "memo")
    large = bench.run(suite, "-j", 2)
    yield "1,000,000 runs of as many instances", f"{large.wall_s:.1f} s, {large.peak_mb:.0f} MB", "256 MB"
    yield "Their time over that of 100,000", f"{large.wall_s / small.wall_s:.1f}x", "10x"
    again = bench.cost("run", suite, "-o", bench.folder / "out", "-j", 2)
    yield "Resuming them", f"{again.wall_s:.1f} s, {again.peak_mb:.0f} MB", "5 s"
    worst_s = 0.0
    for share in (0.03, 0.3, 0.6, 0.8):
        shutil.rmtree(bench.folder / "out", ignore_errors=True)
        command = [str(bench.program), "run", str(suite), "-o", str(bench.folder / "out"), "-j", "2"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            time.sleep(large.wall_s * share)
            sent = time.perf_counter()
            process.send_signal(signal.SIGINT)
        worst_s = max(worst_s, time.perf_counter() - sent)
    yield "From Ctrl-C to exit in that suite, the worst of four moments", f"{worst_s:.2f} s", "1 s"


def reports(bench: Bench) -> Iterator[Line]:
    suite, old, new = bench.suite(25_000, 3, ", ".join(LADDER)), bench.folder / "old", bench.folder / "new"
    for folder in (old, new):
        bench.cost("run", suite, "-o", folder)
    # So high a threshold costs the same, and keeps noise from ending the command with a regression.
    commands: list[list[object]] = [["report", old], ["compare", old, new, "--threshold", "900%"]]
    for arguments in commands:
        costs = [bench.cost(*arguments) for _ in range(bench.tries)]
        shown = f"{median(each.wall_s for each in costs):.1f} s, {max(each.peak_mb for each in costs):.0f} MB"
        yield f"{arguments[0]}, on 100,000 rows", shown, "400 MB"


def threads(bench: Bench) -> Iterator[Line]:
    def speed_up(problem: str, header: str, side: int, piece: str) -> float:
        board = bench.folder / "board.in"
        board.write_text(f"1\n{side} {side}{header}\n" + ("." * side + "\n") * side + piece)
        one, two = (bench.solve(problem, board, "auto", "--threads", n)[0]["wall_s"] for n in "12")
        return one / two

    for side, factor, target in [(21, 9, "1.6x"), (24, 1, "")]:
        ratio = bench.typical(partial(speed_up, "count", "", side, ""), factor)
        yield f"--threads 2 over one, counting L-trominoes in {side}x{side}", f"{ratio:.2f}x", target
    ratio = bench.typical(partial(speed_up, "pack", " 3 3", 20, "#..\n#..\n###\n"))
    yield "--threads 2 over one, packing V-pentominoes in 20x20", f"{ratio:.2f}x", "1.6x"
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as other_program:
        try:
            counting = bench.typical(partial(speed_up, "count", "", 21, ""), 9)
            packing = bench.typical(partial(speed_up, "pack", " 3 3", 20, "#..\n#..\n###\n"))
        finally:
            other_program.kill()
    yield (
        "The worse of 21x21 and 20x20 while another program keeps a core busy",
        f"{min(counting, packing):.2f}x",
        "0.8x",
    )


def python(bench: Bench) -> Iterator[Line]:
    def measure(script: str) -> float:
        variables = os.environ | {"PYTHONPATH": str(ROOT / "python"), "TILEBENCH_PROGRAM": str(bench.program)}
        command = [
            sys.executable,
            "-c",
            f"from time import perf_counter\nfrom tilebench import solve\n{script}",
        ]
        return bench.typical(lambda: float(subprocess.check_output(command, env=variables)))

    rate = measure("""if True:
        started = perf_counter()
        for call in range(20_000):
            solve("count", board=(2 + call % 3, 2 + call % 4), pieces="I2")
        print(20_000 / (perf_counter() - started))""")
    yield "Calls of Python's solve a second, on boards up to 4x5", f"{rate:,.0f}", "5,400"
    call_s, read_s = (
        measure(f"""if True:
            started = perf_counter()
            found = solve("tile", board=(1000, 1000), pieces="I2")
            {use}
            print(perf_counter() - started - found.wall_s)""")
        for use in ("found.answer", "found.witness")
    )
    shown = f"{call_s:.2f} s; {read_s:.2f} s"
    yield "What it adds to tiling 1000x1000; and with the 500,000 pieces read", shown, ""


def main() -> None:
    parts = {part.__name__: part for part in (ladder, stopping, driver, scale, reports, threads, python)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--tries", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {unknown.pop()!r}")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["What", "Measured", "Target"])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            Path(os.environ.get("TILEBENCH", "build/tilebench")).resolve(), Path(folder), options.tries
        )
        for name in options.parts or parts:
            table.writerows(parts[name](bench))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
