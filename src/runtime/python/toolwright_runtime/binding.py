"""Chooses what an entry function is called with."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .arguments import Arguments
from .errors import RuleError
from .faults import Fault, Invalid, refusal
from .hints import signature_of
from .parameters import NOTHING, Parameter


@dataclass
class Scope:
    arguments: Arguments
    context: object
    namespace: dict[str, Any]
    own_variables: set[str]


def call_entry(function: Callable[..., object], name: str, scope: Scope) -> object:
    arguments = scope.arguments
    declared = signature_of(function).parameters.values()
    by_kind = {p.kind: p for p in declared}
    every = {p.name: Parameter(p, scope.namespace, arguments.input_names) for p in declared}
    parameters = [every[p.name] for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    taken = {input_name for p in parameters for input_name in p.inputs}

    is_whole = _takes_whole_input(name, parameters, scope)
    # Annotations can stand in for the schema only if they cover all of its inputs.
    if is_whole or not taken >= {*arguments.input_names} - {*arguments.metadata_names}:
        arguments.check_by_schema()
    if by_kind.keys() == {inspect.Parameter.VAR_POSITIONAL}:
        return function(arguments.values, scope.context)

    filler = _Filler(scope, converts=not _validates_itself(function))
    values: dict[str, object] = {}
    if is_whole:
        values[parameters[0].name] = filler.converted(parameters[0], arguments.values)
        values |= {p.name: scope.context for p in parameters[1:2]}
    values |= {p.name: filler.fill(p) for p in parameters if p.name not in values}
    left_over = {}
    if (rest := by_kind.get(inspect.Parameter.VAR_KEYWORD)) and not is_whole:
        keys = [key for key in filler.sent if key not in taken and key not in values]
        left_over = {key: filler.left_over(every[rest.name], key) for key in keys}

    if unfilled := [key for key, value in values.items() if value is NOTHING]:
        inputs = ", ".join(arguments.input_names) or "none"
        message = f"Nothing fills {', '.join(unfilled)} of {name}(): no input has that name."
        raise RuleError("unavailable", f"{message} The inputs are: {inputs}.")
    if filler.faults:
        raise refusal(filler.faults, hidden=arguments.metadata_names)
    if filler.is_only_check:
        inputs_got = {p.sent_as(filler.sent) or p.inputs[0]: values[p.name] for p in parameters if p.inputs}
        arguments.report(inputs_got | left_over)

    positional = [values[p.name] for p in parameters if p.is_positional]
    named = {p.name: values[p.name] for p in parameters if not p.is_positional}
    return function(*positional, **named, **left_over)


def _validates_itself(function: Callable[..., object]) -> bool:
    """Under pydantic's `@validate_call`, each validator would otherwise run twice."""
    return hasattr(function, "raw_function")


def _takes_whole_input(function_name: str, parameters: list[Parameter], scope: Scope) -> bool:
    if not parameters or not parameters[0].is_positional:
        return False
    first = parameters[0]
    if first.plain_name == "input" and (
        function_name == "execute" or (function_name == "run" and len(parameters) == 1)
    ):
        return True
    if first.plain_name in ("input", "context") or any(p.inputs for p in parameters):
        return False
    return _own_value(first, scope) is NOTHING


def _own_value(parameter: Parameter, scope: Scope) -> object:
    default = parameter.default()
    if default is NOTHING and parameter.name in scope.own_variables:
        return scope.namespace.get(parameter.name, NOTHING)
    return default


class _Filler:
    """Converts what came as JSON, and gathers the faults. The code's own values stay as they are."""

    def __init__(self, scope: Scope, converts: bool) -> None:
        unchecked = scope.arguments.unchecked()
        self.is_only_check = unchecked is not None
        """The annotations, and not the schema, decide what is valid."""
        self.sent = scope.arguments.values if unchecked is None else unchecked
        self.faults: list[Fault] = []
        self._scope = scope
        self._converts = converts

    def fill(self, parameter: Parameter) -> object:
        if parameter.inputs:
            return self._input(parameter)
        if parameter.plain_name == "context":
            return self._scope.context
        if parameter.plain_name == "input":
            return self.converted(parameter, self.sent)
        return _own_value(parameter, self._scope)

    def left_over(self, parameter: Parameter, name: str) -> object:
        return self.converted(parameter, self.sent[name], name)

    def converted(self, parameter: Parameter, value: object, *path: str) -> object:
        if not self._converts:
            return value
        try:
            return parameter.convert(value, is_lenient=not self.is_only_check)
        except Invalid as error:
            # The schema may allow a null, and fills in defaults, which pydantic does not check.
            if self.is_only_check or not (value is None or parameter.is_default(value)):
                self.faults += error.under(*path)
            return value

    def _input(self, parameter: Parameter) -> object:
        if (name := parameter.sent_as(self.sent)) is not None:
            return self.converted(parameter, self.sent[name], name)
        if (default := parameter.default()) is not NOTHING:
            return default
        if self.is_only_check and parameter.inputs[-1] not in self._scope.arguments.metadata_names:
            self.faults.append(Fault("Field required", path=(parameter.inputs[0],)))
        return None
