"""Takes the place of toolwright_guest.network in a saved test, so that the server answers each request."""

from typing import cast

from toolwright_guest import host
from toolwright_guest.replies import RequestFailed, Response, response_to

from .channel import Channel


def send_and_wait(method: str, url: str, *_unread: object) -> Response:
    """Fixtures look at no header or body, and answer at once."""
    reply = cast(Channel, host.current).ask(http={"method": method, "url": url, "headers": []})
    if not reply["ok"]:
        raise RequestFailed(reply["error"])
    return response_to(method, reply["response"], bytes(reply["response"]["body"]))


async def send(method: str, url: str, *_unread: object) -> Response:
    return send_and_wait(method, url)
