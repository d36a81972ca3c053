"""Runs as a tool. Gives each annotation and value on which the runtime's converter differs from pydantic."""

import collections
import dataclasses
import enum
import ipaddress
import itertools
import re
import typing
from collections import abc
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Generic, Literal, NamedTuple, NewType, NotRequired, TypeVar
from uuid import UUID

from pydantic import TypeAdapter, ValidationError
from toolwright_runtime.annotations import convert
from toolwright_runtime.faults import Invalid
from typing_extensions import TypeAliasType, TypedDict

T = TypeVar("T")


class Size(enum.Enum):
    S = "s"
    L = "l"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Point(NamedTuple):
    x: float
    y: float = 0


class Row(TypedDict):
    name: str
    kg: NotRequired[float]


class Address(TypedDict):
    name: str
    street: str


@dataclasses.dataclass
class Pickup:
    name: str


@dataclasses.dataclass
class Delivery:
    name: str
    street: str
    tags: set[str] = dataclasses.field(default_factory=set)


@dataclasses.dataclass
class Tree:
    x: float
    children: "list[Tree]" = dataclasses.field(default_factory=list)

    def __post_init__(self) -> None:
        if self.x < 0:
            raise ValueError("x is negative")


@dataclasses.dataclass
class Box(Generic[T]):
    x: T


SCALARS = [
    *(int, float, bool, str, bytes, Decimal, UUID, Path, date, datetime, time, timedelta),
    *(Size, Level, Literal["s", 1], Any),
]
CONTAINERS = [
    *(list, list[int], list[float], set[str], frozenset[float], tuple, tuple[float, ...], tuple[int, str]),
    *(dict, dict[int, int], dict[str, float], Point, Row, Address, Pickup, Delivery, Tree),
]
OTHERS = [
    *(None, PurePosixPath, ipaddress.IPv4Address, re.Pattern, complex, tuple[()], Box[float]),
    *(abc.Sequence[float], abc.Set[int], abc.Mapping[date, Decimal], collections.deque[float]),
    *(collections.Counter[str], collections.OrderedDict[int, float], collections.defaultdict[str, list[int]]),
    *(Annotated[float, "kg"], NewType("Weight", float), TypeAliasType("Weights", list[float])),
    *(float | None, list[Pickup | Delivery], dict[Size, set[tuple[int, int]]], list[Point | None]),
]

TEXTS = """s S é 1 4 4.0 4.5 1_000 0x1 ٤ yes Off 1.10 a/b 1.2.3.4 ( 86400 1700000000 2030-01-02 2030-02-30
2030-W01-1 2030-01-02T00:00:00 2030-01-02t03:04:05z 2030-01-02T03:04:05.1234567+01:00 2030-01-02T03 03:04 3:04
24:00:00 03:04:05.1Z 100:00:00 -01:00:00 2d P1Y2M3W4DT5H6M7.5S -PT1M P1.5D PT pt1m
9b2c1f0e-4d3a-4c5b-8a7f-1e2d3c4b5a69 7300000000000000123"""
SCALAR_VALUES = [
    *(None, True, 0, 1, 2, -1, 2.5, 86400, 2 * 10**12, "", " 4 ", "1 day, 01:02:03", "2030-01-02 03:04"),
    *TEXTS.split(),
]
CONTAINER_VALUES = [
    *(
        [],
        [1],
        [1, 2],
        [1.5],
        ["1"],
        [1, "a"],
        ["a", "a"],
        [1, 2, 3],
        [[1, 2], None],
        [{"name": "A", "street": "B"}],
    ),
    *(
        {},
        {"3": 12},
        {"a": "b"},
        {"a": [1]},
        {"s": [[1, 2]]},
        {"2030-01-02": 0.1},
        {"x": 1},
        {"x": -1},
        {"x": 1, "y": 2},
    ),
    *(
        {"x": 1, "children": [{"x": 2}, {"x": "a"}]},
        {"x": 1, "children": [{"x": 2}]},
        {"name": "A"},
        {"name": "A", "kg": 2},
    ),
    *({"name": "A", "street": "B"}, {"name": "A", "street": "B", "tags": ["c"]}, {"name": 1}),
]


def shown(value: object) -> str:
    """With its types, at every depth. Pydantic has a class of its own for time zones."""
    if isinstance(value, datetime | time) and (offset := value.utcoffset()) is not None:
        return repr(value.replace(tzinfo=timezone(offset)))
    return repr(value)


def by_pydantic(adapter: TypeAdapter[Any], value: object) -> object:
    try:
        return shown(adapter.validate_python(value))
    except ValidationError as error:
        return [(fault["loc"], fault["msg"]) for fault in error.errors()]


def by_runtime(annotation: object, value: object) -> object:
    try:
        return shown(convert(value, annotation))
    except Invalid as error:
        return [(fault.path, fault.message) for fault in error.faults]


def agree(theirs: Any, ours: Any, annotation: object) -> bool:
    """Of two refusals the places must agree, unless they hold the labels of a union's options."""
    if isinstance(theirs, str) or isinstance(ours, str):
        return bool(theirs == ours)
    is_labelled = "|" in str(annotation) or "Union" in str(annotation)
    return is_labelled or [path for path, _ in theirs] == [path for path, _ in ours]


def unions_of(kinds: list[Any]) -> list[Any]:
    return [typing.Union[pair] for pair in itertools.permutations(kinds, 2)]  # noqa: UP007


def main() -> dict[str, object]:
    cases: list[tuple[list[Any], list[Any]]] = [
        ([*SCALARS, *CONTAINERS, *OTHERS], [*SCALAR_VALUES, *CONTAINER_VALUES]),
        (unions_of(SCALARS), SCALAR_VALUES),
        (unions_of(CONTAINERS), CONTAINER_VALUES),
    ]
    differences = []
    for annotations, values in cases:
        for annotation in annotations:
            adapter = TypeAdapter(annotation)
            for value in values:
                theirs, ours = by_pydantic(adapter, value), by_runtime(annotation, value)
                if not agree(theirs, ours, annotation):
                    differences.append(f"{annotation} given {value!r}: {ours}, but pydantic gives {theirs}")
    compared = sum(len(annotations) * len(values) for annotations, values in cases)
    return {"compared": compared, "differences": differences}
