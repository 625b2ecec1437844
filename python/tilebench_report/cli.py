"""The command line. Libraries are imported late, so that help and usage errors come at once."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from . import options
from .compare import settings
from .errors import EXIT_DONE, InputError, OutputError, UserError
from .text import printable

_LIBRARIES = ("matplotlib", "numpy", "pandas", "scipy")


def _report(flags: argparse.Namespace) -> int:
    from .report import report

    report(flags.results, flags.output, flags.suite, options.Options.from_flags(flags))
    return EXIT_DONE


def _compare(flags: argparse.Namespace) -> int:
    from .compare.command import compare

    chosen = settings.Settings(flags.threshold / 100, flags.clock, flags.nodes)
    return compare(flags.old, flags.new, chosen, flags.format, flags.all)


def _regenerate(flags: argparse.Namespace) -> int:
    from .publish.command import regenerate

    return regenerate(flags.root, flags.check, flags.all, flags.rerun)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tilebench", description="Reports on results, and compares them.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int], about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run, parser=added)
        return added

    report = command("report", _report, "Writes tables, plots and report.html from result folders.")
    report.add_argument("results", metavar="DIR|CSV", type=Path, nargs="+")
    report.add_argument("-o", "--output", metavar="DIR", type=Path, help="default: DIR/report, or ./report")
    options.add_flags(report)
    about = "the suite that was run, to draw instances from (default: look for its files)"
    report.add_argument("--suite", metavar="CONFIG", type=Path, help=about)

    compare = command("compare", _compare, "Says what changed from OLD to NEW. Exits 1 on a regression.")
    for side in ("old", "new"):
        compare.add_argument(side, metavar=side.upper(), type=Path, help="a result folder or CSV file")
    settings.add_flags(compare)

    regenerate = command("regenerate", _regenerate, "Rebuilds the published tables and figures.")
    regenerate.prog = "scripts/regenerate"
    regenerate.add_argument("--root", metavar="DIR", type=Path, default=Path(), help="the project's folder")
    mode = regenerate.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; exit 1 if anything is stale")
    mode.add_argument(
        "--all", action="store_true", help="also write every table and plot to results/reports/"
    )
    mode.add_argument("--rerun", metavar="SUITE", nargs="*", help="first measure these suites (default: all)")
    return parser


def _run(flags: argparse.Namespace) -> int:
    try:
        status: int = flags.run(flags)
        sys.stdout.flush()
        return status
    except ModuleNotFoundError as error:
        if error.name not in _LIBRARIES:
            raise
        raise InputError(
            f"{sys.executable} lacks {error.name}. On Debian or Ubuntu: sudo apt-get install python3-pandas "
            "python3-scipy python3-matplotlib. Elsewhere: pip install pandas scipy matplotlib"
        ) from None
    except OSError as error:
        if error.filename is not None:
            raise InputError(f"{error.filename}: {error.strerror}") from None
        # Standard output is gone or full. Python would try it once more on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 128 + signal.SIGPIPE
        raise OutputError(f"cannot write the output: {error.strerror}") from None


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Nearly all that is built lives to the end, so it is seldom worth looking through for cycles.
    gc.set_threshold(100_000)
    flags, unknown = _parser().parse_known_args(arguments)
    if unknown:  # argparse would show the usage of all commands, of which users know only this one
        flags.parser.error(f"unrecognized arguments: {printable(' '.join(unknown))}")
    try:
        return _run(flags)
    except UserError as error:
        lines = map(printable, str(error).split("\n"))
        print(f"tilebench {flags.command}:", "\n".join(lines), file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
