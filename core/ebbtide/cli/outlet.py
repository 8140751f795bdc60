"""Standard output and error that may be closed, full, or read by nobody."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO


class Outlet(io.TextIOBase):
    """Stands in for a stream. A write that fails is kept in `failure`, and never stops the work that made it."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in the local code page, which has few of a campaign's letters.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="replace")

    @property
    def buffer(self) -> "Outlet":
        return self

    def write(self, data: str | bytes) -> int:
        self._attempt(lambda stream: stream.write(data) if isinstance(data, str) else stream.buffer.write(data))
        return len(data)

    def flush(self) -> None:
        if self._stream and not self._stream.closed:
            self._attempt(lambda stream: stream.flush())

    def fileno(self) -> int:
        return self._stream.fileno() if self._stream else super().fileno()

    def _attempt(self, action: Callable[[TextIO], object]) -> None:
        if self._stream is None:
            self.failure = self.failure or OSError(errno.EBADF, "it is closed")
            return
        try:
            action(self._stream)
        except OSError as error:
            # Left open, it would fail again as Python exits, and change the exit status.
            with suppress(OSError):
                self._stream.close()
            self._stream, self.failure = None, error


def reader_left(failure: OSError) -> bool:
    """Whether a write failed because the program after a `|` has ended. Windows calls that an invalid argument."""
    return isinstance(failure, BrokenPipeError) or (sys.platform == "win32" and failure.errno == errno.EINVAL)


def reserve_standard_descriptors() -> None:
    """A file that is opened takes the lowest free number, and would get what a library writes to a closed stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
