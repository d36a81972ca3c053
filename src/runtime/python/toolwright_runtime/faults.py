"""What is wrong with a value that an annotation cannot take."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .errors import RuleError

MAX_FAULTS = 200
MAX_QUOTED = 100

Path = tuple[str | int, ...]
MISSING = object()


@dataclass
class Fault:
    message: str
    value: object = MISSING
    path: Path = ()


class Invalid(Exception):
    def __init__(self, *faults: Fault) -> None:
        self.faults = faults

    def __str__(self) -> str:
        return "; ".join(_line(fault, []) for fault in self.faults)

    def under(self, *steps: str | int) -> list[Fault]:
        return [replace(fault, path=(*steps, *fault.path)) for fault in self.faults]


def refusal(faults: list[Fault], hidden: list[str]) -> RuleError:
    """Lists every fault, so that a model can correct them all at once. `hidden` inputs are not quoted."""
    lines = [_line(fault, hidden) for fault in faults[:MAX_FAULTS]]
    if len(faults) > MAX_FAULTS:
        lines.append(f"and {len(faults) - MAX_FAULTS} more")
    return RuleError("arguments", "\n- ".join(["Invalid arguments:", *lines]))


def _line(fault: Fault, hidden: list[str]) -> str:
    line = f"{_format_path(fault.path) or 'arguments'}: {fault.message}"
    holds_hidden = fault.path[0] in hidden if fault.path else bool(hidden)
    if fault.value is MISSING or holds_hidden:
        return line
    try:
        quoted = json.dumps(fault.value, ensure_ascii=False, separators=(",", ":"))
    except (TypeError, ValueError):
        # A validator has changed it already.
        quoted = repr(fault.value)
    return f"{line}, got {quoted[:MAX_QUOTED]}{'…' if len(quoted) > MAX_QUOTED else ''}"


def _format_path(path: Iterable[str | int]) -> str:
    steps = (
        f".{step}" if str(step).isidentifier() else f"[{json.dumps(step, ensure_ascii=False)}]"
        for step in path
    )
    return "".join(steps).removeprefix(".")
