"""Reads from a syntax tree what the calling rules need to know about the top level."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeGuard

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass
class Outline:
    functions: list[str] = field(default_factory=list)
    maybe_functions: set[str] = field(default_factory=set)
    """Names given another name's value or a call's, as in `main = with_retry(work)`."""
    variables: set[str] = field(default_factory=set)
    helpers: set[str] = field(default_factory=set)
    """Names that some other function refers to."""
    used: set[str] = field(default_factory=set)
    """Names that top-level code refers to, other than in a demo."""
    calls: list[ast.Call] = field(default_factory=list)
    """Calls in top-level code, demos left out."""
    closing_call: ast.Expr | None = None
    """The last statement, if it is a call of one of the code's own functions."""


def outline(module: ast.Module) -> Outline:
    found = Outline()
    demo_callees: set[ast.AST] = set()
    for node in _top_level(module):
        if name := _defined_name(node):
            found.helpers |= _free_names(node) - {name}
            if not isinstance(node, ast.ClassDef) and name not in found.functions:
                found.functions.append(name)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.Name):
            found.maybe_functions.update(target.id for target in node.targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.Call):
            if _is_demo(node):
                demo_callees.add(node.func)
            else:
                found.calls.append(node)
        elif isinstance(node, ast.Name) and node not in demo_callees:
            (found.used if isinstance(node.ctx, ast.Load) else found.variables).add(node.id)
    found.closing_call = _closing_call(module, found.functions)
    return found


def callee_name(call: ast.Call) -> str | None:
    match call.func:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case _:
            return None


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    """Every node that runs when the module does, each before its children."""
    yield node
    if not _defined_name(node):
        children = node.orelse if is_main_guard(node) else ast.iter_child_nodes(node)
        for child in children:
            yield from _top_level(child)


def _defined_name(node: ast.AST) -> str | None:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
            return name
        case _:
            return node.name if isinstance(node, Definition) else None


def _free_names(node: ast.AST) -> set[str]:
    """The module's names that a definition reads: a local `total` is no use of the function `total`."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    if not isinstance(node, Function):
        return names
    defaults = [value for value in (*node.args.defaults, *node.args.kw_defaults) if value]
    return (names - _local_names(node)).union(*map(_free_names, defaults))


def _local_names(function: Function) -> set[str]:
    bound: set[str] = set()
    declared_global: set[str] = set()
    for node in own_nodes(function):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                bound.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                bound.add(name)
            case ast.Global(names=names):
                declared_global.update(names)
    return bound - declared_global


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of one scope, without the insides of the functions and classes in it."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, Function | ast.ClassDef):
            yield from own_nodes(child)


def is_main_guard(node: ast.AST) -> TypeGuard[ast.If]:
    match node:
        case ast.If(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
        case _:
            return False


def _is_demo(call: ast.Call) -> bool:
    """A call whose arguments are all literals, such as `main(2, 3)`, only shows the code off."""
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    return bool(arguments) and all(map(_is_literal, arguments))


def _is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node.value if isinstance(node, ast.Starred) else node)
    except (ValueError, TypeError):
        return False
    return True


def _closing_call(module: ast.Module, functions: list[str]) -> ast.Expr | None:
    for statement in reversed(module.body):
        if is_main_guard(statement):
            continue
        if not isinstance(statement, ast.Expr) or not (call := _awaited_call(statement.value)):
            return None
        if not _is_demo(call):
            return statement if isinstance(call.func, ast.Name) and call.func.id in functions else None
    return None


def _awaited_call(node: ast.expr) -> ast.Call | None:
    """The `work(a)` of `work(a)`, `await work(a)` and `asyncio.run(work(a))`."""
    match node:
        case ast.Await(value=inner) | ast.Call(func=ast.Attribute(ast.Name("asyncio"), "run"), args=[inner]):
            return _awaited_call(inner)
        case _:
            return node if isinstance(node, ast.Call) else None
