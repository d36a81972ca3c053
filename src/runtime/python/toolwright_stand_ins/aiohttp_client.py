"""aiohttp's client, as far as tools use it. It needs sockets, and httpx does not."""

from collections.abc import Generator
from types import SimpleNamespace
from typing import Any, Self

import httpx

__all__ = [
    *("BasicAuth", "ClientConnectionError", "ClientConnectorError", "ClientError", "ClientResponse"),
    *("ClientResponseError", "ClientSession", "ClientTimeout", "ContentTypeError", "TCPConnector"),
]

ClientError = ClientConnectorError = ClientConnectionError = httpx.HTTPError
ContentTypeError = ValueError
TCPConnector = SimpleNamespace


def ClientTimeout(total: float | None = None, **_: Any) -> float | None:
    return total


def BasicAuth(login: str, password: str = "") -> tuple[str, str]:
    return login, password


class ClientResponseError(httpx.HTTPError):  # type: ignore[misc]
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"{status}, message={message!r}")
        self.status, self.message = status, message


class ClientResponse:
    """It makes its request when it is awaited or entered."""

    def __init__(self, method: str, url: str, options: dict[str, Any], cookies: Any) -> None:
        self.method, self.url, self._options, self._cookies = method, url, options, cookies

    async def __aenter__(self) -> Self:
        given = {key: value for key, value in self._options.items() if value is not None}
        if isinstance(given.get("data"), str | bytes):
            given["content"] = given.pop("data")
        known = ("params", "headers", "json", "data", "content", "auth", "timeout")
        options = {key: given[key] for key in known if key in given}
        follows = given.get("allow_redirects", self.method != "HEAD")
        # A copy, since the cookies that are given to one request do not join the session's.
        cookies = httpx.Cookies(self._cookies)
        cookies.update(given.get("cookies"))
        async with httpx.AsyncClient(follow_redirects=follows, timeout=None, cookies=cookies) as client:
            reply = await client.request(self.method, self.url, **options)
        for hop in (*reply.history, reply):
            self._cookies.extract_cookies(hop)
        self._reply, self.headers, self.url = reply, reply.headers, reply.url
        self.status, self.reason, self.ok = reply.status_code, reply.reason_phrase, reply.status_code < 400
        self.content_type = reply.headers.get("content-type", "").split(";")[0]
        if given.get("raise_for_status"):
            self.raise_for_status()
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    def raise_for_status(self) -> None:
        if not self.ok:
            raise ClientResponseError(self.status, self.reason)

    async def read(self) -> Any:
        return self._reply.content

    async def text(self, *_: Any, **__: Any) -> Any:
        return self._reply.text

    async def json(self, **_: Any) -> Any:
        return self._reply.json()


class ClientSession:
    closed = False

    def __init__(self, base_url: str = "", **options: Any) -> None:
        self._base_url, self._options = base_url, options
        self.headers = dict(options.get("headers") or {})
        self._cookies = httpx.Cookies(options.pop("cookies", None))

    def request(self, method: str, url: str, **options: Any) -> ClientResponse:
        headers = {**self.headers, **(options.get("headers") or {})}
        address = str(httpx.URL(self._base_url).join(url)) if self._base_url else url
        return ClientResponse(
            method, address, {**self._options, **options, "headers": headers}, self._cookies
        )

    def __getattr__(self, method: str) -> Any:
        if method not in ("get", "post", "put", "patch", "delete", "head", "options"):
            raise AttributeError(f"The stand-in for aiohttp has no {method}.")
        return lambda url, **options: self.request(method.upper(), url, **options)

    async def close(self, *_: object) -> None:
        pass

    async def __aenter__(self) -> Self:
        return self

    __aexit__ = close
