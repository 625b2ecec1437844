"""One process of the program, which takes request after request. bench/cli/serve.c is the other end."""

import errno
import fcntl
import os
import select
import signal
import socket
import struct
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from tempfile import TemporaryFile
from time import monotonic_ns
from typing import IO
from weakref import WeakSet

from tilebench_report import locating
from tilebench_report.errors import UserError

from .document import Input
from .errors import InputError, ProgramError

# After Ctrl-C the program stops at once, unless a plug-in never looks at its budget.
_SECONDS_TO_STOP = 5
_CHUNK_BYTES = 1 << 16

# Waking a process takes as long as a small call, so each side first looks out for the other, for this long.
_AWAKE_NS = 300_000
# That is no gain if the solving is slow, and on a busy core it loses a whole turn. So after a wait of more
# than _SLOW_NS we do without it, for _REST times as long.
_SLOW_NS, _REST = 1_000_000, 10

_children: "WeakSet[Child]" = WeakSet()
# A fork waits for this, or it would copy descriptors that are not yet among those of `_children`.
_starting = threading.RLock()


def find_program() -> str:
    try:
        return locating.find_program()
    except UserError as error:
        raise ProgramError(str(error)) from None


def request(arguments: Sequence[str], document: Input) -> bytes:
    """A command line, and what it reads as `-`."""
    words = os.fsencode("\0".join(arguments) + "\0")
    if words.count(0) > len(arguments):
        raise InputError("an argument holds a NUL character")
    given = document.text.encode(errors="surrogatepass") if document else b""
    return struct.pack("=QQ", len(words), len(given)) + words + given


class Child:
    """It does nothing until it has a request, and by then it is tied to our life."""

    def __init__(self, program: str, output: IO[bytes] | None = None) -> None:
        """It replies to `receive`, or else into `output`."""
        self._awake_ns = 0
        self._rests_until_ns = monotonic_ns() + _REST * _SLOW_NS  # starting is slow too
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
        self._requests, its_input = socket.socketpair()
        for end in (self._requests, its_input):
            keep(end).setblocking(True)  # whatever socket.setdefaulttimeout says
        # On the socket, the wait for a reply would be disturbed as the request is read.
        self._replies, its_output = _pipe(self._files)
        self._watch = select.poll()
        self._watch.register(self._replies, select.POLLIN)
        lifeline, _ = _pipe(self._files)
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
        self._awake_ns = _AWAKE_NS if monotonic_ns() > self._rests_until_ns else 0
        try:
            self._requests.sendall(struct.pack("=Q", self._awake_ns) + message, socket.MSG_NOSIGNAL)
        except ConnectionError:
            return False
        return True

    def receive(self) -> bytes:
        """The next part of the reply. Empty if the program has ended."""
        if not self._awake_ns:
            return self._replies.read(_CHUNK_BYTES)
        started_ns = monotonic_ns()
        while not self._watch.poll(0) and monotonic_ns() - started_ns < self._awake_ns:
            os.sched_yield()
        part = self._replies.read(_CHUNK_BYTES)
        waited_ns = monotonic_ns() - started_ns
        if waited_ns > _SLOW_NS:
            self._awake_ns = 0
            self._rests_until_ns = monotonic_ns() + _REST * waited_ns
        return part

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


def _pipe(files: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    reader, writer = os.pipe()
    return files.enter_context(FileIO(reader, "r")), files.enter_context(FileIO(writer, "w"))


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
