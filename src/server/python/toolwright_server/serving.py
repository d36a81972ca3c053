"""The protocol, through the official SDK."""

import asyncio
import itertools
import json
import secrets
import socket
import sys
from typing import Any

import uvicorn
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from .rules import Rules

LOOPBACK = "127.0.0.1"
SESSION_HEADER = "mcp-session-id"
FIRST_WITHOUT_SESSIONS = "2026-07-28"

# Well past the limit for arguments, so that the refusal is the tool's and names that limit.
MAX_MESSAGE_BYTES = 64 * 2**20


async def serve_stdio(rules: Rules) -> None:
    server = _server(rules, "stdio")
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


async def serve_http(rules: Rules, port: int) -> None:
    # Told that its host is loopback, the SDK refuses any other Host or Origin header.
    app = _server(rules, "http").streamable_http_app(
        host=LOOPBACK, stateless_http=True, max_request_body_size=MAX_MESSAGE_BYTES
    )
    with socket.create_server((LOOPBACK, port)) as listener:
        print(f"Serving at http://{LOOPBACK}:{listener.getsockname()[1]}/mcp", file=sys.stderr)
        config = uvicorn.Config(
            _with_session_ids(app), log_level="warning", access_log=False, timeout_graceful_shutdown=1
        )
        await uvicorn.Server(config).serve([listener])


def _with_session_ids(app: Any) -> Any:
    """A client of the 2025 protocol sends back the id that it is given, which tells it apart from others."""

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope.get("headers", [])}
        has_sessions = headers.get("mcp-protocol-version", "") < FIRST_WITHOUT_SESSIONS

        async def send_with_id(message: Any) -> None:
            if message["type"] == "http.response.start":
                header = (SESSION_HEADER.encode(), secrets.token_hex(16).encode())
                message = {**message, "headers": [*message.get("headers", []), header]}
            await send(message)

        await app(scope, receive, send_with_id if has_sessions and SESSION_HEADER not in headers else send)

    return answer


def _server(rules: Rules, transport: str) -> Any:
    numbers = itertools.count()
    running: dict[tuple[str | None, object], int] = {}

    def session_of(context: Any) -> str | None:
        return context.request.headers.get(SESSION_HEADER) if transport == "http" else None

    async def list_tools(_context: Any, _params: Any) -> Any:
        return types.ListToolsResult.model_validate(await rules.ask("list"))

    async def call_tool(context: Any, params: Any) -> Any:
        key = session_of(context), context.request_id
        number = running[key] = next(numbers)
        request = {
            "name": params.name,
            "argumentsText": json.dumps(params.arguments or {}, ensure_ascii=False, separators=(",", ":")),
            "meta": context.params.get("_meta") or {},
            "transport": transport,
            "httpSession": session_of(context),
        }
        try:
            answer = await rules.ask("call", number, request)
        except asyncio.CancelledError:
            rules.tell("cancel", number)
            raise
        finally:
            running.pop(key, None)
        if not answer["ok"]:
            raise MCPError(types.INVALID_PARAMS, answer["error"])
        return types.CallToolResult.model_validate(answer["value"])

    async def cancel_call(context: Any, params: Any) -> None:
        """Over HTTP, the 2025 protocol cancels in another request, which the SDK does not follow."""
        if (session := session_of(context)) and (session, params.request_id) in running:
            rules.tell("cancel", running[session, params.request_id])

    server = Server("toolwright", version="1.0.0", on_list_tools=list_tools, on_call_tool=call_tool)
    server.add_notification_handler("notifications/cancelled", types.CancelledNotificationParams, cancel_call)
    return server
