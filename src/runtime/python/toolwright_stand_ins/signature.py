"""Has pydantic make a schema of a function's parameters, and check a call's arguments against them."""

import contextlib
import inspect
import typing
from collections.abc import Callable
from functools import cached_property, partial
from inspect import Parameter
from typing import Any

from toolwright_runtime import annotations, with_pydantic
from toolwright_runtime.faults import Fault, Invalid
from toolwright_runtime.hints import evaluated, signature_of

try:
    import pydantic
    import pydantic.json_schema
except ModuleNotFoundError:
    # Offline, code that does not import it has its arguments converted as any tool's are.
    pydantic = None

__all__ = ["Signature", "mentions", "pydantic", "schema_of", "supplying"]

VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)

Supply = Callable[[Parameter], Callable[[], object] | None]
"""For a parameter that the framework fills and a model never sees, gives what makes its value."""


class Signature:
    def __init__(
        self,
        function: Callable[..., Any],
        supply: Supply = lambda _: None,
        *,
        descriptions: dict[str, str] | None = None,
        refuses_extra: bool = False,
        is_strict: bool = False,
        has_variadic_inputs: bool = False,
    ) -> None:
        """With `has_variadic_inputs`, `*args` is an input for a list, and `**kwargs` for a dict."""
        self.function = function
        self._supply = supply
        self._descriptions = descriptions or {}
        self._refuses_extra = refuses_extra
        self._is_strict = is_strict
        self._has_variadic_inputs = has_variadic_inputs

    @cached_property
    def declared(self) -> inspect.Signature:
        """Read late, since an annotation may name a class that comes further down."""
        declared = signature_of(self.function)
        inner = inspect.unwrap(self.function.func if isinstance(self.function, partial) else self.function)
        namespace = dict(getattr(inner, "__globals__", {}))
        with contextlib.suppress(TypeError, ValueError):
            namespace |= inspect.getclosurevars(inner).nonlocals

        def resolved(annotation: Any) -> Any:
            return Any if annotation is declared.empty else evaluated(annotation, namespace)

        parameters = [
            each.replace(annotation=resolved(each.annotation)) for each in declared.parameters.values()
        ]
        return declared.replace(parameters=parameters, return_annotation=resolved(declared.return_annotation))

    @cached_property
    def supplied(self) -> dict[str, Callable[[], object]]:
        return {name: make for name, each in self.declared.parameters.items() if (make := self._supply(each))}

    @cached_property
    def inputs(self) -> list[Parameter]:
        named = (each for each in self.declared.parameters.values() if each.name not in self.supplied)
        if self._has_variadic_inputs:
            return [_as_input(each) if each.kind in VARIADIC else each for each in named]
        return [each for each in named if each.kind not in VARIADIC]

    def variadic(self, kind: object) -> str | None:
        """The name of the input that stands for `*args` or for `**kwargs`."""
        names = (name for name, each in self.declared.parameters.items() if each.kind is kind)
        return next(names, None) if self._has_variadic_inputs else None

    @cached_property
    def _model(self) -> Any:
        """Its fields are numbered, since a parameter may have the name of one of pydantic's methods."""
        fields = {
            f"field_{index}": (each.annotation, ... if each.default is each.empty else each.default)
            for index, each in enumerate(self.inputs)
        }
        names = dict(zip(fields, (each.name for each in self.inputs), strict=True))
        config = pydantic.ConfigDict(
            alias_generator=lambda field: names.get(field, field),
            arbitrary_types_allowed=True,
            extra="forbid" if self._refuses_extra else "ignore",
        )
        return pydantic.create_model("Arguments", __config__=config, **fields)

    def schema(self) -> dict[str, Any] | None:
        if not pydantic:
            return None
        schema = schema_of(self._model)
        for each, field in zip(self.inputs, self._model.model_fields.values(), strict=True):
            notes = [note for note in getattr(each.annotation, "__metadata__", ()) if isinstance(note, str)]
            if description := self._descriptions.get(each.name) or next(iter(notes), None):
                schema["properties"].get(field.alias, {}).setdefault("description", description)
        return schema

    def check(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Gives the values by parameter. Raises `Invalid`."""
        if not pydantic:
            return self._check_without_pydantic(arguments)
        values = vars(with_pydantic.convert_model(arguments, self._model, self._is_strict or None))
        return {each.name: values[f"field_{index}"] for index, each in enumerate(self.inputs)}

    def _check_without_pydantic(self, arguments: dict[str, Any]) -> dict[str, Any]:
        values, faults = {}, []
        for each in self.inputs:
            if each.name in arguments:
                try:
                    values[each.name] = annotations.convert(arguments[each.name], each.annotation)
                except Invalid as error:
                    faults += error.under(each.name)
            elif each.default is each.empty:
                faults.append(Fault("Field required", path=(each.name,)))
        for name in arguments.keys() - {each.name for each in self.inputs} if self._refuses_extra else ():
            faults.append(Fault("Extra inputs are not permitted", arguments[name], (name,)))
        if faults:
            raise Invalid(*faults)
        return values

    def call(self, values: dict[str, Any]) -> Any:
        named = {name: make() for name, make in self.supplied.items() if name not in values} | values
        args: Any = named.pop(self.variadic(Parameter.VAR_POSITIONAL) or "", ())
        kwargs: Any = named.pop(self.variadic(Parameter.VAR_KEYWORD) or "", {})
        last_by_place = Parameter.POSITIONAL_OR_KEYWORD if args else Parameter.POSITIONAL_ONLY
        parameters = self.declared.parameters.values()
        by_place = [named.pop(each.name, each.default) for each in parameters if each.kind <= last_by_place]
        return self.function(*by_place, *args, **named, **kwargs)


def _as_input(variadic: Parameter) -> Parameter:
    kind: Any = list if variadic.kind is variadic.VAR_POSITIONAL else dict
    annotation = kind[variadic.annotation] if kind is list else kind[str, variadic.annotation]
    default = pydantic.Field(default_factory=kind) if pydantic else kind()
    return variadic.replace(kind=variadic.KEYWORD_ONLY, annotation=annotation, default=default)


def schema_of(annotation: Any, mode: str = "validation", by_alias: bool = True) -> dict[str, Any]:
    """Without the titles that pydantic makes of names, which tell a model nothing."""

    class Untitled(pydantic.json_schema.GenerateJsonSchema):  # type: ignore[misc]
        def field_title_should_be_set(self, _schema: object) -> bool:
            return False

    schema: dict[str, Any] = (
        annotation.schema()
        if with_pydantic.has_version_1(annotation)
        else pydantic.TypeAdapter(annotation).json_schema(
            mode=mode, by_alias=by_alias, schema_generator=Untitled
        )
    )
    for each in (schema, *schema.get("$defs", {}).values()):
        each.pop("title", None)
    return schema


def mentions(annotation: Any, *kinds: type) -> bool:
    """Whether it is one of these classes, also if it is optional, or is marked with one in `Annotated`."""
    origin = typing.get_origin(annotation) or annotation
    if isinstance(annotation, kinds) or (isinstance(origin, type) and issubclass(origin, kinds)):
        return True
    return any(mentions(part, *kinds) for part in typing.get_args(annotation))


def supplying(*kinds: type) -> Supply:
    """Fills a parameter of one of these classes with an instance."""
    return lambda parameter: next((kind for kind in kinds if mentions(parameter.annotation, kind)), None)
