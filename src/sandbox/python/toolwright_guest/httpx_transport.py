"""Gives httpx a transport that goes through the page."""

import contextlib
from collections.abc import Iterator
from typing import Any

from . import network, redirect_mode
from .responses import Headers, RequestFailed, Response, with_fragment


def patch_httpx(httpx: Any) -> None:
    @contextlib.contextmanager
    def own_errors(request: Any) -> Iterator[None]:
        try:
            yield
        except RequestFailed as error:
            raise httpx.ConnectError(str(error), request=request) from None
        except TimeoutError as error:
            raise httpx.ReadTimeout(str(error), request=request) from None

    def own_response(request: Any, response: Response) -> Any:
        # httpx takes a response's address from its request.
        request.url = httpx.URL(with_fragment(response.url, str(request.url)))
        return httpx.Response(
            response.status,
            headers=[(name.encode(), value.encode("latin-1", "replace")) for name, value in response.headers],
            stream=httpx.ByteStream(response.body),
            extensions={"reason_phrase": response.reason.encode()},
        )

    class PageTransport(httpx.BaseTransport, httpx.AsyncBaseTransport):  # type: ignore[misc]
        def __init__(self, *_positional: object, **_named: object) -> None:
            """Certificates, proxies and pooling are the browser's business."""

        def handle_request(self, request: Any) -> Any:
            with own_errors(request):
                return own_response(request, network.send_and_wait(*_parts(request, request.read())))

        async def handle_async_request(self, request: Any) -> Any:
            with own_errors(request):
                return own_response(request, await network.send(*_parts(request, await request.aread())))

    httpx.HTTPTransport = httpx.AsyncHTTPTransport = PageTransport
    # Pyodide's build of httpx has other default transports than PyPI's.
    for client in (httpx.Client, httpx.AsyncClient):
        client._init_transport = lambda _client, transport=None, **_: transport or PageTransport()
        client._init_proxy_transport = PageTransport
        redirect_mode.watch(client, "send", redirect_mode.of_httpx)


def _parts(request: Any, body: bytes) -> tuple[str, str, Headers, bytes, float | None]:
    # A user name and password are already in a header, and a browser refuses them in an address.
    url = str(request.url.copy_with(userinfo=b""))
    timeout = request.extensions.get("timeout", {}).get("read")
    return request.method, url, redirect_mode.with_mode(request.headers.multi_items()), body, timeout
