"""One request and its reply, by a child that is kept for the next. Threads never share a child."""

import atexit
import os
import resource
from collections import deque

from .child import Child

_Surroundings = tuple[object, ...]

# A reply ends with its exit code as a byte. JSON has no such bytes.
_HIGHEST_CODE = 4

# They take turns, so that one which has ended is soon found and cleared away.
_idle: deque[tuple[Child, _Surroundings]] = deque()


class Exchange:
    """`code` and `said` are known once all is read. Leaving any earlier stops the child."""

    code: int
    said: str  # on stderr

    def __init__(self, request: bytes) -> None:
        self._request = request
        self._surroundings = _surroundings()
        self._child: Child | None = None
        self._is_over = False

    def __enter__(self) -> "Exchange":
        return self

    def __exit__(self, *_: object) -> None:
        if self._child:
            self._child.stop()

    def read(self) -> bytes:
        """The next part of what the command prints. Empty at the end."""
        if self._is_over:
            return b""
        part = self._child.receive() if self._child else self._begin()
        if part and part[-1] > _HIGHEST_CODE:
            return part
        assert self._child
        self._is_over = True
        self.code = part[-1] if part else self._child.wait()
        self.said = self._child.take_messages()
        if part:
            child, self._child = self._child, None
            _idle.append((child, self._surroundings))
        return part[:-1]

    def _begin(self) -> bytes:
        """An idle child may have ended. It has then not read the request, so another can have it."""
        while child := _take_idle(self._surroundings):
            self._child = child
            if child.send(self._request):
                part = child.receive()
                if part or not child.left_request_unread():
                    return part
            child.stop()
        self._child = Child()
        self._child.send(self._request)
        return self._child.receive()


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


def _take_idle(wanted: _Surroundings | None) -> Child | None:
    """Stops those that it passes over."""
    while True:
        try:
            child, surroundings = _idle.popleft()
        except IndexError:
            return None
        if surroundings == wanted:
            return child
        child.stop()


atexit.register(_take_idle, None)
os.register_at_fork(after_in_child=_idle.clear)
