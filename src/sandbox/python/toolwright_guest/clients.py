"""Fits each client to the sandbox as it is imported, so that other tools do not pay for it."""

import importlib.abc
import importlib.machinery
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any

from . import redirect_mode
from .httpx_transport import patch_httpx
from .page_socket import PageSocket
from .responses import RequestFailed, with_fragment
from .without_threads import patch_aiosqlite


def _connect(connection: Any) -> None:
    connection.sock = PageSocket(connection)
    # The browser checks certificates, so urllib3 need not warn.
    connection.is_verified = True


def _patch_connections(module: Any) -> None:
    module.HTTPConnection.connect = module.HTTPSConnection.connect = _connect


def _patch_urllib(module: Any) -> None:
    do_open = module.AbstractHTTPHandler.do_open

    def open_through_page(*positional: Any, **named: Any) -> Any:
        try:
            response = do_open(*positional, **named)
        except RequestFailed as error:
            raise module.URLError(error) from None
        response.url = with_fragment(PageSocket.last_url, response.url)
        return response

    module.AbstractHTTPHandler.do_open = open_through_page
    redirect_mode.watch(module.OpenerDirector, "open", redirect_mode.of_urllib)


def _patch_requests(module: Any) -> None:
    send = module.HTTPAdapter.send

    def send_through_page(adapter: Any, request: Any, *positional: Any, **named: Any) -> Any:
        try:
            response = send(adapter, request, *positional, **named)
        except module.ConnectionError as error:
            cause: BaseException | None = error
            while cause and not isinstance(cause, RequestFailed):
                cause = cause.__context__
            if cause:
                raise module.ConnectionError(str(cause), request=request) from None
            raise
        response.url = with_fragment(PageSocket.last_url, response.url)
        return response

    module.HTTPAdapter.send = send_through_page


def _watch_sessions(module: Any) -> None:
    redirect_mode.watch(module.Session, "send", redirect_mode.of_requests)


def _watch_pools(module: Any) -> None:
    for pool in (module.PoolManager, module.HTTPConnectionPool):
        redirect_mode.watch(pool, "urlopen", redirect_mode.of_urllib3)


PATCHES: dict[str, Callable[[Any], None]] = {
    "http.client": _patch_connections,
    "urllib.request": _patch_urllib,
    "urllib3.connection": _patch_connections,
    "urllib3.poolmanager": _watch_pools,
    "requests.adapters": _patch_requests,
    "requests.sessions": _watch_sessions,
    "httpx": patch_httpx,
    "httpx2": patch_httpx,
    "aiosqlite.core": patch_aiosqlite,
}

OWN_FETCH = {
    "urllib3.connection": ("urllib3.contrib.emscripten", ["inject_into_urllib3"]),
    "httpx2": ("httpx2_jsfetch", ["JavascriptFetchTransport", "AsyncJavascriptFetchTransport"]),
}
"""Under Emscripten these clients take a module that uses the worker's `fetch`, which reaches nothing."""


class ClientPatcher(importlib.abc.MetaPathFinder):
    def __init__(self) -> None:
        for name in PATCHES.keys() & sys.modules.keys():
            PATCHES[name](sys.modules[name])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None, /
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in PATCHES:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path, target)
        if spec:
            spec.loader = _PatchingLoader(spec.loader, PATCHES[name])
        if name in OWN_FETCH:
            module, names = OWN_FETCH[name]
            sys.modules[module] = types.ModuleType(module)
            vars(sys.modules[module]).update(dict.fromkeys(names, lambda: None))
        return spec


class _PatchingLoader(importlib.abc.Loader):
    def __init__(self, loader: Any, patch: Callable[[Any], None]) -> None:
        self._loader = loader
        self._patch = patch

    def exec_module(self, module: types.ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        self._patch(module)
