"""Keeps a tool's errors inside Python, where Pyodide's event loop would pass them to JavaScript."""

from collections.abc import Awaitable
from typing import Any

from pyodide.ffi import can_run_sync
from pyodide.webloop import WebLoop

CANNOT_BLOCK = (
    "This browser cannot pause Python (it lacks WebAssembly JSPI), which asyncio.run and run_until_complete "
    "need. Use await instead, which works at top level too, or use a current Chrome, Edge or Firefox."
)

_run_in_pyodide = WebLoop.run_until_complete


def install() -> None:
    WebLoop.run_until_complete = _run_until_complete
    # Whoever awaits a task that calls `sys.exit` gets the error.
    # A property, since each loop sets its own to None.
    WebLoop._system_exit_handler = property(lambda _loop: lambda _code: None, lambda _loop, _handler: None)


def _run_until_complete(loop: Any, awaitable: Awaitable[object]) -> object:
    """Pyodide would log the error, though the tool may well catch it."""
    if not can_run_sync():
        raise RuntimeError(CANNOT_BLOCK)

    async def outcome() -> tuple[object, BaseException | None]:
        try:
            return await awaitable, None
        except BaseException as error:
            return None, error

    value, error = _run_in_pyodide(loop, outcome())
    if error:
        raise error
    return value
