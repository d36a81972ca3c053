"""The MCP SDK's low-level `Server`: one handler lists the tools, and another serves them all."""

import contextlib
import inspect
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from toolwright_runtime.missing import OF_FRAMEWORK, Missing
from toolwright_runtime.startup import Definition, startup

from .common import as_json, awaited
from .mcp_context import Context, ServerBase
from .mcp_types import CallToolRequestParams, CallToolResult, McpRecord, annotations_of, output_of

__all__ = ["Server", "stdio_server"]


class Server(ServerBase):
    list_resources = list_resource_templates = read_resource = ServerBase._serves_no_tool
    list_prompts = get_prompt = completion = set_logging_level = ServerBase._serves_no_tool
    subscribe_resource = unsubscribe_resource = progress_notification = ServerBase._serves_no_tool
    request_context = Context()

    def __init__(
        self, *values: Any, on_list_tools: Any = None, on_call_tool: Any = None, **options: Any
    ) -> None:
        """Version 2 takes its handlers here, and version 1 by decorators."""
        super().__init__(*values, **options)
        self._list: Callable[[], Any] = lambda: on_list_tools(Context(), None) if on_list_tools else []
        self._call: Callable[[str, Any], Any] = lambda name, arguments: on_call_tool(
            Context(), CallToolRequestParams(name=name, arguments=arguments)
        )
        startup.listers.append(self._definitions)

    def list_tools(self) -> Callable[[Any], Any]:
        def keep(handler: Any) -> Any:
            self._list = partial(handler, McpRecord()) if inspect.signature(handler).parameters else handler
            startup.listers.append(self._definitions)
            return handler

        return keep

    def call_tool(self, **_: object) -> Callable[[Any], Any]:
        def keep(handler: Any) -> Any:
            self._call = handler
            return handler

        return keep

    def create_initialization_options(self, *_: object, **__: object) -> Missing:
        return Missing("InitializationOptions()", OF_FRAMEWORK)

    get_capabilities = create_initialization_options

    def streamable_http_app(self, *_: object, **__: object) -> Missing:
        return Missing("starlette.Starlette()", OF_FRAMEWORK)

    async def run(self, *_: object, **__: object) -> None:
        startup.lifespans.append(self.started)
        await startup.serve_async("Server.run")

    async def _definitions(self) -> list[Definition]:
        ServerBase.running = self
        listed = await awaited(self._list())
        tools = listed.tools if isinstance(listed, McpRecord) else listed
        records = [McpRecord(**each) if isinstance(each, dict) else each for each in tools]
        names = [str(getattr(each.name, "value", each.name)) for each in records]
        return [
            Definition(name, partial(_describe, tool), partial(self._answer, name))
            for name, tool in zip(names, records, strict=True)
        ]

    async def _answer(self, name: str, arguments: dict[str, Any]) -> object:
        async with self.started():
            result = await awaited(self._call(name, arguments))
        if isinstance(result, dict):
            return as_json(result)
        if isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict):
            return output_of(CallToolResult(content=result[0], structured_content=result[1]))
        return output_of(
            result if isinstance(result, CallToolResult) else CallToolResult(content=list(result))
        )


def _describe(tool: Any) -> dict[str, Any]:
    fields = {key: getattr(tool, key) for key in ("description", "inputSchema", "outputSchema")}
    return fields | {"annotations": annotations_of(tool.annotations, tool.title)}


@contextlib.asynccontextmanager
async def stdio_server() -> AsyncIterator[tuple[Missing, Missing]]:
    yield Missing("stdin", OF_FRAMEWORK), Missing("stdout", OF_FRAMEWORK)
