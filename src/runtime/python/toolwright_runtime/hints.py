"""Reads annotations: their names, aliases and type variables, and the fields of classes."""

import dataclasses
import inspect
import sys
import typing
from typing import Any, NamedTuple

WRAPPERS = ("Required", "NotRequired", "ReadOnly", "Final")
"""They go by name, since `typing_extensions` has its own."""


class Field(NamedTuple):
    annotation: Any
    is_required: bool


def evaluated(annotation: object, namespace: dict[str, Any]) -> Any:
    """Resolves names in quotes and postponed annotations. One that cannot be resolved takes anything."""
    holder = type("Holder", (), {"__annotations__": {"value": annotation}})
    try:
        return typing.get_type_hints(holder, namespace, {}, include_extras=True)["value"]
    except (NameError, TypeError, AttributeError, SyntaxError):
        return Any


def unwrapped(annotation: Any) -> Any:
    """The type behind `Annotated`, aliases, new types and the like."""
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated or getattr(origin, "_name", None) in WRAPPERS:
        return unwrapped(parts[0])
    if type(alias := origin or annotation).__name__ == "TypeAliasType":
        value = evaluated(alias.__value__, _namespace_of(alias))
        return unwrapped(_applied(value, dict(zip(alias.__type_params__, parts, strict=False))))
    if isinstance(annotation, typing.NewType):
        return unwrapped(annotation.__supertype__)
    if isinstance(annotation, dataclasses.InitVar):
        return unwrapped(annotation.type)
    if isinstance(annotation, typing.TypeVar):
        return unwrapped(annotation.__bound__ or Any)
    return type(None) if annotation is None else annotation


def is_record(kind: type) -> bool:
    is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple or dataclasses.is_dataclass(kind) or hasattr(kind, "__required_keys__")


def fields_of(kind: Any, type_arguments: tuple[Any, ...]) -> dict[str, Field]:
    """Of a dataclass, a `NamedTuple` or a `TypedDict`."""
    variables = dict(zip(getattr(kind, "__parameters__", ()), type_arguments, strict=False))
    hints = {name: _applied(hint, variables) for name, hint in _hints_of(kind).items()}
    if hasattr(kind, "__required_keys__"):
        return {name: Field(hint, _is_required_key(kind, name, hint)) for name, hint in hints.items()}
    return {
        name: Field(hints.get(name, Any), parameter.default is parameter.empty)
        for name, parameter in signature_of(kind).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def signature_of(function: Any) -> inspect.Signature:
    """An annotation may name what is not defined. An exported server's Python may be too old for that."""
    if sys.version_info < (3, 14):
        return inspect.signature(function)
    import annotationlib

    return inspect.signature(function, annotation_format=annotationlib.Format.FORWARDREF)


def _hints_of(kind: type) -> dict[str, Any]:
    """Each is resolved by itself, so that one unknown name does not leave the others unconverted."""
    hints: dict[str, Any] = {}
    for owner in reversed(kind.__mro__):
        variables = {variable.__name__: variable for variable in getattr(owner, "__type_params__", ())}
        nested = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
        namespace = _namespace_of(owner) | nested | variables
        hints |= {name: evaluated(hint, namespace) for name, hint in _own_annotations(owner).items()}
    return hints


def _own_annotations(kind: type) -> dict[str, Any]:
    if sys.version_info < (3, 14):
        return inspect.get_annotations(kind)
    import annotationlib

    return annotationlib.get_annotations(kind, format=annotationlib.Format.FORWARDREF)


def _is_required_key(kind: Any, name: str, hint: Any) -> bool:
    """The class does not see these marks in postponed annotations."""
    mark = getattr(typing.get_origin(hint), "_name", None)
    return mark == "Required" or (mark != "NotRequired" and name in kind.__required_keys__)


def _namespace_of(definition: Any) -> dict[str, Any]:
    return getattr(sys.modules.get(definition.__module__), "__dict__", {})


def _applied(annotation: Any, variables: dict[Any, Any]) -> Any:
    if isinstance(annotation, typing.TypeVar):
        return variables.get(annotation, annotation)
    if variables and typing.get_origin(annotation) and getattr(annotation, "__parameters__", ()):
        return annotation[tuple(variables.get(variable, variable) for variable in annotation.__parameters__)]
    return annotation
