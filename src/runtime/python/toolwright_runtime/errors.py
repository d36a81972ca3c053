"""How a failure is told to the person and to the model."""

import errno
from typing import NotRequired, TypedDict

from .dollars import restore_dollars
from .stack import StackFrame, causes_of, project_paths, stack_of


class ErrorCause(TypedDict):
    message: str
    stack: list[StackFrame]


class RunError(TypedDict):
    kind: str
    message: str
    masked: NotRequired[str]
    file: NotRequired[str]
    line: NotRequired[int]
    stack: NotRequired[list[StackFrame]]
    causes: NotRequired[list[ErrorCause]]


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
    _add_place(described, cause)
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


def _add_place(described: RunError, error: BaseException) -> None:
    if isinstance(error, RuleError):
        file, line = None, error.line
    elif isinstance(error, SyntaxError) and error.filename in project_paths:
        file, line = project_paths[error.filename], error.lineno
    else:
        stack = described["stack"] = stack_of(error)
        file, line = (stack[0].get("file"), stack[0]["line"]) if stack else (None, None)
        described["causes"] = [
            ErrorCause(message=restore_dollars(_kind_and_message(cause)[1]), stack=stack_of(cause))
            for cause in causes_of(error)
        ]
    if line:
        if file:
            described["file"] = file
        described["line"] = line
