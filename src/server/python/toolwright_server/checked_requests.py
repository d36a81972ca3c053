"""While a variable of the tool has no value, the server sees each request first.

It ends the run if the request says "None" where that value belongs.
"""

import re
import sys
from typing import Any

from .channel import Channel

CHECKED_BYTES = 100_000
HEAD = re.compile(r"([A-Z]+) (\S+) HTTP/1\.[01]\r\n(.*?)\r\n\r\n", re.DOTALL)


def check_requests(channel: Channel) -> None:
    """Call it once the tool's imports are loaded."""

    def check(method: str, url: str, headers: object, body: bytes) -> None:
        channel.ask(
            check={"method": method, "url": url, "headers": headers, "body": list(body[:CHECKED_BYTES])}
        )

    def audit(event: str, values: tuple[Any, ...]) -> None:
        """urllib and requests end in http.client, which sends the head and then the body."""
        if event != "http.client.send" or not isinstance(data := values[1], bytes):
            return
        if head := HEAD.match(data[:CHECKED_BYTES].decode("latin-1")):
            check(head[1], head[2], re.findall(r"([^:\n]+): ([^\r]*)", head[3]), b"")
        else:
            check("", "", [], data)

    sys.addaudithook(audit)

    for httpx in filter(None, map(sys.modules.get, ("httpx", "httpx2"))):

        def checking(handle: Any, httpx: Any = httpx) -> Any:
            def check_and_handle(transport: Any, request: Any) -> Any:
                body = b"".join(request.stream) if isinstance(request.stream, httpx.ByteStream) else b""
                check(request.method, str(request.url), request.headers.multi_items(), body)
                return handle(transport, request)

            return check_and_handle

        httpx.HTTPTransport.handle_request = checking(httpx.HTTPTransport.handle_request)
        httpx.AsyncHTTPTransport.handle_async_request = checking(
            httpx.AsyncHTTPTransport.handle_async_request
        )
