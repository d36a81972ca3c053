"""Turns what a tool gave into JSON text."""

import base64
import dataclasses
import datetime
import decimal
import enum
import inspect
import io
import json
import math
import pathlib
import uuid
from collections import abc
from typing import Any, TypedDict

from .errors import RuleError

MAX_SAFE_INTEGER = 2**53 - 1


class ResultLimits(TypedDict):
    bytes: int
    depth: int


def to_json_text(value: object, name: str, limits: ResultLimits, warnings: list[str]) -> str:
    """`name` starts each path in messages. Raises a `RuleError` of kind "output"."""
    return json.dumps(_Converter(name, limits, warnings).convert(value), separators=(",", ":"))


class _Converter:
    def __init__(self, name: str, limits: ResultLimits, warnings: list[str]) -> None:
        self._name = name
        self._limits = limits
        self._warnings = warnings
        self._warned: set[str] = set()
        self._path: list[str | int] = []
        self._ancestors: set[int] = set()
        # Never more than the real size. It stops a value that repeats one part a billion times.
        self._size = 0

    def convert(self, value: Any) -> object:
        kind = type(value)
        self._size += len(value) + 2 if kind is str else 1
        if self._size > self._limits["bytes"]:
            megabytes = self._limits["bytes"] >> 20
            raise RuleError("output", f"The {self._name} is larger than the limit of {megabytes} MB.")
        if kind is str or kind is bool or value is None:
            return value
        if kind is int:
            if abs(value) <= MAX_SAFE_INTEGER:
                return value
            # `str` refuses an integer of over 4,300 digits.
            return self._change(str(decimal.Decimal(value)), "is too large for JSON readers, and became text")
        if kind is float:
            return value if math.isfinite(value) else self._change(None, f"is {value}, and became null")

        if id(value) in self._ancestors:
            raise self._refusal("a circular reference")
        self._ancestors.add(id(value))
        converted = (
            self._container(value) if kind is dict or kind is list else self.convert(self._simpler(value))
        )
        self._ancestors.remove(id(value))
        return converted

    def _container(self, value: dict[Any, Any] | list[Any]) -> object:
        if len(self._path) >= self._limits["depth"]:
            depth = self._limits["depth"]
            raise RuleError("output", f"The {self._name} is nested deeper than the limit of {depth} levels.")
        self._path.append(0)
        converted = self._items(value) if isinstance(value, list) else self._properties(value)
        self._path.pop()
        return converted

    def _items(self, items: list[Any]) -> list[object]:
        converted = []
        for index, item in enumerate(items):
            self._path[-1] = index
            converted.append(self.convert(item))
        return converted

    def _properties(self, properties: dict[Any, Any]) -> dict[str, object]:
        converted: dict[str, object] = {}
        for key, item in properties.items():
            text = key if type(key) is str else self._key_text(key)
            self._path[-1] = text
            if text in converted:
                raise self._refusal("a key that appears twice once keys are text")
            converted[text] = self.convert(item)
        return converted

    def _key_text(self, key: object) -> str:
        converted = str(key) if type(key) is int else self.convert(key)
        return converted if isinstance(converted, str) else json.dumps(converted)

    def _simpler(self, value: Any) -> object:
        """One step from a value towards the types of JSON."""
        if isinstance(value, enum.Enum):
            return value.value
        if type(value).__module__.partition(".")[0] in ("numpy", "pandas"):
            if _has_labels(value) and not hasattr(value, "columns"):
                self._change(None, "is a pandas Series, and lost its labels. Its to_dict() keeps them")
            return _from_scientific(value)
        for plain in (str, int, float):
            if isinstance(value, plain):
                return plain(value)
        if isinstance(value, datetime.date | datetime.time):
            return value.isoformat()
        if isinstance(value, datetime.timedelta):
            return _iso_duration(value)
        if isinstance(value, decimal.Decimal | uuid.UUID | pathlib.PurePath):
            return str(value)
        if type(value).__module__ == "ipaddress":
            return str(value)
        if isinstance(value, bytes | bytearray | memoryview):
            return base64.b64encode(value).decode()
        if isinstance(value, abc.Mapping):
            return {key: value[key] for key in value}
        if isinstance(value, set | frozenset):
            return _in_stable_order(value)
        if isinstance(value, abc.Sequence | abc.MappingView) and isinstance(value, abc.Iterable):
            return list(value)
        return self._attributes(value)

    def _attributes(self, value: Any) -> object:
        is_code = inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value)
        if is_code or isinstance(value, abc.Iterator | abc.Awaitable | io.IOBase):
            hint = " (is an await missing?)" if isinstance(value, abc.Awaitable) else ""
            raise self._refusal(f"a value of type {type(value).__name__}{hint}")
        if hasattr(value, "model_dump"):
            return value.model_dump()
        if dataclasses.is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        if isinstance(value, BaseException):
            return {"name": type(value).__name__, "message": str(value)}
        slots = [name for owner in type(value).__mro__ for name in getattr(owner, "__slots__", ())]
        public = [name for name in (*slots, *getattr(value, "__dict__", ())) if not name.startswith("_")]
        # Such as a fraction, or pydantic's URLs and secrets, which would otherwise be an empty object.
        if not public and any("__str__" in vars(owner) for owner in type(value).__mro__[:-1]):
            return str(value)
        if not public and not hasattr(value, "__dict__"):
            raise self._refusal(f"a value of type {type(value).__name__}")
        return {name: getattr(value, name) for name in public if hasattr(value, name)}

    def _change(self, replacement: object, what: str) -> object:
        """Warns once for each kind of change, at the first place where it is made."""
        if what not in self._warned:
            self._warned.add(what)
            self._warnings.append(f"{self._place()} {what}.")
        return replacement

    def _refusal(self, what: str) -> RuleError:
        return RuleError("output", f"{self._place()} is {what}, which JSON cannot hold.")

    def _place(self) -> str:
        steps = (f".{step}" if str(step).isidentifier() else f"[{json.dumps(step)}]" for step in self._path)
        return self._name + "".join(steps)


def _from_scientific(value: Any) -> object:
    """NumPy and pandas are known by their methods, so that neither has to be imported."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "columns"):
        # After a `groupby`, the index has what tells the rows apart.
        keeps_index = _has_labels(value) and not any(name in value.columns for name in value.index.names)
        return (value.reset_index() if keeps_index else value).to_dict("records")
    if hasattr(value, "isoformat"):
        return value.isoformat()
    is_time = getattr(getattr(value, "dtype", None), "kind", None) == "M" and not hasattr(value, "index")
    return (value.astype(str) if is_time else value).tolist() if hasattr(value, "tolist") else str(value)


def _has_labels(value: Any) -> bool:
    """Whether a pandas value's index is more than the numbers of its rows."""
    index: Any = getattr(value, "index", None)
    if not hasattr(index, "names") or len(index) == 0:
        return False
    return any(name is not None for name in index.names) or index.dtype.kind != "i"


def _in_stable_order(items: abc.Set[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return list(items)


def _iso_duration(duration: datetime.timedelta) -> str:
    sign, duration = ("-", -duration) if duration < datetime.timedelta(0) else ("", duration)
    seconds = f"{duration.seconds}.{duration.microseconds:06}".rstrip("0").rstrip(".")
    return f"{sign}P{duration.days}DT{seconds}S"
