"""Gives a tool's code the `sys.maxsize` of a server. A browser's has 32 bits, which ordinary numbers pass."""

import ast
from typing import Any

from .outline import callee_name

MAXSIZE = 2**63 - 1
TAKE_MACHINE_INTEGERS = {
    *("field_size_limit", "set_printoptions", "setrecursionlimit", "set_int_max_str_digits"),
    *("islice", "deque", "split", "rsplit", "replace", "read"),
}
"""To these it means "no limit", and they would refuse the larger number."""


class WidenMaxsize(ast.NodeTransformer):
    """Libraries need the real one, so `sys` itself is left alone."""

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Call() if callee_name(node) in TAKE_MACHINE_INTEGERS:
                return node
            case ast.Attribute(ast.Name("sys"), "maxsize", ast.Load()):
                return ast.copy_location(ast.Constant(MAXSIZE), node)
            case ast.ImportFrom(module="sys"):
                names = [alias.asname or alias.name for alias in node.names if alias.name == "maxsize"]
                writes = [ast.Assign([ast.Name(name, ast.Store())], ast.Constant(MAXSIZE)) for name in names]
                return [node, *(ast.copy_location(write, node) for write in writes)]
            case _:
                return self.generic_visit(node)
