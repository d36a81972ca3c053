"""Finds the person's own frames among Python's."""

import itertools
import traceback
from types import FrameType
from typing import NotRequired, TypedDict

from .dollars import restore_dollars

TOOL_FILE = "tool.py"

# As STACK_LIMITS in tool/limits.ts.
INNERMOST_FRAMES = 20
OUTERMOST_FRAMES = 10
MAX_CAUSES = 5

project_paths: dict[str, str] = {}
"""The path in the project of each of its modules, by the file name that its code has."""


class StackFrame(TypedDict):
    name: str
    file: NotRequired[str]
    line: int
    omitted: NotRequired[int]


def place_of_caller(frame: FrameType | None) -> tuple[str | None, int | None]:
    """The project file and the line of the innermost own frame, from this one outwards."""
    while frame and not _is_own(frame):
        frame = frame.f_back
    return (project_paths.get(frame.f_code.co_filename), frame.f_lineno) if frame else (None, None)


def stack_of(error: BaseException) -> list[StackFrame]:
    """Innermost first, without the repeats of a frame and the middle of a deep stack."""
    own = [
        (frame.f_code.co_qualname, frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if line and _is_own(frame)
    ]
    counted = [(place, len(list(repeats))) for place, repeats in itertools.groupby(reversed(own))]
    if middle := counted[INNERMOST_FRAMES:-OUTERMOST_FRAMES]:
        before, count = counted[INNERMOST_FRAMES - 1]
        count += sum(repeats for _, repeats in middle)
        counted[INNERMOST_FRAMES - 1 : -OUTERMOST_FRAMES] = [(before, count)]
    return [_frame(*place, omitted=count - 1) for place, count in counted]


def causes_of(error: BaseException) -> list[BaseException]:
    """What a traceback would print with it, nearest first. Of a group, that is its first error."""
    chain = [error]
    while len(chain) <= MAX_CAUSES:
        cause = _cause_of(chain[-1])
        if cause is None or any(cause is link for link in chain):
            break
        chain.append(cause)
    return chain[1:]


def _cause_of(error: BaseException) -> BaseException | None:
    if isinstance(error, BaseExceptionGroup):
        return error.exceptions[0]
    return error.__cause__ if error.__suppress_context__ else error.__context__


def _is_own(frame: FrameType) -> bool:
    file_name = frame.f_code.co_filename
    return file_name == TOOL_FILE or file_name in project_paths


def _frame(qualified_name: str, file_name: str, line: int, omitted: int) -> StackFrame:
    # A method keeps its class. The functions around it would include the one that holds top-level code.
    frame = StackFrame(name=restore_dollars(qualified_name.rpartition("<locals>.")[2]), line=line)
    if file_name in project_paths:
        frame["file"] = project_paths[file_name]
    if omitted:
        frame["omitted"] = omitted
    return frame
