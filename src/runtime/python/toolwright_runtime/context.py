"""Follows `context = ...`, which Python would take for a new variable and nothing more.

Python has no declarations, so only the way that the code uses the name tells a new context for the
conversation from a dict of the code's own, such as the values of a template.
"""

import ast
import builtins
from collections.abc import Callable, Iterator
from typing import Any

from .outline import own_nodes

Function = ast.FunctionDef | ast.AsyncFunctionDef
Write = ast.Assign | ast.AnnAssign | ast.NamedExpr

NOT_KEPT = (
    "context = ... makes a variable of the code's own, which the conversation does not keep. "
    "To keep its keys, write context.update(...). Otherwise, give the variable another name."
)
UNPACKED = "__context__"


class Context:
    """The conversation's context. In the methods, `previous` is what the name held before it got `value`."""

    def __init__(self, values: dict[str, Any], namespace: dict[str, Any], warnings: list[str]) -> None:
        self.current = values
        self._versions = [values]
        self._namespace = namespace
        self._warnings = warnings

    def in_scope(self) -> object:
        return self._namespace.get("context")

    def replace(self, value: object, previous: object) -> object:
        """Anything but a dict, such as a text or an SSL context, is the code's own variable."""
        if isinstance(value, dict) and self._stood_for_it(previous):
            if self.in_scope() is self.current:
                self._namespace["context"] = value
            self.current = vars(builtins)["context"] = value
            self._versions.append(value)
        return value

    def extend(self, value: object, previous: object) -> object:
        """Replaces it only if no key is lost."""
        if isinstance(value, dict) and all(key in value for key in self.current):
            return self.replace(value, previous)
        return self.leave(value, previous)

    def leave(self, value: object, previous: object) -> object:
        if isinstance(value, dict) and self._stood_for_it(previous) and NOT_KEPT not in self._warnings:
            self._warnings.append(NOT_KEPT)
        return value

    def finish(self) -> dict[str, Any]:
        if lost := [str(key) for key in self._versions[0] if key not in self.current]:
            self._warnings.append(
                f"context = ... replaced the conversation's context, which lost: {', '.join(lost)}."
            )
        return self.current

    def _stood_for_it(self, previous: object) -> bool:
        """A name that held something else, such as an input, is the code's own."""
        return any(previous is version for version in self._versions)


def report_context_writes(module: ast.Module, entry_name: str | None, hook: Callable[..., ast.Call]) -> None:
    """Wraps the value of each assignment to `context` in a method of `Context`."""
    _AssignAfterUnpacking().visit(module)
    for scope in [module, *(node for node in ast.walk(module) if isinstance(node, Function))]:
        is_helper = isinstance(scope, Function) and scope.name != entry_name
        is_parameter = _has(scope, ast.arg)
        if _has(scope, ast.Nonlocal) or (is_helper and is_parameter):
            continue
        for write, value in list(_writes(scope)):
            method = _method_for(value, scope)
            if not (is_helper and method == "leave"):
                previous = ast.Name("context", ast.Load()) if is_parameter else hook("in_scope")
                write.value = ast.copy_location(hook(method, value, previous), value)


def _method_for(value: ast.expr, scope: ast.AST) -> str:
    end = (value.end_lineno or 0, value.end_col_offset or 0)
    own, reads = set(own_nodes(scope)), _reads(scope)
    earlier = [read for read in reads if read in own and (read.lineno, read.col_offset) < end]
    # A variable that nothing goes on to read can only be meant for the conversation.
    if len(earlier) == len(reads) or _has(scope, ast.Global):
        return "replace"
    return "extend" if earlier else "leave"


def _writes(scope: ast.AST) -> Iterator[tuple[Write, ast.expr]]:
    for node in own_nodes(scope):
        if isinstance(node, Write) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(map(_is_context, targets)):
                yield node, node.value


def _reads(node: ast.AST) -> list[ast.Name]:
    """Setting a key is no read, and a function's parameter is another variable."""
    reads: list[ast.Name] = []
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.Name("context" | "locals" | "globals" | "vars", ast.Load()):
                reads.append(child)
            case ast.Subscript(ast.Name(), _, ast.Store()) | ast.Attribute(ast.Name(), "update"):
                pass
            case _ if not (isinstance(child, Function) and _has(child, ast.arg)):
                reads += _reads(child)
    return reads


def _is_context(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "context"


def _has(scope: ast.AST, declaration: type[ast.arg | ast.Global | ast.Nonlocal]) -> bool:
    if not isinstance(scope, Function):
        return False
    if declaration is ast.arg:
        return any(isinstance(node, ast.arg) and node.arg == "context" for node in ast.walk(scope.args))
    nodes = (node for node in own_nodes(scope) if isinstance(node, declaration))
    return any("context" in getattr(node, "names", ()) for node in nodes)


class _AssignAfterUnpacking(ast.NodeTransformer):
    """Gives `context, n = ...` a plain assignment that can be followed."""

    def visit_Assign(self, node: ast.Assign) -> Any:
        patterns = [target for target in node.targets if isinstance(target, ast.Tuple | ast.List)]
        parts = (part for pattern in patterns for part in ast.walk(pattern) if isinstance(part, ast.Name))
        names = [name for name in parts if _is_context(name) and isinstance(name.ctx, ast.Store)]
        if not names:
            return node
        for name in names:
            name.id = UNPACKED
        value = ast.copy_location(ast.Name(UNPACKED, ast.Load()), node)
        return [node, ast.copy_location(ast.Assign([ast.Name("context", ast.Store())], value), node)]
