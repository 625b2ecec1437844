"""One request and its reply, by a child that is kept for the next. Threads never share a child."""

import atexit
import os
import resource
from collections import deque
from contextlib import suppress

from .child import Child, find_program

_Surroundings = tuple[object, ...]

# A reply ends with its exit code as a byte. JSON has no such bytes.
_HIGHEST_CODE = 4

# They take turns, so that one which has ended is soon found and cleared away.
_idle: deque[tuple[Child, _Surroundings]] = deque()


class Exchange:
    """It must be closed, which stops the child unless all was read."""

    code: int | None = None  # until all is read
    said = ""  # on stderr
    _child: Child | None = None
    _surroundings: _Surroundings

    def begin(self, request: bytes, reads_a_file: bool) -> bytes:
        """Gives the first part of what the command prints."""
        while self._take_idle():
            assert self._child
            # A child may start while we make sure that it suits, unless it might drain a named pipe.
            may_start = not reads_a_file or self._surroundings == _surroundings()
            if may_start and self._child.send(request) and self._surroundings == _surroundings():
                part = self._child.receive()
                if part or not self._child.left_request_unread():
                    return self._printed(part)
            self.close()
        self._surroundings = _surroundings()
        self._child = Child(find_program())
        self._child.send(request)
        return self.read()

    def read(self) -> bytes:
        """The next part, while `code` is None."""
        assert self._child
        return self._printed(self._child.receive())

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()

    def _take_idle(self) -> bool:
        try:
            self._child, self._surroundings = _idle.popleft()
        except IndexError:
            return False
        return True

    def _printed(self, part: bytes) -> bytes:
        """Takes the end of the reply off it, if that has come."""
        if part and part[-1] > _HIGHEST_CODE:
            return part
        child = self._child
        assert child
        self.code = part[-1] if part else child.wait()
        self.said = child.take_messages()
        if part:
            self._child = None
            _idle.append((child, self._surroundings))
        return part[:-1]


def _surroundings() -> _Surroundings:
    """What a child inherits as it starts, and would not learn of if it changed."""
    try:
        status = os.stat(".")
        folder: object = (status.st_dev, status.st_ino)
    except OSError:
        folder = object()  # unlike any other
    variables = getattr(os.environ, "_data", os.environ)  # decoding them would take half as long as the call
    memory = resource.getrlimit(resource.RLIMIT_AS), resource.getrlimit(resource.RLIMIT_DATA)
    return folder, variables.copy(), memory, os.sched_getaffinity(0)


@atexit.register
def stop_idle() -> None:
    with suppress(IndexError):
        while True:
            child, _ = _idle.popleft()
            child.stop()


os.register_at_fork(after_in_child=_idle.clear)
