"""How a failure is told to the person and to the model."""

import errno
import traceback
from typing import NotRequired, TypedDict

from .dollars import restore_dollars

TOOL_FILE = "tool.py"


class RunError(TypedDict):
    kind: str
    message: str
    line: NotRequired[int]


class RuleError(Exception):
    """A failure that the calling rules find, as opposed to an exception in the tool's own code."""

    def __init__(self, kind: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line


def describe_error(error: BaseException) -> RunError:
    kind, message = _kind_and_message(error)
    described = RunError(kind=kind, message=restore_dollars(message))
    line = error.line if isinstance(error, RuleError) else _last_line_in_tool(error)
    if line:
        described["line"] = line
    return described


def _kind_and_message(error: BaseException) -> tuple[str, str]:
    if isinstance(error, RuleError):
        return error.kind, str(error)
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOSPC):
        return "memory", "Out of memory."
    if isinstance(error, ModuleNotFoundError) and error.name:
        return "unavailable", f'The module "{error.name}" is not available.'
    if isinstance(error, SystemExit):
        return (
            "exception",
            f"The code called sys.exit({error.code!r}). Return a value or raise an error instead.",
        )
    try:
        text = str(error)
    except Exception:
        text = ""
    if type(error) is Exception and text:
        return "exception", text
    return "exception", f"{type(error).__name__}: {text}" if text else type(error).__name__


def _last_line_in_tool(error: BaseException) -> int | None:
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == TOOL_FILE
    ]
    return lines[-1] if lines else None
