"""Python 3.14 removed `ast.Num` and its kin. Most calculators for agents were written before that."""

import ast
import types

KINDS: dict[str, tuple[type, ...]] = {
    "Num": (int, float, complex),
    "Str": (str,),
    "Bytes": (bytes,),
    "NameConstant": (bool, types.NoneType),
}


class _KindOfConstant(type):
    def __instancecheck__(cls, node: object) -> bool:
        return isinstance(node, ast.Constant) and type(node.value) in KINDS[cls.__name__]


def restore_constant_classes() -> None:
    if not hasattr(ast.Constant, "n"):
        vars(ast).update({name: _KindOfConstant(name, (), {}) for name in KINDS})
        for name in "ns":
            setattr(ast.Constant, name, property(lambda node: node.value))
