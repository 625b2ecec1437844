"""One process of the program, which takes request after request. bench/cli/serve.c is the other end."""

import errno
import fcntl
import os
import signal
import socket
import struct
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO
from weakref import WeakSet

from tilebench_report import locating
from tilebench_report.errors import UserError

from .errors import InputError, ProgramError

# After Ctrl-C the program stops at once, unless a plug-in never looks at its budget.
_SECONDS_TO_STOP = 5
_HEAD = struct.Struct("=QQ")
_CHUNK_BYTES = 1 << 16

_children: "WeakSet[Child]" = WeakSet()
# A fork waits for this, or it would copy descriptors that are not yet among those of `_children`.
_starting = threading.RLock()


def find_program() -> str:
    try:
        return locating.find_program()
    except UserError as error:
        raise ProgramError(str(error)) from None


def request(arguments: Sequence[str], text: str) -> bytes:
    """A command line, and what it reads as `-`."""
    words = os.fsencode("\0".join(arguments) + "\0")
    if words.count(0) > len(arguments):
        raise InputError("an argument holds a NUL character")
    given = text.encode(errors="surrogatepass")
    return _HEAD.pack(len(words), len(given)) + words + given


class Child:
    """It does nothing until it has a request, and by then it is tied to our life."""

    def __init__(self, output: IO[bytes] | None = None) -> None:
        """It replies to `receive`, or else into `output`."""
        program = find_program()
        with ExitStack() as on_failure:
            with _ctrl_c_put_off(), _starting:
                self._files = on_failure.enter_context(ExitStack())
                try:
                    self._start(program, output)
                except OSError as error:
                    raise ProgramError(f"cannot start {program}: {error.strerror}") from None
                on_failure.callback(self.stop)
                _children.add(self)
            on_failure.pop_all()

    def _start(self, program: str, output: IO[bytes] | None) -> None:
        keep = self._files.enter_context
        # A file, unlike a pipe, never fills: the program can go on while we only wait for its reply.
        self._said = keep(TemporaryFile(buffering=0))  # noqa: SIM115
        self._requests, its_input = map(keep, socket.socketpair())
        self._requests.setblocking(True)  # whatever socket.setdefaulttimeout says
        its_input.setblocking(True)
        # On the socket, the wait for a reply would be disturbed as the request is read.
        self._replies, its_output = map(keep, _pipe())
        lifeline, _ = map(keep, _pipe())
        with its_input, its_output:
            self._process = subprocess.Popen(
                [program, "serve"],
                stdin=its_input.fileno(),
                stdout=output or its_output,
                stderr=self._said,
                pass_fds=[lifeline.fileno()],
            )
        _kill_when_closed(lifeline, self._process.pid)

    def send(self, message: bytes) -> bool:
        """False if the program has ended."""
        try:
            self._requests.sendall(message, socket.MSG_NOSIGNAL)
        except ConnectionError:
            return False
        return True

    def receive(self) -> bytes:
        """The next part of the reply. Empty if the program has ended."""
        return self._replies.read(_CHUNK_BYTES)

    def wait(self) -> int:
        """Lets it end after the request at hand, and gives its exit code."""
        self._requests.shutdown(socket.SHUT_WR)
        return self._process.wait()

    def left_request_unread(self) -> bool:
        """For one that has ended. Linux resets a socket that is closed with bytes waiting."""
        self.wait()
        return self._requests.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == errno.ECONNRESET

    def take_messages(self) -> str:
        """What it has written to stderr since we last asked. We share its position in that file."""
        length = self._said.tell()
        if length == 0:
            return ""
        self._said.seek(0)
        return os.pread(self._said.fileno(), length, 0).decode(errors="replace")

    def stop(self) -> None:
        """The program ends its own children and saves its rows. A second Ctrl-C does not wait for that."""
        try:
            self._requests.close()
            self._replies.close()
            self._process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_STOP)
        finally:
            self._files.close()
            self._process.kill()
            self._process.wait()

    def disown(self) -> None:
        """For the copy that a fork has made. The process goes on, and belongs to the original."""
        self._files.close()
        self._process.returncode = 0  # so that it is never signalled or waited for


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reader, writer = os.pipe()
    return open(reader, "rb", buffering=0), open(writer, "wb", buffering=0)


def _kill_when_closed(lifeline: IO[bytes], pid: int) -> None:
    """Only we hold the pipe's other end. However we die, that closes, and Linux then sends this signal."""
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, pid)
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """An interrupt inside Popen would leave a process that nobody waits for."""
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


def _disown_all() -> None:
    _starting.release()
    for child in _children:
        child.disown()


os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_disown_all)
