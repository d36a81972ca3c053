"""Gives a JSON value the type that its parameter is annotated with."""

import dataclasses
import datetime
import decimal
import enum
import json
import types
import typing
import uuid
from collections import abc
from typing import Any

SEQUENCES = (list, abc.Sequence, abc.Iterable, abc.Collection)


def convert(value: Any, annotation: Any) -> Any:
    """Raises ValueError, TypeError or ArithmeticError if the value cannot be of that type."""
    if value is None:
        return None
    if type(annotation).__name__ == "TypeAliasType":
        return convert(value, annotation.__value__)
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return convert(value, parts[0])
    if origin in (typing.Union, types.UnionType):
        return _convert_union(value, [part for part in parts if part is not type(None)])
    if origin in SEQUENCES and parts and isinstance(value, list):
        return [convert(item, parts[0]) for item in value]
    if origin in (dict, abc.Mapping) and parts and isinstance(value, dict):
        return {key: convert(item, parts[1]) for key, item in value.items()}
    return _convert_class(value, annotation) if isinstance(annotation, type) else value


def _convert_union(value: Any, options: list[Any]) -> Any:
    if type(value) in options or (type(value) is int and float in options):
        return value
    failure: Exception | None = None
    for option in options:
        try:
            converted = convert(value, option)
        except (ValueError, TypeError, ArithmeticError) as error:
            failure = error
            continue
        if converted is not value:
            return converted
    if failure:
        raise failure
    return value


def _convert_class(value: Any, wanted: type) -> Any:
    if issubclass(wanted, enum.Enum):
        is_value = any(member.value == value for member in wanted)
        is_name = isinstance(value, str) and value in wanted.__members__ and not is_value
        return wanted[value] if is_name else wanted(value)
    if issubclass(wanted, datetime.date | datetime.time):
        return wanted.fromisoformat(value)
    if issubclass(wanted, decimal.Decimal | uuid.UUID):
        return wanted(str(value))
    if hasattr(wanted, "model_validate_json"):
        # From text, since only then does a strict model take a date or an enum's value.
        return wanted.model_validate_json(json.dumps(value))
    if dataclasses.is_dataclass(wanted):
        if not isinstance(value, dict):
            raise TypeError("an object is needed")
        hints = typing.get_type_hints(wanted)
        names = [field.name for field in dataclasses.fields(wanted) if field.init and field.name in value]
        return wanted(**{name: convert(value[name], hints.get(name)) for name in names})
    return value
