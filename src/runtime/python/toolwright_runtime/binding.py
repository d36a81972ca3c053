"""Chooses what an entry function is called with."""

import inspect
import reprlib
import sys
import typing
from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter
from typing import Any

from .annotations import convert
from .dollars import restore_dollars
from .errors import RuleError

NOTHING = Parameter.empty
BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


@dataclass
class Scope:
    arguments: dict[str, Any]
    input_names: list[str]
    context: object
    namespace: dict[str, Any]
    own_variables: set[str]


def call_entry(function: Callable[..., object], name: str, scope: Scope) -> object:
    signature = _signature(function)
    parameters = [
        p for p in signature.parameters.values() if p.kind in (*BY_POSITION, Parameter.KEYWORD_ONLY)
    ]
    kinds = {p.kind for p in signature.parameters.values()}
    whole = [scope.arguments, scope.context]
    if not parameters and kinds == {Parameter.VAR_POSITIONAL}:
        return function(*whole)

    values = {p.name: _fill(p, scope) for p in parameters}
    is_whole = _takes_whole_input(name, parameters, scope)
    if is_whole:
        values.update(zip(list(values), whole, strict=False))
    if unfilled := [key for key, value in values.items() if value is NOTHING]:
        inputs = ", ".join(scope.input_names) or "none"
        message = f"Nothing fills {', '.join(unfilled)} of {name}(): no input has that name."
        raise RuleError("unavailable", f"{message} The inputs are: {inputs}.")

    positional = [_typed(values[p.name], p, scope) for p in parameters if p.kind in BY_POSITION]
    named = {p.name: _typed(values[p.name], p, scope) for p in parameters if p.kind not in BY_POSITION}
    if Parameter.VAR_KEYWORD in kinds and not is_whole:
        taken = {_input_for(p, scope) for p in parameters} | values.keys()
        named |= {key: value for key, value in scope.arguments.items() if key not in taken}
    return function(*positional, **named)


def _signature(function: Callable[..., object]) -> inspect.Signature:
    """An annotation may name what is not defined. An exported server's Python may be too old for that."""
    if sys.version_info < (3, 14):
        return inspect.signature(function)
    import annotationlib

    return inspect.signature(function, annotation_format=annotationlib.Format.FORWARDREF)


def _takes_whole_input(function_name: str, parameters: list[Parameter], scope: Scope) -> bool:
    if not parameters or parameters[0].kind not in BY_POSITION:
        return False
    is_input = _plain_name(parameters[0]) == "input"
    if is_input and (function_name == "execute" or (function_name == "run" and len(parameters) == 1)):
        return True
    return all(_input_for(p, scope) is None for p in parameters) and _fill(parameters[0], scope) is NOTHING


def _fill(parameter: Parameter, scope: Scope) -> object:
    default = _default(parameter)
    if (name := _input_for(parameter, scope)) is not None:
        return scope.arguments.get(name, None if default is NOTHING else default)
    if _plain_name(parameter) == "context":
        return scope.context
    if _plain_name(parameter) == "input":
        return scope.arguments
    if default is NOTHING and parameter.name in scope.own_variables:
        return scope.namespace.get(parameter.name, NOTHING)
    return default


def _default(parameter: Parameter) -> object:
    """Looks through pydantic's `Field(...)`, which describes a default and is not one."""
    default = parameter.default
    if type(default).__name__ != "FieldInfo":
        return default
    return NOTHING if default.is_required() else default.get_default(call_default_factory=True)


def _plain_name(parameter: Parameter) -> str:
    return restore_dollars(parameter.name).removeprefix("$")


def _input_for(parameter: Parameter, scope: Scope) -> str | None:
    written = restore_dollars(parameter.name)
    return next(
        (name for name in (written, _plain_name(parameter), f"${written}") if name in scope.input_names), None
    )


def _typed(value: object, parameter: Parameter, scope: Scope) -> object:
    """Converts what came as JSON; the code's own defaults and variables are left as they are."""
    is_sent = value is scope.arguments or _input_for(parameter, scope) in scope.arguments
    if not is_sent or parameter.annotation is NOTHING:
        return value
    try:
        annotation = _evaluated(parameter.annotation, scope.namespace)
    except (NameError, TypeError, AttributeError, SyntaxError):
        return value
    try:
        return convert(value, annotation)
    except (ValueError, TypeError, ArithmeticError) as error:
        expected = inspect.formatannotation(annotation).replace("tool.", "")
        fault = f"{parameter.name}: expected {expected}, got {reprlib.repr(value)} ({error})"
        raise RuleError("arguments", f"Invalid arguments:\n- {fault}") from None


def _evaluated(annotation: object, namespace: dict[str, Any]) -> object:
    """Resolves names in quotes, at any depth, and postponed annotations."""
    holder = type("Holder", (), {"__annotations__": {"value": annotation}})
    return typing.get_type_hints(holder, namespace, {})["value"]
