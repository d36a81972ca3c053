"""A stand-in for the socket of `http.client`, on which urllib, urllib3 and requests are all built."""

import io
from typing import Any

from . import network, redirect_mode
from .responses import Headers

KEEP_OPEN = {"connection", "keep-alive", "proxy-connection"}


class PageSocket:
    """Collects a request as it is written, and has the page make it when the response is read."""

    last_url = ""
    """Where the latest response came from. After a redirect that the browser followed, only this tells."""

    def __init__(self, connection: Any) -> None:
        scheme = "https" if connection.default_port == 443 else "http"
        name = f"[{connection.host}]" if ":" in connection.host else connection.host
        port = "" if connection.port == connection.default_port else f":{connection.port}"
        self._origin = f"{scheme}://{name}{port}"
        self._written = io.BytesIO()
        self.settimeout(connection.timeout)

    def settimeout(self, seconds: object) -> None:
        self._timeout = seconds if isinstance(seconds, int | float) else None

    def sendall(self, data: bytes) -> None:
        self._written.write(data)

    def makefile(self, *_: object) -> io.BytesIO:
        written = self._written
        written.seek(0)
        method, target, _version = _line(written).split(" ")
        headers = _headers(written)
        is_chunked = ("transfer-encoding", "chunked") in [(name.lower(), value) for name, value in headers]
        body = _joined_chunks(written) if is_chunked else written.read()
        url = self._origin + target if target.startswith("/") else target

        response = network.send_and_wait(method, url, redirect_mode.with_mode(headers), body, self._timeout)
        PageSocket.last_url = response.url
        # After HTTP/1.0 without those headers, a client does not use the connection again.
        lines = [f"HTTP/1.0 {response.status} {response.reason}"]
        lines += [f"{name}: {value}" for name, value in response.headers if name not in KEEP_OPEN]
        return io.BytesIO("\r\n".join([*lines, "", ""]).encode("latin-1", "replace") + response.body)

    def close(self) -> None:
        pass


def _line(stream: io.BytesIO) -> str:
    return stream.readline().decode("latin-1").removesuffix("\r\n")


def _headers(stream: io.BytesIO) -> Headers:
    headers = []
    while line := _line(stream):
        name, _, value = line.partition(": ")
        headers.append((name, value))
    return headers


def _joined_chunks(stream: io.BytesIO) -> bytes:
    chunks = []
    while size := int(_line(stream), 16):
        chunks.append(stream.read(size))
        stream.readline()
    return b"".join(chunks)
