"""Has the page make a request. Every HTTP client comes down to this."""

import asyncio
import itertools
import json

from pyodide.ffi import can_run_sync, run_sync, to_js

from . import host
from .responses import Headers, RequestFailed, Response, response_to

CANNOT_BLOCK = (
    "This browser cannot pause Python for a request (it lacks WebAssembly JSPI), which urllib, requests and "
    "httpx.Client need. Await httpx.AsyncClient instead, or use a current Chrome, Edge or Firefox."
)

_numbers = itertools.count()


async def send(method: str, url: str, headers: Headers, body: bytes, timeout: float | None) -> Response:
    """Raises `RequestFailed`, or `TimeoutError` after `timeout` seconds."""
    number = next(_numbers)
    head = json.dumps({"method": method, "url": url, "headers": headers})
    try:
        async with asyncio.timeout(timeout):
            result = await host.current.send(number, head, to_js(body))
    except TimeoutError:
        raise TimeoutError("timed out") from None
    finally:
        host.current.abort(number)

    answer = json.loads(result[0])
    if "error" in answer:
        raise RequestFailed(answer["error"])
    return response_to(method, answer, result[1].to_bytes())


def send_and_wait(method: str, url: str, headers: Headers, body: bytes, timeout: float | None) -> Response:
    if not can_run_sync():
        raise RuntimeError(CANNOT_BLOCK)
    response = run_sync(_outcome_of(method, url, headers, body, timeout))
    if isinstance(response, OSError):
        raise response
    assert isinstance(response, Response)
    return response


async def _outcome_of(
    method: str, url: str, headers: Headers, body: bytes, timeout: float | None
) -> Response | OSError:
    """Pyodide would log an error that left the task, though the tool may well catch it."""
    try:
        return await send(method, url, headers, body, timeout)
    except OSError as error:
        return error
