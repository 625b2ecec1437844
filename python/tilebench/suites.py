"""Suites, through `tilebench run`, and their results, through the reports' reader. Only these need pandas."""

import os
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from tilebench_report.errors import UserError

from .child import find_program
from .document import suite_document
from .errors import InputError, ProgramError, RunError
from .integers import printing
from .program import call_alone, flags

if TYPE_CHECKING:
    import pandas

_BEFORE_RESULTS = "Results are in "


def run(
    suite: str | os.PathLike[str] | Mapping[str, object],
    out: str | os.PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    strategies: str | Sequence[str] | None = None,
    only: str | Sequence[str] | None = None,
    time_limit: float | str | None = None,
    cpu_limit: float | str | None = None,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    repeats: int | None = None,
    warmup: int | None = None,
    pin: bool = False,
    isolate: bool = False,
    fresh: bool = False,
    retry: Literal["crashed"] | None = None,
    any_build: bool = False,
    tag: str | None = None,
    shard: str | None = None,
) -> "pandas.DataFrame":
    """Runs a suite into the folder `out`, which is results/NAME by default, and gives what `load` gives.

    The suite is the path of a config or a result folder, or a dict with a config's keys, whose paths start
    from the working folder. The other arguments are the flags of `tilebench run`. Rows that still apply are
    reused, so after Ctrl-C the same call goes on from where it stopped.

    Raises RunError if an answer was wrong or a strategy crashed.
    """
    _need_pandas()  # now, and not after hours of runs
    options = flags(
        output=out,
        jobs=jobs,
        strategies=None if strategies is None else ",".join(_listed(strategies, "strategies")),
        time_limit=time_limit,
        cpu_limit=cpu_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        repeats=repeats,
        warmup=warmup,
        pin=pin,
        isolate=isolate,
        fresh=fresh,
        retry=retry,
        any_build=any_build,
        tag=tag,
        shard=shard,
    )
    if only is not None:
        options += [f"--only={pattern}" for pattern in _listed(only, "only")]
    if isinstance(suite, Mapping):
        reply = call_alone(["run", *options, "--", "-"], suite_document(suite))
    else:
        reply = call_alone(["run", *options, "--", os.fsdecode(suite)], None)
    if not reply.last_line.startswith(_BEFORE_RESULTS):
        raise ProgramError(f"the program ended before the suite did: {reply.last_line}")
    runs = load(reply.last_line.removeprefix(_BEFORE_RESULTS) if out is None else out)
    if reply.is_wrong:
        error = RunError("\n".join(reply.messages))
        error.runs = runs
        raise error
    return runs


def load(results: str | os.PathLike[str]) -> "pandas.DataFrame":
    """A row for each run of a result folder or CSV file, with runs.csv's columns.

    `answer`, `lower` and `upper` are exact ints, or None.
    """
    _need_pandas()
    find_program()  # which reads the rows
    import pandas
    from tilebench_report.reading.load import load_runs

    try:
        runs = load_runs(results)
    except UserError as error:
        raise InputError(str(error)) from None
    for name in runs.columns.intersection(["answer", "lower", "upper"]):
        numbers = [None if number is None else printing(number) for number in runs[name]]
        runs[name] = pandas.Series(numbers, index=runs.index, dtype=object)
    return runs


def _listed(names: str | Sequence[str], argument: str) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    if not listed:
        raise InputError(f"{argument}: the list is empty; leave it out to run everything")
    return listed


def _need_pandas() -> None:
    if find_spec("pandas") is None:
        raise ModuleNotFoundError(
            "run and load need pandas. On Debian or Ubuntu: sudo apt-get install python3-pandas. "
            "Elsewhere: pip install pandas",
            name="pandas",
        )
