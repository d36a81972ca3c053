"""Joins the calling rules to the worker: logs go out as they are written, and the outcome as JSON text."""

import importlib
import io
import json
import random
import sys
from collections.abc import Callable

from toolwright_runtime.errors import RuleError, describe_error
from toolwright_runtime.memory import AskMemory
from toolwright_runtime.program import compile_program
from toolwright_runtime.run import run_tool

Log = Callable[[str, str], bool]

RESERVE_BYTES = 512 * 1024
LONGEST_UNFINISHED_LINE = 8192
# Python's usual thousand frames for the tool, and room for those below it.
RECURSION_LIMIT = 1100

# Imported now so that they are in the snapshot. Otherwise each run that uses one would compile it again.
for name in ("_strptime", "csv", "statistics"):
    importlib.import_module(name)


class LogStream(io.TextIOBase):
    """Makes one log entry of each `print`, however many writes that takes."""

    encoding = "utf-8"

    def __init__(self, level: str, log: Log) -> None:
        self._level = level
        self._log = log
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
            self._is_open = self._log(self._level, message)


async def run(job_text: str, arguments_text: str, log: Log, ask_memory: AskMemory) -> list[str]:
    """Gives the outcome as JSON text, then the result's own JSON text, which is kept apart for its size."""
    streams = sys.stdout, sys.stderr = LogStream("info", log), LogStream("error", log)
    # Every copy of the snapshot would otherwise draw the same numbers.
    random.seed()
    sys.setrecursionlimit(RECURSION_LIMIT)
    # Once small objects fill the heap, describing the error needs room too.
    reserve = bytearray(RESERVE_BYTES)
    warnings: list[str] = []
    try:
        output, context = await run_tool(json.loads(job_text), arguments_text, ask_memory, warnings)
        return [json.dumps({"ok": True, "context": context, "warnings": warnings}), output]
    except BaseException as error:
        del reserve
        return [json.dumps({"ok": False, "error": describe_error(error), "warnings": warnings})]
    finally:
        for stream in streams:
            stream.flush()


def check(source: str) -> str:
    """Gives the source's syntax error as JSON text, or "null". Runs none of it."""
    try:
        compile_program(source, "", None)
    except RuleError as error:
        return json.dumps(describe_error(error))
    return "null"
