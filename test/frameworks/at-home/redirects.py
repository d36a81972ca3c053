"""What each HTTP client does with redirects. It runs both in real Python and as a tool."""

import http.client
import json
import urllib.error
import urllib.request
from http.cookiejar import CookieJar
from typing import Any

import httpx
import requests
import urllib3


class Stay(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        return None


def head_of(status: int, headers: Any) -> list[Any]:
    return [status, headers["location"], "theme=dark" in str(list(headers.items()))]


def with_requests(api: str, other: str) -> list[Any]:
    held = requests.get(f"{api}/login", allow_redirects=False)
    session = requests.Session()
    followed = session.post(f"{api}/login", data="a")
    try:
        requests.get(f"{api}/loop")
    except requests.TooManyRedirects as error:
        looped = str(error)
    return [
        [*head_of(held.status_code, held.headers), held.text, sorted(held.cookies.keys())],
        [followed.json(), followed.url, [each.status_code for each in followed.history]],
        session.get(f"{api}/to", params={"url": f"{other}/a b?é"}, auth=("me", "pw")).json(),
        requests.get(f"{api}/once").json(),
        requests.post(f"{api}/to?status=307&url=/kept", data="a").json(),
        requests.head(f"{api}/login").status_code,
        looped,
        requests.get(f"{api}/to?url=/home%23top").url,
    ]


async def with_httpx(api: str) -> list[Any]:
    held = httpx.get(f"{api}/login")
    with httpx.Client(follow_redirects=True) as client:
        followed = client.get(f"{api}/login")
        accented = client.get(f"{api}/to", params={"url": "/café#top"})
        overruled = client.get(f"{api}/login", follow_redirects=False)
    async with httpx.AsyncClient() as waiting:
        awaited = await waiting.get(f"{api}/login", follow_redirects=True)
    return [
        [*head_of(held.status_code, held.headers), held.text, sorted(held.cookies.keys())],
        [followed.json(), str(followed.url), len(followed.history), sorted(client.cookies.keys())],
        [accented.json()["url"], str(accented.url)],
        overruled.status_code,
        awaited.json(),
    ]


def with_the_rest(api: str) -> list[Any]:
    try:
        urllib.request.build_opener(Stay).open(f"{api}/login")
    except urllib.error.HTTPError as error:
        held = head_of(error.code, error.headers)
    followed = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(CookieJar())).open(
        f"{api}/login"
    )
    connection = http.client.HTTPConnection(api.removeprefix("http://"))
    connection.request("GET", "/login")
    return [
        held,
        [json.load(followed), followed.url],
        connection.getresponse().status,
        urllib3.request("GET", f"{api}/login").json(),
        urllib3.request("GET", f"{api}/login", redirect=False).status,
    ]


async def compare(api: str, other: str) -> list[Any]:
    return [with_requests(api, other), await with_httpx(api), with_the_rest(api)]
