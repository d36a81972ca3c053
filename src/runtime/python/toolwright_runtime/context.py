"""Follows `context = ...`, which Python would take for a new variable and nothing more."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from .outline import own_nodes

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Context:
    """The conversation's context, which the code may change or replace."""

    def __init__(self, values: dict[str, Any], namespace: dict[str, Any], warnings: list[str]) -> None:
        self.current = values
        self._versions = [values]
        self._namespace = namespace
        self._warnings = warnings

    def replace(self, value: object) -> object:
        """Anything but a dict, such as a text or an SSL context, is the code's own variable."""
        if not isinstance(value, dict):
            return value
        if self._namespace.get("context") is self.current:
            self._namespace["context"] = value
        self.current = value
        self._versions.append(value)
        return value

    def replace_parameter(self, value: object, previous: object) -> object:
        """A parameter that held something else, such as an input, is the code's own."""
        return self.replace(value) if any(previous is version for version in self._versions) else value

    def keep_local(self, value: object, function_name: str) -> object:
        warning = (
            f"context = ... in {function_name}() makes a local variable, which is not kept. "
            'Add "global context" to keep it, or give the variable another name.'
        )
        if isinstance(value, dict) and warning not in self._warnings:
            self._warnings.append(warning)
        return value

    def finish(self) -> dict[str, Any]:
        """Python has no declarations, so code that meant a variable of its own must hear what it replaced."""
        if lost := [str(key) for key in self._versions[0] if key not in self.current]:
            self._warnings.append(
                f"context = ... replaced the conversation's context, which lost: {', '.join(lost)}."
            )
        return self.current


def report_context_writes(module: ast.Module, entry_name: str | None, hook: Callable[..., ast.Call]) -> None:
    """Wraps the value of each assignment to `context` in a method of `Context`."""
    for write in _writes(module):
        write.value = hook("replace", write.value)
    for function in ast.walk(module):
        if not isinstance(function, Function):
            continue
        is_entry = function.name == entry_name
        for write in _writes(function):
            if _has(function, ast.arg):
                if is_entry:
                    write.value = hook("replace_parameter", write.value, ast.Name("context", ast.Load()))
            elif _has(function, ast.Global) or not (_has(function, ast.Nonlocal) or _reads_context(function)):
                # A local variable that nothing reads can only be meant for the conversation.
                write.value = hook("replace", write.value)
            elif is_entry:
                write.value = hook("keep_local", write.value, ast.Constant(function.name))


def _writes(scope: ast.AST) -> list[Any]:
    return [node for node in own_nodes(scope) if any(map(_is_context, _targets(node)))]


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.Assign):
        yield from node.targets
    elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
        yield node.target


def _is_context(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "context"


def _has(function: Function, declaration: type[ast.arg | ast.Global | ast.Nonlocal]) -> bool:
    nodes = (node for node in own_nodes(function) if isinstance(node, declaration))
    return any("context" in ([node.arg] if isinstance(node, ast.arg) else node.names) for node in nodes)


def _reads_context(function: Function) -> bool:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return any(name.id in ("context", "locals") and isinstance(name.ctx, ast.Load) for name in names)
