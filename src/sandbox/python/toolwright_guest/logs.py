"""Sends what is printed to the page as it is written."""

import io

from . import host

LONGEST_UNFINISHED_LINE = 8192


class LogStream(io.TextIOBase):
    """Makes one log entry of each `print`, however many writes that takes."""

    encoding = "utf-8"

    def __init__(self, level: str) -> None:
        self._level = level
        self._unfinished = ""
        self._is_open = True

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        if self._is_open:
            self._unfinished += text
            if text.endswith("\n") or len(self._unfinished) > LONGEST_UNFINISHED_LINE:
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self._unfinished:
            message, self._unfinished = self._unfinished.removesuffix("\n"), ""
            self._is_open = host.current.log(self._level, message)
