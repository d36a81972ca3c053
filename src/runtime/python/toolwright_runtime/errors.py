"""How a failure is told to the person and to the model."""

import errno
import traceback
from typing import NotRequired, TypedDict

from .dollars import restore_dollars

TOOL_FILE = "tool.py"

project_paths: dict[str, str] = {}
"""The path in the project of each of its modules, by the file name that its code has."""


class RunError(TypedDict):
    kind: str
    message: str
    masked: NotRequired[str]
    file: NotRequired[str]
    line: NotRequired[int]


class RuleError(Exception):
    """A failure that the calling rules find, as opposed to an exception in the tool's own code."""

    def __init__(self, kind: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line


class MaskedError(Exception):
    """A framework tells a model only this message. The person is shown the error that it is raised from."""


def unmasked(error: BaseException) -> BaseException:
    return unmasked(error.__cause__) if isinstance(error, MaskedError) and error.__cause__ else error


def describe_error(error: BaseException) -> RunError:
    cause = unmasked(error)
    kind, message = _kind_and_message(cause)
    described = RunError(kind=kind, message=restore_dollars(message))
    if cause is not error:
        described["masked"] = str(error)
    file_name, line = _place_of(cause)
    if line:
        if file_name in project_paths:
            described["file"] = project_paths[file_name]
        described["line"] = line
    return described


def _kind_and_message(error: BaseException) -> tuple[str, str]:
    if isinstance(error, RuleError):
        return error.kind, str(error)
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOSPC):
        return "memory", "Out of memory."
    if isinstance(error, ModuleNotFoundError) and error.name:
        return "unavailable", f'The module "{error.name}" is not available.'
    if isinstance(error, SyntaxError) and error.filename in project_paths:
        return "syntax", f"{type(error).__name__}: {error.msg}"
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


def _place_of(error: BaseException) -> tuple[str, int | None]:
    """The file name and the line of the innermost frame in the person's own code."""
    if isinstance(error, RuleError):
        return TOOL_FILE, error.line
    if isinstance(error, SyntaxError) and error.filename in project_paths:
        return error.filename, error.lineno
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(name, line) for name, line in frames if name == TOOL_FILE or name in project_paths]
    return own[-1] if own else (TOOL_FILE, None)
