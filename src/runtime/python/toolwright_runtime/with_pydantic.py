"""Has pydantic itself convert the arguments of code that has imported it."""

import json
import sys
import typing
import warnings
from inspect import Parameter
from typing import Any

from .errors import RuleError
from .faults import MISSING, Fault, Invalid


class Unsupported(Exception):
    """The code has no pydantic, or that has no schema for the annotation."""


def is_model(kind: type) -> bool:
    return hasattr(kind, "__pydantic_validator__") or has_version_1(kind)


def convert_model(value: Any, model: Any, strict: bool | None = None) -> Any:
    """Raises `Invalid`."""
    if not has_version_1(model):
        return convert(value, model, strict=strict)
    try:
        return model.parse_obj(value)
    except ValueError as error:
        errors = typing.cast(Any, error).errors()
        raise Invalid(*(Fault(each["msg"], path=each["loc"]) for each in errors)) from None


def has_version_1(annotation: Any) -> bool:
    """The models of pydantic 1, and of `pydantic.v1`, cannot stand in an adapter."""
    is_old = (
        isinstance(annotation, type)
        and hasattr(annotation, "__config__")
        and hasattr(annotation, "parse_obj")
    )
    return is_old or any(map(has_version_1, typing.get_args(annotation)))


def field_of(annotation: Any, default: Any) -> Any:
    """What `Field(...)` says of a parameter, as its default or inside `Annotated`. None if it has none."""
    parts = (default, *getattr(annotation, "__metadata__", ()))
    if not (info := next(filter(_is_field, parts), None)):
        return None
    if not hasattr(info, "from_annotation"):
        raise RuleError("unavailable", "Field(...) on a parameter needs version 2 of pydantic.")
    with warnings.catch_warnings(action="ignore"):
        if default is Parameter.empty:
            return type(info).from_annotation(annotation)
        return type(info).from_annotated_attribute(annotation, default)


def names_of(field: Any) -> list[str]:
    """The aliases under which a field's value may come."""
    alias = getattr(field, "validation_alias", None)
    return [name for name in getattr(alias, "choices", [alias]) if isinstance(name, str)]


def convert(value: Any, annotation: Any, default: Any = None, strict: bool | None = None) -> Any:
    """Raises `Invalid` or `Unsupported`. A `default` that is a `Field(...)` adds its constraints."""
    adapter = _adapter_for(typing.Annotated[annotation, default] if _is_field(default) else annotation)
    failure = sys.modules["pydantic"].ValidationError
    # The frameworks validate Python objects, and a union picks differently from JSON text.
    text = json.dumps(value)
    try:
        return adapter.validate_python(json.loads(text), strict=strict)
    except failure as error:
        errors = error.errors()
    # Only from text does a strict model take a date, a tuple or an enum's value.
    if any(each["type"].endswith("_type") or each["type"] == "is_instance_of" for each in errors):
        try:
            return adapter.validate_json(text, strict=strict)
        except failure as error:
            if _kinds(error.errors()) != _kinds(errors):
                errors = error.errors()
    raise Invalid(
        *(
            Fault(each["msg"], MISSING if each["type"] == "missing" else each["input"], each["loc"])
            for each in errors
        )
    )


def _kinds(errors: list[Any]) -> list[str]:
    return [each["type"] for each in errors]


def _adapter_for(annotation: Any) -> Any:
    pydantic = sys.modules.get("pydantic")
    if not pydantic or not hasattr(pydantic, "TypeAdapter") or has_version_1(annotation):
        raise Unsupported
    try:
        # It warns that an alias or a default means nothing here. Those were applied before.
        with warnings.catch_warnings(action="ignore"):
            adapter = pydantic.TypeAdapter(annotation)
            if not getattr(adapter, "pydantic_complete", True):
                adapter.rebuild(_types_namespace=getattr(sys.modules.get("tool"), "__dict__", {}))
    except (pydantic.PydanticUserError, pydantic.PydanticUndefinedAnnotation) as error:
        if isinstance(annotation, type) and is_model(annotation):
            raise
        raise Unsupported from error
    return adapter


def _is_field(value: Any) -> bool:
    return any(kind.__name__ == "FieldInfo" for kind in type(value).__mro__)
