"""Finds out whether a client will follow a redirect, which its socket or transport is not told.

Without the bridge only the browser can follow one, and it may do so only where the client would have.
"""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Literal

from .responses import Headers

Mode = Literal["follow", "manual", "custom"]
"""See runtime/http/redirect-mode.ts."""

_current: ContextVar[Mode | None] = ContextVar("redirect_mode", default=None)


def with_mode(headers: Headers) -> Headers:
    return [*headers, (":redirect", _current.get() or "manual")]


@contextlib.contextmanager
def _using(mode: Mode) -> Iterator[None]:
    # The outermost call decides, since a client that follows by itself tells the layers below it not to.
    token = _current.set(_current.get() or mode)
    try:
        yield
    finally:
        _current.reset(token)


def watch(owner: Any, name: str, mode_of: Callable[[Any, dict[str, Any]], Mode]) -> None:
    """Has the method `name` run in the mode that `mode_of` reads from its object and its arguments."""
    method = getattr(owner, name)
    parameters = list(inspect.signature(method).parameters)[1:]

    def mode_for(client: Any, positional: tuple[Any, ...], named: dict[str, Any]) -> Mode:
        return mode_of(client, dict(zip(parameters, positional, strict=False)) | named)

    def call(client: Any, /, *positional: Any, **named: Any) -> Any:
        with _using(mode_for(client, positional, named)):
            return method(client, *positional, **named)

    async def call_and_await(client: Any, /, *positional: Any, **named: Any) -> Any:
        with _using(mode_for(client, positional, named)):
            return await method(client, *positional, **named)

    setattr(
        owner, name, functools.wraps(method)(call_and_await if inspect.iscoroutinefunction(method) else call)
    )


def of_httpx(client: Any, arguments: dict[str, Any]) -> Mode:
    follows = arguments.get("follow_redirects", client.follow_redirects)
    if _is_a("UseClientDefault", follows):
        follows = client.follow_redirects
    return "follow" if follows and client.max_redirects else "manual"


def of_requests(session: Any, arguments: dict[str, Any]) -> Mode:
    if not arguments.get("allow_redirects", True) or not session.max_redirects:
        return "manual"
    deciders = (session.get_redirect_target, session.resolve_redirects)
    return "follow" if all(_is_from("requests.sessions", each) for each in deciders) else "custom"


def of_urllib3(pool: Any, arguments: dict[str, Any]) -> Mode:
    retries = arguments.get("retries")
    if retries is None:
        retries = pool.connection_pool_kw.get("retries") if hasattr(pool, "pools") else pool.retries
    counts = (getattr(retries, "total", retries), getattr(retries, "redirect", None))
    return "follow" if arguments.get("redirect", True) and 0 not in counts else "manual"


def of_urllib(opener: Any, _arguments: dict[str, Any]) -> Mode:
    """It follows if it has the two standard handlers for that, and none of the tool's in their place."""
    on_redirect = [each for each in opener.handlers if _handles_redirects(each)]
    processors = [each for each in opener.handlers if _is_a("HTTPErrorProcessor", each)]
    is_standard = all(_is_from("urllib.request", type(each)) for each in on_redirect + processors)
    return "follow" if on_redirect and processors and is_standard else "custom"


def _handles_redirects(handler: Any) -> bool:
    return any(hasattr(handler, f"http_error_{status}") for status in (301, 302, 303, 307, 308))


def _is_a(name: str, value: Any) -> bool:
    return any(each.__name__ == name for each in type(value).__mro__)


def _is_from(module: str, definition: Any) -> bool:
    return getattr(definition, "__module__", None) == module
