"""What tools use of FastMCP and of the MCP SDK. A tool is given only the definitions that it needs."""

import base64
import inspect
import logging
from contextlib import asynccontextmanager
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}


class Context:
    request_id = "1"
    session_id = "1"
    client_id = None
    lifespan_context: Any = None

    @property
    def request_context(self) -> Any:
        return self

    async def info(self, message: object, *_: Any, **__: Any) -> None:
        print(message)

    debug = warning = error = info

    async def log(self, *values: object, **named: object) -> None:
        print(*values, *named.values())

    async def report_progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None:
        print(f"Progress: {progress}", f"of {total}" if total else "", message or "")

    async def get_state(self, key: str) -> Any:
        return context.get(key)

    async def set_state(self, key: str, value: object) -> None:
        context[key] = value


lifespan = asynccontextmanager


def in_lifespan(start: Any, function: Any) -> Any:
    async def call(*values: Any, **named: Any) -> Any:
        async with start(None) as state:
            Context.lifespan_context = state
            result = function(*values, **named)
            return await result if inspect.isawaitable(result) else result

    return call


class ToolError(Exception):
    pass


class McpError(Exception):
    pass


class MCPError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)


def ErrorData(message: str, **_: Any) -> str:
    return message


INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603


def TextContent(text: str, **fields: Any) -> SimpleNamespace:
    return SimpleNamespace(**{"type": "text", "text": text, **fields})


def ImageContent(**fields: Any) -> SimpleNamespace:
    return SimpleNamespace(**{"type": "image", **fields})


def Image(data: bytes, format: str = "png") -> SimpleNamespace:
    return ImageContent(data=base64.b64encode(data).decode(), mimeType=f"image/{format}")


def File(data: bytes, format: str = "octet-stream", name: str | None = None) -> dict[str, Any]:
    return {"name": name, "format": format, "data": base64.b64encode(data).decode()}


CallToolRequestParams = SimpleNamespace
CallToolResult = SimpleNamespace
ToolResult = SimpleNamespace

types = SimpleNamespace(TextContent=TextContent, ImageContent=ImageContent, CallToolResult=CallToolResult)


def get_context() -> Context:
    return Context()


def CurrentContext() -> Context:
    return Context()


def get_logger(name: str) -> logging.Logger:
    return logging.getLogger(name)
