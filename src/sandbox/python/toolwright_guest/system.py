"""What a browser lacks. Emscripten pretends to have some of it, and gives made-up answers."""

import concurrent.futures
import locale
import os
import re
import socket
import threading
import time
import uuid
from collections.abc import Callable
from typing import Any, NoReturn

from . import cautions

NO_SOCKETS = "A tool has no sockets or name lookups. Call an HTTP API with urllib, requests or httpx."
NO_PROGRAMS = "A tool cannot start other programs."
NO_THREADS = "A tool has one thread. Use asyncio, or a ThreadPoolExecutor, which runs its calls in turn."

LOOKUPS = ("getaddrinfo", "gethostbyaddr", "gethostbyname", "gethostbyname_ex", "getnameinfo")
US_CONVENTIONS = {
    **{"thousands_sep": ",", "grouping": [3, 3, 0], "positive_sign": "", "negative_sign": "-"},
    **{"mon_decimal_point": ".", "mon_thousands_sep": ",", "mon_grouping": [3, 3, 0]},
    **{"currency_symbol": "$", "int_curr_symbol": "USD ", "frac_digits": 2, "int_frac_digits": 2},
    **{"p_cs_precedes": 1, "p_sep_by_space": 0, "p_sign_posn": 1},
    **{"n_cs_precedes": 1, "n_sep_by_space": 0, "n_sign_posn": 1},
}


def install() -> None:
    for name in LOOKUPS:
        setattr(socket, name, _refusal(OSError, NO_SOCKETS))
    for name in ("bind", "connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _refusal(OSError, NO_SOCKETS))
    # These only try a lookup in passing, which is not worth a warning.
    socket.getfqdn = lambda name="": name or socket.gethostname()
    vars(uuid)["_GETTERS"] = []
    os.system = _refusal(OSError, NO_PROGRAMS)
    time.tzset = _refusal(OSError, cautions.OWN_TIME_ZONE)
    threading.Thread.start = _refusal(RuntimeError, NO_THREADS)  # type: ignore[method-assign]
    concurrent.futures.ThreadPoolExecutor.submit = _submit_and_wait  # type: ignore[method-assign,assignment]
    vars(locale)["_setlocale"] = _set_locale


def _refusal(kind: type[Exception], message: str) -> Callable[..., NoReturn]:
    def refuse(*_positional: object, **_named: object) -> NoReturn:
        # Code that catches the error would report a closed port or an unknown host.
        cautions.add(message)
        raise kind(message)

    return refuse


def _submit_and_wait(
    executor: Any, function: Callable[..., object], /, *positional: object, **named: object
) -> concurrent.futures.Future[object]:
    if executor._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    # Only the first call finds the initializer, as in a pool of one thread.
    if create_context := vars(executor).pop("_create_worker_context", None):
        create_context().initialize()
    future = concurrent.futures.Future[object]()
    try:
        future.set_result(function(*positional, **named))
    except Exception as error:
        future.set_exception(error)
    return future


_set_any_locale = vars(locale)["_setlocale"]


def _set_locale(category: int, name: str | None = None) -> str:
    """Emscripten takes every name, and then formats as the C locale does."""
    if name and not all(re.match(r"(C|POSIX|en_US)\b", part) for part in name.split(";")):
        raise locale.Error(f"unsupported locale setting: a tool has only en_US. For {name}, use Babel.")
    chosen: str = _set_any_locale(category, name)
    is_us = _set_any_locale(locale.LC_NUMERIC).startswith("en_US")
    is_us_money = _set_any_locale(locale.LC_MONETARY).startswith("en_US")
    vars(locale)["_override_localeconv"] = US_CONVENTIONS if is_us or is_us_money else {}
    return chosen
