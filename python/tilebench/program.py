"""Calling the tilebench program."""

import os
import re
import signal
import warnings
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from tempfile import TemporaryFile

from .child import Child, find_program, request
from .document import Input
from .errors import InputError, LimitError, OutputError, ProgramError
from .exchange import Exchange

_DONE, _WRONG, _BAD_INPUT, _CANNOT_WRITE, _AT_LIMIT = range(5)
_BY_SIGNAL = 128
_MESSAGE = re.compile(r"^tilebench: (.*(?:\n(?!tilebench: |Results are in ).+)*)", re.M)


@dataclass(slots=True)
class Reply:
    is_wrong: bool
    output: str
    messages: list[str]  # what the program said under its name, less the warnings
    last_line: str  # of stderr


def flags(**options: object) -> list[str]:
    """`time_limit=2` is `--time-limit=2`, and `pin=True` is `--pin`. None and False are left out."""
    words = []
    for name, value in options.items():
        if value is None or value is False:
            continue
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        else:
            words.append(f"{flag}={os.fsdecode(value) if isinstance(value, os.PathLike) else value}")
    return words


def call(arguments: Sequence[str], document: Input) -> Reply:
    """Raises the program's errors, and passes on its warnings as those of our caller's caller."""
    exchange = Exchange()
    try:
        parts = [exchange.begin(request(arguments, document), reads_a_file=not document)]
        while exchange.code is None:
            parts.append(exchange.read())
    finally:
        exchange.close()
    return _reply(exchange.code, b"".join(parts), exchange.said, document)


def call_alone(arguments: Sequence[str], document: Input) -> Reply:
    """Likewise, in a process that serves no other call: the user's code may print, fork or keep state."""
    message = request(arguments, document)
    with TemporaryFile() as output:
        child = Child(find_program(), output)
        try:
            child.send(message)
            code, said = child.wait(), child.take_messages()
        finally:
            child.stop()
        output.seek(0)
        return _reply(code, output.read(), said, document)


def stream(arguments: Sequence[str], document: Input) -> Generator[bytes, None, None]:
    """The lines that the program prints. It works only a little ahead of the caller, and ends with them."""
    with closing(Exchange()) as exchange:
        unfinished = [exchange.begin(request(arguments, document), reads_a_file=not document)]
        while True:
            if b"\n" in unfinished[-1]:
                *lines, rest = b"".join(unfinished).split(b"\n")
                unfinished = [rest]
                yield from lines
            if exchange.code is not None:
                break
            unfinished.append(exchange.read())
    if exchange.code == _AT_LIMIT:
        raise LimitError(exchange.said.strip().removeprefix("tilebench: warning: "))
    _reply(exchange.code, b"", exchange.said, document)


def _reply(code: int, output: bytes, said: str, document: Input) -> Reply:
    if code == _DONE and not said:
        return Reply(False, output.decode(errors="replace"), [], "")
    if document:
        said = document.with_places(said)
    messages = []
    for message in _MESSAGE.findall(said):
        if message.startswith("warning: "):
            warnings.warn(message.removeprefix("warning: ").split("\n")[0], stacklevel=4)
        else:
            messages.append(message)
    if code not in (_DONE, _WRONG, _AT_LIMIT):
        raise _exception(code, "\n".join(messages) or said.strip())
    last_line = said.rstrip("\n").rpartition("\n")[2]
    return Reply(code == _WRONG, output.decode(errors="replace"), messages, last_line)


def _exception(code: int, message: str) -> BaseException:
    if code in (-signal.SIGINT, _BY_SIGNAL + signal.SIGINT):  # only the main thread hears of Ctrl-C itself
        return KeyboardInterrupt(message)
    if code == _BAD_INPUT:
        return InputError(message)
    if code == _CANNOT_WRITE:
        return OutputError(message)
    cause = f"signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit code {code}"
    return ProgramError(f"the program ended with {cause}" + (f": {message}" if message else ""))
