"""Takes the place of toolwright_guest.network in a saved test, so that the server answers each request."""

from dataclasses import dataclass
from http.client import responses
from typing import cast

from toolwright_guest import host

from .channel import Channel

Headers = list[tuple[str, str]]

# The body is whole and unpacked, whatever a recorded reply says of it.
OF_THE_WIRE = {"content-encoding", "content-length", "transfer-encoding"}


class RequestFailed(ConnectionError):
    def __repr__(self) -> str:
        # Clients quote the errors that they wrap, and the message should stay readable.
        return str(self)


@dataclass
class Response:
    status: int
    reason: str
    url: str
    headers: Headers
    body: bytes


def send_and_wait(method: str, url: str, *_unread: object) -> Response:
    """Fixtures look at no header or body, and answer at once."""
    reply = cast(Channel, host.current).ask(http={"method": method, "url": url, "headers": []})
    if not reply["ok"]:
        raise RequestFailed(reply["error"])
    response = reply["response"]
    status, body = response["status"], bytes(response["body"])
    headers = [(name, value) for name, value in response["headers"] if name not in OF_THE_WIRE]
    reason = responses.get(status, "")
    return Response(status, reason, response["url"], [*headers, ("content-length", str(len(body)))], body)


async def send(method: str, url: str, *_unread: object) -> Response:
    return send_and_wait(method, url)
