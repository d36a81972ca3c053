"""Reads dates, times and durations in the forms that pydantic takes. Each function raises ValueError."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

DAY = r"\d{4}-\d\d-\d\d"
CLOCK = r"\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?"
AMOUNT = r"(\d+(?:\.\d+)?)"
ISO_DURATION = (
    rf"P(?=.*\d)(?:{AMOUNT}Y)?(?:{AMOUNT}M)?(?:{AMOUNT}W)?(?:{AMOUNT}D)?"
    rf"(?:T(?:{AMOUNT}H)?(?:{AMOUNT}M)?(?:{AMOUNT}S)?)?"
)
ISO_UNITS = (365 * 86400, 30 * 86400, 7 * 86400, 86400, 3600, 60, 1)
PRINTED_DURATION = (
    r"(?=\d)(?!\d:\d\d$)(?:(\d+) ?(?i:d|days?),? ?)?(?:(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)?"
)
PRINTED_UNITS = (86400, 3600, 60, 1)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LARGEST_IN_SECONDS = 2e10
"""A larger timestamp is in milliseconds."""


def read_datetime(value: Any) -> datetime:
    if isinstance(value, str):
        if re.fullmatch(rf"{DAY}(?:[T _]{CLOCK})?", value, re.ASCII | re.IGNORECASE):
            return datetime.combine(date.fromisoformat(value[:10]), read_time(value[11:] or "00:00"))
        if not re.fullmatch(rf"[+-]?{AMOUNT}", value, re.ASCII):
            raise ValueError('like "2031-12-25" or "2031-12-25T14:30:00Z"')
    number = float(value)
    return EPOCH + timedelta(seconds=number / 1000 if abs(number) > LARGEST_IN_SECONDS else number)


def read_time(value: Any) -> time:
    if not isinstance(value, str):
        if not 0 <= value < 86400:
            raise ValueError("a number is the seconds since midnight")
        return (EPOCH + timedelta(seconds=value)).timetz()
    # Newer versions of Python read 24:00 as midnight.
    if not re.fullmatch(CLOCK, value, re.ASCII | re.IGNORECASE) or value.startswith("24"):
        raise ValueError('like "14:30" or "14:30:00Z"')
    return time.fromisoformat(value.upper())


def read_duration(value: Any) -> timedelta:
    if not isinstance(value, str):
        return timedelta(seconds=value)
    unsigned = value[1:] if value.startswith(("+", "-")) else value
    for pattern, units in ((ISO_DURATION, ISO_UNITS), (PRINTED_DURATION, PRINTED_UNITS)):
        if match := re.fullmatch(pattern, unsigned, re.ASCII):
            amounts = zip(match.groups("0"), units, strict=True)
            total = sum((timedelta(seconds=unit) * float(amount) for amount, unit in amounts), timedelta())
            return -total if value.startswith("-") else total
    raise ValueError('like "P3DT4H", "04:30:00" or a number of seconds')
