"""What FastMCP and the MCP SDK have around a call: the server's lifespan, and the request's context."""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from typing import Any

from toolwright_runtime.missing import Partial

from .common import Record, conversation, log

__all__ = ["Context", "RequestContext", "ServerRequestContext", "get_context", "get_logger"]

get_logger = logging.getLogger


class ServerBase(Partial):
    running: Any = None
    """The server whose tool is being called."""

    def __init__(self, name: str | None = None, *_: object, lifespan: Any = None, **options: Any) -> None:
        self.name, self.instructions, self.version = name, options.get("instructions"), options.get("version")
        self.settings = Record(**{"host": "127.0.0.1", "port": 8000, **options})
        self.lifespan_context: Any = {}
        self._lifespan = lifespan

    @contextlib.asynccontextmanager
    async def started(self) -> AsyncIterator[None]:
        """The lifespan starts once for each call, and not once for the server."""
        ServerBase.running = self
        lifespan, self._lifespan = self._lifespan, None
        async with lifespan(self) if lifespan else contextlib.nullcontext(self.lifespan_context) as state:
            self.lifespan_context = state
            yield

    def get_context(self) -> "Context":
        return Context()

    def _serves_no_tool(self, first: Any = None, *_: Any, **__: Any) -> Any:
        """A decorator for resources, prompts and routes, whose function a tool may still call."""
        return first if callable(first) else lambda function: function


async def _log(*values: object, **named: object) -> None:
    log(*values, **named)


class Session(Partial):
    def __getattr__(self, member: str) -> Any:
        is_notification = member.startswith("send_") and member not in ("send_request", "send_ping")
        return _log if is_notification else super().__getattr__(member)


class Context(Partial):
    request_id = session_id = "1"
    client_id = meta = request = None
    transport = "stdio"
    session = Session()
    debug = info = warning = error = log = send_notification = staticmethod(_log)

    @property
    def request_context(self) -> "Context":
        return self

    @property
    def fastmcp(self) -> Any:
        return ServerBase.running

    mcp_server = fastmcp

    @property
    def lifespan_context(self) -> Any:
        return ServerBase.running.lifespan_context

    async def report_progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None:
        await _log(f"Progress: {progress}", total and f"of {total}", message)

    async def get_state(self, key: str) -> Any:
        return conversation().get(key)

    async def set_state(self, key: str, value: object, **_: object) -> None:
        conversation()[key] = value

    async def delete_state(self, key: str) -> None:
        conversation().pop(key, None)


RequestContext = ServerRequestContext = Context
get_context: Callable[[], Context] = Context
