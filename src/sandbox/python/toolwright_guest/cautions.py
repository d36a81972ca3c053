"""Warnings for where this Python may give another answer than one on a server, and cannot be made not to."""

import os
import re

SMALL_NUMPY_INTEGERS = (
    "NumPy's default integer has 32 bits in a browser, so a result past 2,147,483,647 wraps around. "
    "Give arrays a dtype, such as np.int64 or np.float64."
)
OWN_TIME_ZONE = 'Setting TZ has no effect: local time is always UTC. Use zoneinfo.ZoneInfo("...").'

_told: list[str] = []


def add(caution: str) -> None:
    if caution not in _told:
        _told.append(caution)


def add_for(source: str, imported: set[str]) -> None:
    # What packages tried while they were imported is not the tool's doing.
    _told.clear()
    if "numpy" in imported and not re.search(r"(int|float)64|dtype\s*=\s*float", source):
        add(SMALL_NUMPY_INTEGERS)


def after_run() -> list[str]:
    if os.environ.get("TZ", "UTC") not in ("UTC", "Etc/UTC"):
        add(OWN_TIME_ZONE)
    return _told
