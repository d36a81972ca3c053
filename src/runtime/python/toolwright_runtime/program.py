"""Compiles a tool's source as a module in which top-level `return` and `await` also work."""

import ast
import inspect
import re
import types
import warnings
from dataclasses import dataclass
from typing import Any

from .context import report_context_writes
from .dollars import replace_dollars
from .entry import EntryPlan, plan_entry
from .errors import RuleError
from .maxsize import WidenMaxsize
from .outline import Outline, callee_name, outline, own_nodes
from .stack import TOOL_FILE

HOOKS = "__toolwright__"
"""The global through which the compiled code reports to a `TopLevel`."""

BODY = "<module>"
"""The function that holds the statements of code with a top-level return, named as tracebacks expect."""


@dataclass
class Program:
    code: types.CodeType
    entry: EntryPlan
    variables: set[str]
    gives_own_result: bool
    """Its top level returns or calls the entry function, and so goes round the annotations."""

    async def run(self, namespace: dict[str, Any]) -> object:
        """Gives what the code returned at top level, or None."""
        started = eval(self.code, namespace)
        if self.code.co_flags & inspect.CO_COROUTINE:
            await started
        if BODY not in namespace:
            return None
        body = namespace.pop(BODY)
        return await body() if inspect.iscoroutinefunction(body) else body()


def compile_program(source: str, tool_name: str, entry: str | None) -> Program:
    """Runs none of the source. Raises a `RuleError` of kind "syntax"."""
    try:
        # They would be logged as errors on each run, though the code works.
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            module = ast.parse(
                replace_dollars(re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))), TOOL_FILE
            )
            if "maxsize" in source:
                module = WidenMaxsize().visit(module)
            found = outline(module)
            plan = plan_entry(found, tool_name, entry)
            has_return = any(isinstance(node, ast.Return) for node in own_nodes(module))
            gives_own_result = has_return or bool(_entry_calls(found, plan))
            _report_to_runner(module, found, plan)
            if "context" in source:
                report_context_writes(module, plan.path[-1] if plan.path else None, _context_hook)
            if has_return:
                module = _as_function(module)
            return Program(_compile(module), plan, found.variables, gives_own_result)
    except SyntaxError as error:
        raise RuleError("syntax", f"{type(error).__name__}: {error.msg}", error.lineno) from None
    except RecursionError:
        raise RuleError("syntax", "The code is nested too deeply to be read.") from None


def _compile(module: ast.Module) -> types.CodeType:
    ast.fix_missing_locations(module)
    code: types.CodeType = compile(
        module, TOOL_FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
    )
    return code


def _hook(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load()), list(arguments), [])


def _context_hook(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(_hook("context").func, name, ast.Load()), list(arguments), [])


def _entry_calls(found: Outline, plan: EntryPlan) -> list[ast.Call]:
    return [call for call in found.calls if plan.path and callee_name(call) == plan.path[-1]]


def _report_to_runner(module: ast.Module, found: Outline, plan: EntryPlan) -> None:
    for call in _entry_calls(found, plan):
        call.func = ast.copy_location(_hook("watch", call.func), call.func)
    if found.closing_call:
        found.closing_call.value = _hook("last", found.closing_call.value)
    module.body.append(ast.Expr(_hook("end")))


def _as_function(module: ast.Module) -> ast.Module:
    """Moves the statements into a function whose names are all global, since only a function can return."""
    for node in own_nodes(module):
        if isinstance(node, ast.Yield | ast.YieldFrom):
            raise SyntaxError("'yield' outside function", (TOOL_FILE, node.lineno, 1, ""))
        _point_at_globals(node)

    futures = [
        node for node in module.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"
    ]
    statements: list[ast.stmt] = [_ForFunction().visit(node) for node in module.body if node not in futures]
    no_parameters = ast.arguments([], [], None, [], [], None, [])
    is_async = any(_awaits(node) for node in own_nodes(module))
    function = (ast.AsyncFunctionDef if is_async else ast.FunctionDef)(BODY, no_parameters, statements, [])
    wrapped = ast.Module([*futures, function], [])

    # The compiler knows best which names the statements bind.
    body = next(item for item in _compile(wrapped).co_consts if getattr(item, "co_name", None) == BODY)
    if names := sorted({*body.co_varnames, *body.co_cellvars}):
        function.body.insert(0, ast.Global(names))
    return wrapped


def _point_at_globals(node: ast.AST) -> None:
    """In a module `locals()` is `globals()`, and `exec` writes there."""
    match node:
        case ast.Call(func=ast.Name(id="locals" | "vars") as function, args=[]):
            function.id = "globals"
        case ast.Call(func=ast.Name(id="exec"), args=[_], keywords=[]):
            node.args.append(ast.Call(ast.Name("globals", ast.Load()), [], []))


def _awaits(node: ast.AST) -> bool:
    return isinstance(node, ast.Await | ast.AsyncFor | ast.AsyncWith) or bool(
        getattr(node, "is_async", False)
    )


class _ForFunction(ast.NodeTransformer):
    """Rewrites the statements that are legal in a module but not in a function."""

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.expr():
                return node
            case ast.Global():
                return ast.copy_location(ast.Pass(), node)
            case ast.AnnAssign():
                node.simple = 0
                return node
            case ast.ImportFrom(names=[ast.alias(name="*")]):
                return ast.copy_location(ast.Expr(_hook("import_all", ast.Constant(ast.unparse(node)))), node)
            case _:
                return self.generic_visit(node)
