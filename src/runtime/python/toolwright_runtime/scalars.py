"""Converts a JSON value to a type that holds no other values, with pydantic's rules and messages."""

import contextlib
import datetime
import decimal
import enum
import pathlib
import re
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from .faults import Fault, Invalid
from .times import read_datetime, read_duration, read_time

NUMBERS = (int, float)
BOOLEANS = {
    **dict.fromkeys(("0", "f", "false", "n", "no", "off"), False),
    **dict.fromkeys(("1", "t", "true", "y", "yes", "on"), True),
}
MADE_FROM_TEXT = ("fractions", "ipaddress", "zoneinfo")
"""Modules whose classes read their own text. They go by name, so that no tool has to load them."""


def reader_for(wanted: type) -> Callable[[Any], Any] | None:
    """A function that raises `Invalid`, or None if the type is not one of these."""
    if wanted in READERS:
        return READERS[wanted]
    if issubclass(wanted, enum.Enum):
        return lambda value: _member(value, wanted)
    if issubclass(wanted, pathlib.PurePath):
        return lambda value: _read(value, (str,), wanted, "Input is not a valid path")
    if wanted is complex or wanted.__module__ in MADE_FROM_TEXT:
        message = f"Input should be a valid {wanted.__name__}"
        return lambda value: _read(value, (str, bool, *NUMBERS), wanted, message)
    return None


def read_as_python_does(value: Any, wanted: type) -> Any:
    """Spellings that a schema may ask for and pydantic lacks: a member's name, and the rest of ISO 8601."""
    if not isinstance(value, str):
        return None
    if issubclass(wanted, enum.Enum):
        is_value = any(member.value == value for member in wanted)
        return None if is_value else wanted.__members__.get(value)
    # Eight digits are a day, as in 20311225. More are a timestamp.
    if issubclass(wanted, datetime.date | datetime.time) and not re.match(r"\d{9}", value):
        with contextlib.suppress(ValueError):
            return wanted.fromisoformat(value)
    return None


def none_of(options: Iterable[object], value: object) -> Invalid:
    *others, last = map(repr, options)
    listed = f"{', '.join(others)} or {last}" if others else last
    return Invalid(Fault(f"Input should be {listed}", value))


def _read(
    value: Any, takes: tuple[type, ...], read: Callable[[Any], Any], message: str, reason: str = ""
) -> Any:
    if type(value) not in takes:
        raise Invalid(Fault(message, value))
    try:
        return read(value)
    except (ValueError, TypeError, ArithmeticError, LookupError, re.error) as error:
        raise Invalid(Fault(f"{message}, {reason or error}", value)) from None


def _none(value: Any) -> None:
    if value is not None:
        raise Invalid(Fault("Input should be None", value))


def _int(value: Any) -> Any:
    message = "Input should be a valid integer"
    if isinstance(value, float) and not value.is_integer():
        raise Invalid(Fault(f"{message}, got a number with a fractional part", value))
    digits = re.sub(r"\.0+$", "", value.strip()) if isinstance(value, str) else value
    reason = "unable to parse string as an integer"
    return _read(value, (str, bool, *NUMBERS), lambda _: int(_in_ascii(digits)), message, reason)


def _float(value: Any) -> Any:
    message, reason = "Input should be a valid number", "unable to parse string as a number"
    return _read(value, (str, bool, *NUMBERS), lambda given: float(_in_ascii(given)), message, reason)


def _in_ascii(value: Any) -> Any:
    """Python would read the digits of other scripts too."""
    return value.encode("ascii") if isinstance(value, str) else value


def _bool(value: Any) -> Any:
    message, reason = "Input should be a valid boolean", "unable to interpret input"
    return _read(value, (str, int, bool), lambda given: BOOLEANS[str(given).lower()], message, reason)


def _decimal(value: Any) -> Any:
    message, reason = "Input should be a valid decimal", "unable to parse it as a number"
    number = _read(value, (str, *NUMBERS), lambda given: decimal.Decimal(str(given)), message, reason)
    if not number.is_finite():
        raise Invalid(Fault("Input should be a finite number", value))
    return number


def _date(value: Any) -> Any:
    moment = _read(value, (str, *NUMBERS), read_datetime, "Input should be a valid date")
    if moment.time() != datetime.time():
        raise Invalid(Fault("Datetimes provided to dates should have zero time - e.g. be exact dates", value))
    return moment.date()


def _member(value: Any, wanted: type[enum.Enum]) -> enum.Enum:
    base = next((base for base in (int, float, str) if issubclass(wanted, base)), None)
    try:
        return wanted(READERS[base](value) if base else value)
    except (Invalid, ValueError):
        raise none_of((member.value for member in wanted.__members__.values()), value) from None


def _reader(takes: tuple[type, ...], read: Callable[[Any], Any], description: str) -> Callable[[Any], Any]:
    return lambda value: _read(value, takes, read, f"Input should be {description}")


READERS: dict[type, Callable[[Any], Any]] = {
    type(None): _none,
    bool: _bool,
    int: _int,
    float: _float,
    str: _reader((str,), str, "a valid string"),
    bytes: _reader((str,), str.encode, "a valid bytes"),
    bytearray: _reader((str,), lambda text: bytearray(text.encode()), "a valid bytes"),
    decimal.Decimal: _decimal,
    uuid.UUID: _reader((str,), uuid.UUID, "a valid UUID"),
    re.Pattern: _reader((str,), re.compile, "a valid regular expression"),
    datetime.date: _date,
    datetime.datetime: _reader((str, *NUMBERS), read_datetime, "a valid datetime"),
    datetime.time: _reader((str, *NUMBERS), read_time, "in a valid time format"),
    datetime.timedelta: _reader((str, bool, *NUMBERS), read_duration, "a valid timedelta"),
}
