"""Gives a JSON value the type of its annotation as pydantic would, for code that does not use pydantic."""

import collections
import enum
import inspect
import types
import typing
from collections import abc
from collections.abc import Callable, Iterable
from typing import Any

from . import with_pydantic
from .faults import Fault, Invalid
from .hints import Field, fields_of, is_record, unwrapped
from .scalars import none_of, read_as_python_does, reader_for

COLLECTIONS: dict[object, type] = {
    **dict.fromkeys((list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection), list),
    **dict.fromkeys((set, abc.MutableSet), set),
    **dict.fromkeys((frozenset, abc.Set), frozenset),
    collections.deque: collections.deque,
    tuple: tuple,
}
MAPPINGS = (
    dict,
    abc.Mapping,
    abc.MutableMapping,
    collections.OrderedDict,
    collections.defaultdict,
    collections.Counter,
)


Method = Callable[["_Converter", Any], Any]


class Fit(enum.IntEnum):
    LAX = 0
    STRICT = 1
    EXACT = 2


def convert(value: Any, annotation: Any, is_lenient: bool = False) -> Any:
    """Raises `Invalid`. A type that JSON cannot stand for leaves the value as it is."""
    return _Converter({}, is_lenient).convert(value, annotation)


class _Converter:
    """Notes how well the value fits, by which a union picks an option as pydantic's smart mode does."""

    def __init__(self, methods: dict[int, tuple[Any, Method]], is_lenient: bool) -> None:
        self.fit = Fit.EXACT
        self.fields_set: int | None = None
        self._is_lenient = is_lenient
        self._methods = methods
        """By the `id` of an annotation, which is kept alive beside it. A long list repeats one."""

    def convert(self, value: Any, annotation: Any) -> Any:
        if id(annotation) not in self._methods:
            self._methods[id(annotation)] = annotation, self._method_for(unwrapped(annotation))
        return self._methods[id(annotation)][1](self, value)

    @staticmethod
    def _method_for(annotation: Any) -> Method:
        kind, parts = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if kind in (typing.Union, types.UnionType):
            return lambda self, value: self._union(value, parts)
        if kind is typing.Literal:
            return lambda self, value: self._literal(value, parts)
        if not isinstance(kind, type):
            return _Converter._anything
        if read := reader_for(kind):
            return lambda self, value: value if type(value) is kind else self._scalar(value, kind, read)
        if kind is tuple and annotation not in (tuple, typing.Tuple) and ... not in parts:  # noqa: UP006
            positions = [Field(part, True) for part in parts]
            return lambda self, value: tuple(self._positions(value, positions, "Tuple"))
        if kind in COLLECTIONS:
            return lambda self, value: self._collection(value, COLLECTIONS[kind], parts[0] if parts else Any)
        if kind in MAPPINGS:
            return lambda self, value: self._mapping(value, kind, parts)
        if with_pydantic.is_model(kind):
            return lambda _, value: with_pydantic.convert_model(value, kind)
        if is_record(kind):
            fields = fields_of(kind, parts)
            return lambda self, value: self._record(value, kind, fields)
        return _Converter._anything

    def _anything(self, value: Any) -> Any:
        self._lower(Fit.STRICT)
        return value

    def _scalar(self, value: Any, kind: type, read: Callable[[Any], Any]) -> Any:
        self._lower(Fit.STRICT if kind is float and type(value) is int else Fit.LAX)
        if self._is_lenient and (found := read_as_python_does(value, kind)) is not None:
            return found
        return read(value)

    def _lower(self, fit: Fit) -> None:
        self.fit = min(self.fit, fit)

    def _count(self, fields: int) -> None:
        self.fields_set = (self.fields_set or 0) + fields

    def _is_better(self, other: "_Converter") -> bool:
        if self.fields_set is None or other.fields_set is None or self.fields_set == other.fields_set:
            return self.fit > other.fit
        return self.fields_set > other.fields_set

    def _union(self, value: Any, options: tuple[Any, ...]) -> Any:
        if value is None and type(None) in options:
            return None
        options = tuple(option for option in options if option is not type(None))
        if len(options) == 1:
            return self.convert(value, options[0])

        best: tuple[_Converter, Any] | None = None
        faults: list[Fault] = []
        for option in options:
            trial = _Converter(self._methods, self._is_lenient)
            try:
                converted = trial.convert(value, option)
            except Invalid as error:
                faults += error.under(_label(option))
                continue
            if trial.fit is Fit.EXACT and trial.fields_set is None:
                return converted
            if not best or trial._is_better(best[0]):
                best = trial, converted
        if not best:
            raise Invalid(*faults)
        self._lower(best[0].fit)
        if best[0].fields_set is not None:
            self._count(best[0].fields_set)
        return best[1]

    def _literal(self, value: Any, options: tuple[Any, ...]) -> Any:
        equal = [option for option in options if option == value]
        if not equal:
            raise none_of(options, value)
        return next((option for option in equal if type(option) is type(value)), equal[0])

    def _all(self, items: Iterable[tuple[tuple[str | int, ...], Any, Any]], *more: Fault) -> list[Any]:
        """Converts each value by its annotation, and goes on past a fault to find the others."""
        converted, faults = [], []
        for path, value, annotation in items:
            try:
                converted.append(self.convert(value, annotation))
            except Invalid as error:
                faults += error.under(*path)
        if faults or more:
            raise Invalid(*faults, *more)
        return converted

    def _collection(self, value: Any, kind: type, annotation: Any) -> Any:
        _expect(value, list, f"a valid {kind.__name__}")
        if kind is not list:
            self._lower(Fit.LAX)
        if annotation is not Any:
            value = self._all(((index,), item, annotation) for index, item in enumerate(value))
        try:
            return kind(value)
        except TypeError:
            raise Invalid(Fault("Set items should be hashable", value)) from None

    def _positions(self, value: Any, fields: list[Field], name: str) -> list[Any]:
        _expect(value, list, "a valid tuple")
        self._lower(Fit.LAX)
        if len(value) > len(fields):
            most = f"{len(fields)} item{'' if len(fields) == 1 else 's'}"
            raise Invalid(
                Fault(f"{name} should have at most {most} after validation, not {len(value)}", value)
            )
        missing = [index for index in range(len(value), len(fields)) if fields[index].is_required]
        items = (((index,), item, fields[index].annotation) for index, item in enumerate(value))
        return self._all(items, *(Fault("Field required", path=(index,)) for index in missing))

    def _mapping(self, value: Any, kind: type, parts: tuple[Any, ...]) -> Any:
        _expect(value, dict, "a valid dictionary")
        of_keys = parts[0] if parts else Any
        of_values = int if kind is collections.Counter else parts[1] if len(parts) > 1 else Any
        if kind is dict and of_keys in (str, Any) and of_values is Any:
            return self._anything(value) if value else value
        keys_and_values = self._all(
            part
            for key, item in value.items()
            for part in (((key, "[key]"), key, of_keys), ((key,), item, of_values))
        )
        entries = dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))
        if kind is dict or inspect.isabstract(kind):
            return entries
        self._lower(Fit.LAX)
        if kind is not collections.defaultdict:
            return kind(entries)
        factory = typing.get_origin(unwrapped(of_values)) or unwrapped(of_values)
        return kind(factory if isinstance(factory, type) and factory is not Any else None, entries)

    def _record(self, value: Any, kind: type, fields: dict[str, Field]) -> Any:
        if issubclass(kind, tuple) and isinstance(value, list):
            return kind(*self._positions(value, list(fields.values()), "NamedTuple"))
        _expect(value, dict, "a valid dictionary")
        if not issubclass(kind, dict):
            self._lower(Fit.STRICT)

        given = [
            name for name, field in fields.items() if name in value and not _is_left_out(value[name], field)
        ]
        missing = [name for name, field in fields.items() if field.is_required and name not in value]
        extra = [name for name in value if name not in fields] if issubclass(kind, tuple) else []
        converted = self._all(
            (((name,), value[name], fields[name].annotation) for name in given),
            *(Fault("Field required", path=(name,)) for name in missing),
            *(Fault("Extra inputs are not permitted", value[name], (name,)) for name in extra),
        )
        if not issubclass(kind, tuple):
            self._count(len(given))
        try:
            return kind(**dict(zip(given, converted, strict=True)))
        except ValueError as error:
            raise Invalid(Fault(f"Value error, {error}", value)) from None
        except AssertionError as error:
            raise Invalid(Fault(f"Assertion failed, {error}", value)) from None


def _is_left_out(value: Any, field: Field) -> bool:
    """A null for an optional field that is not nullable."""
    if value is not None or field.is_required:
        return False
    try:
        convert(None, field.annotation)
    except Invalid:
        return True
    return False


def _expect(value: Any, kind: type, description: str) -> None:
    if not isinstance(value, kind):
        raise Invalid(Fault(f"Input should be {description}", value))


def _label(option: Any) -> str:
    return (
        option.__name__ if isinstance(option, type) else inspect.formatannotation(option).replace("tool.", "")
    )
