"""Calling the tilebench program."""

import fcntl
import os
import re
import signal
import subprocess
import threading
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from tilebench_report import locating
from tilebench_report.errors import UserError

from .document import DlxText, Document
from .errors import InputError, LimitError, OutputError, ProgramError

_DONE, _WRONG, _BAD_INPUT, _CANNOT_WRITE, _AT_LIMIT = range(5)
_BY_SIGNAL = 128
# After Ctrl-C the program stops at once, unless a plug-in never looks at its budget.
_SECONDS_TO_STOP = 5

_Input = Document | DlxText | None


@dataclass(frozen=True)
class Reply:
    is_wrong: bool
    output: str
    messages: list[str]  # what the program said under its name, less the warnings
    last_line: str  # of stderr


def find_program() -> str:
    try:
        return locating.find_program()
    except UserError as error:
        raise ProgramError(str(error)) from None


def flags(**options: object) -> list[str]:
    """`time_limit=2` is `--time-limit=2`, and `pin=True` is `--pin`. None and False are left out."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.append(f"{flag}={os.fsdecode(value) if isinstance(value, os.PathLike) else value}")
    return words


def call(arguments: Sequence[str], document: _Input) -> Reply:
    """Raises the program's errors, and passes on its warnings as those of our caller's caller."""
    # Files, unlike pipes, never fill: the program can finish its work while we only wait.
    with TemporaryFile() as output, TemporaryFile() as said:
        with _started(arguments, document, output, said) as process:
            process.wait()
        return _reply(process.returncode, _text_of(output), _text_of(said), document)


def stream(arguments: Sequence[str], document: _Input) -> Generator[bytes, None, None]:
    """The lines that the program prints. It works only a little ahead of the caller, and ends with them."""
    with TemporaryFile() as said:
        with _started(arguments, document, subprocess.PIPE, said) as process:
            assert process.stdout
            with process.stdout:
                yield from (line for line in process.stdout if line.endswith(b"\n"))
            process.wait()
        if process.returncode == _AT_LIMIT:
            raise LimitError(_text_of(said).strip().removeprefix("tilebench: warning: "))
        _reply(process.returncode, "", _text_of(said), document)


def _reply(code: int, output: str, said: str, document: _Input) -> Reply:
    if document:
        said = document.with_places(said)
    messages = []
    for message in re.findall(r"^tilebench: (.*(?:\n(?!tilebench: |Results are in ).+)*)", said, re.M):
        if message.startswith("warning: "):
            warnings.warn(message.removeprefix("warning: ").split("\n")[0], stacklevel=4)
        else:
            messages.append(message)
    if code not in (_DONE, _WRONG, _AT_LIMIT):
        raise _exception(code, "\n".join(messages) or said.strip())
    return Reply(code == _WRONG, output, messages, said.rstrip("\n").rpartition("\n")[2])


def _exception(code: int, message: str) -> BaseException:
    if code in (-signal.SIGINT, _BY_SIGNAL + signal.SIGINT):  # only the main thread hears of Ctrl-C itself
        return KeyboardInterrupt(message)
    if code == _BAD_INPUT:
        return InputError(message)
    if code == _CANNOT_WRITE:
        return OutputError(message)
    cause = f"signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit code {code}"
    return ProgramError(f"the program ended with {cause}" + (f": {message}" if message else ""))


@contextmanager
def _started(
    arguments: Sequence[str], document: _Input, output: IO[bytes] | int, said: IO[bytes]
) -> Iterator["subprocess.Popen[bytes]"]:
    command = [find_program(), *arguments]
    reader, writer = os.pipe()
    with TemporaryFile() as given, open(reader, "rb") as lifeline, open(writer, "wb"), ExitStack() as ending:
        given.write(document.text.encode(errors="surrogatepass") if document else b"")
        given.seek(0)
        with _ctrl_c_put_off():
            try:
                process = subprocess.Popen(
                    command, stdin=given, stdout=output, stderr=said, pass_fds=[reader]
                )
            except OSError as error:
                raise ProgramError(f"cannot start {command[0]}: {error.strerror}") from None
            ending.callback(_stop, process)
            _kill_when_closed(lifeline, process.pid)
        yield process


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """An interrupt inside Popen would leave the program running, with nobody to stop it."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    heard = []
    handler = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def _kill_when_closed(lifeline: IO[bytes], pid: int) -> None:
    """Only we hold the pipe's other end. However we die, that closes, and Linux then sends this signal."""
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, pid)
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """The program ends its own children and saves its rows. A second Ctrl-C does not wait for that."""
    try:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_STOP)
    finally:
        process.kill()
        process.wait()


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")
