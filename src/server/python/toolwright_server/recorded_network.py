"""Takes the place of toolwright_guest.network in a saved test, so that the server answers each request."""

from typing import cast

from toolwright_guest import host
from toolwright_guest.responses import Headers, RequestFailed, Response, response_to

from .channel import Channel


def send_and_wait(method: str, url: str, headers: Headers, body: bytes, _timeout: float | None) -> Response:
    """Fixtures answer at once."""
    request = {"method": method, "url": url, "headers": headers, "body": list(body)}
    result = cast(Channel, host.current).ask(http=request)
    if not result["ok"]:
        raise RequestFailed(result["error"])
    return response_to(method, result["response"], bytes(result["response"]["body"]))


async def send(method: str, url: str, headers: Headers, body: bytes, timeout: float | None) -> Response:
    return send_and_wait(method, url, headers, body, timeout)
