"""Picks the entry function, and finds it once the top-level code has run."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .errors import RuleError
from .outline import Outline


@dataclass
class EntryPlan:
    path: list[str] = field(default_factory=list)
    """`[name]` or `[Class, method]`; empty if there is no entry function."""
    rivals: list[str] = field(default_factory=list)
    """The functions between which the rules cannot choose."""


def plan_entry(found: Outline, tool_name: str, entry: str | None) -> EntryPlan:
    if entry:
        return EntryPlan(entry.split("."))
    if "main" in found.functions or "main" in found.maybe_functions:
        return EntryPlan(["main"])
    candidates = [name for name in found.functions if name not in found.helpers]
    for name in ("execute", "run", tool_name):
        if name in candidates:
            return EntryPlan([name])
    unused = [name for name in candidates if name not in found.used]
    return EntryPlan(unused) if len(unused) <= 1 else EntryPlan(rivals=unused)


def find_function(path: list[str], namespace: dict[str, Any]) -> Callable[..., object]:
    """The function as its class holds it, with no instance yet."""
    found: Any = namespace.get(path[0])
    for name in path[1:]:
        found = getattr(found, name, None)
    if not callable(found):
        raise RuleError(
            "unavailable", f'The entry function "{".".join(path)}" is not a function of this code.'
        )
    function: Callable[..., object] = found
    return function


def bind_to_instance(
    function: Callable[..., object], path: list[str], namespace: dict[str, Any]
) -> Callable[..., object]:
    """Builds an instance if the function is an ordinary method."""
    holder = namespace[path[0]]
    if len(path) != 2 or not inspect.isclass(holder):
        return function
    if isinstance(inspect.getattr_static(holder, path[1]), staticmethod | classmethod):
        return function
    method: Callable[..., object] = getattr(holder(), path[1])
    return method
