"""What a request ends in, on the page and in an exported server's saved tests. It needs no Pyodide."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

Headers = list[tuple[str, str]]

# The body is whole and unpacked, whatever a recorded response says of it.
OF_THE_WIRE = {"content-encoding", "content-length", "transfer-encoding"}

PHRASES = {status.value: status.phrase for status in HTTPStatus}


class RequestFailed(ConnectionError):
    """The request was refused, or got no answer. The message says which."""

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


def response_to(method: str, head: dict[str, Any], body: bytes) -> Response:
    """`head` is an `HttpResponse` of runtime/http/types.ts, without its body."""
    headers: Headers = [(name, value) for name, value in head["headers"]]
    # The response to HEAD tells of a body that it does not have.
    if method != "HEAD":
        headers = [header for header in headers if header[0] not in OF_THE_WIRE]
        headers.append(("content-length", str(len(body))))
    reason = head["statusText"] or PHRASES.get(head["status"], "")
    return Response(head["status"], reason, head["url"], headers, body)


def with_fragment(url: str, requested: str) -> str:
    """A fragment is never sent, but clients keep it in the address of the response."""
    _, mark, fragment = requested.partition("#")
    return url.partition("#")[0] + mark + fragment
