"""The `tilebench` command that pip installs. It becomes the program."""

import os
import signal
import sys

from .locating import own_program


def main() -> None:
    program = own_program()
    if not program:
        sys.exit("tilebench: the program is missing from its package; install that again")
    if not os.environ.get("TILEBENCH_PYTHON"):
        os.environ["TILEBENCH_PYTHON"] = sys.executable  # for reports
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])
