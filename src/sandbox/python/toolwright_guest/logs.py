"""Sends what is printed to the page as it is written."""

import codecs
import contextlib
import io
import sys
from typing import TYPE_CHECKING

from toolwright_runtime.stack import place_of_caller

from . import host

# An exported server may run on Python 3.11, which lacks it.
if TYPE_CHECKING:
    from collections.abc import Buffer

LONGEST_UNFINISHED_LINE = 8192


class LogSink(io.BufferedIOBase):
    """Makes one log entry of each `print`, however many writes that takes."""

    def __init__(self, level: str) -> None:
        self._level = level
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._place = place_of_caller(None)
        self._is_open = True

    def writable(self) -> bool:
        return True

    def write(self, data: "Buffer", /) -> int:
        if self._is_open:
            # Where the entry starts, since the end of the run may be what flushes it.
            if not self._unfinished:
                self._place = place_of_caller(sys._getframe().f_back)
            self._unfinished += self._decoder.decode(bytes(data))
            if self._unfinished.endswith("\n") or len(self._unfinished) > LONGEST_UNFINISHED_LINE:
                self.flush()
        return memoryview(data).nbytes

    def flush(self) -> None:
        if self._unfinished:
            message, self._unfinished = self._unfinished.removesuffix("\n"), ""
            self._is_open = host.current.log(self._level, message, *self._place)


_sinks = LogSink("info"), LogSink("error")
_streams = [
    io.TextIOWrapper(sink, "utf-8", "backslashreplace", write_through=True)  # type: ignore[type-var]
    for sink in _sinks
]


def install() -> None:
    """They are real text streams, since scripts often reconfigure them or write to their `buffer`."""
    sys.stdout, sys.stderr = _streams
    vars(sys).update(__stdout__=sys.stdout, __stderr__=sys.stderr)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, *_sinks):
        # The tool may have closed a stream, or put anything in its place.
        with contextlib.suppress(Exception):
            stream.flush()
