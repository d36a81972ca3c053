"""The MCP SDK's `MCPServer`, which was named `FastMCP` before version 2."""

import contextlib
import dataclasses
import inspect
import json
import sys
import typing
from collections.abc import Callable, Iterator
from typing import Any

from toolwright_runtime.errors import MaskedError, RuleError
from toolwright_runtime.missing import OF_FRAMEWORK, Missing
from toolwright_runtime.startup import Definition, startup

from .common import as_json, awaited, decorating, name_of
from .mcp_context import Context, ServerBase
from .mcp_media import content_of, holds_content
from .mcp_types import CallToolResult, McpError, ToolError, annotations_of, output_of
from .signature import Signature, pydantic, schema_of, supplying

__all__ = ["FastMCP", "MCPServer"]


class _MaskedToolError(MaskedError, ToolError):
    pass


class MCPServer(ServerBase):
    _uses_aliases = True
    _masked_message: str | None = "Error executing tool {name}"
    """What a client is told of an exception that is not meant for it."""
    resource = prompt = completion = custom_route = ServerBase._serves_no_tool

    def tool(self, first: Any = None, /, **options: Any) -> Any:
        return decorating(self.add_tool, first, options)

    def add_tool(self, fn: Any, name: str | None = None, **options: Any) -> Any:
        signature = Signature(fn, supplying(Context))
        is_structured = options.get("structured_output") is not False

        async def call(values: dict[str, Any]) -> object:
            with self._masking(name or name_of(fn)):
                result = await awaited(signature.call(values))
                if is_structured and not holds_content(result) and not isinstance(result, CallToolResult):
                    _check_result(result, signature.declared.return_annotation)
            return result_of(result)

        fields = {"description": inspect.getdoc(fn), "outputSchema": None if is_structured else False}
        self._register(name, signature, call, fields | options, lambda sent: _with_json_read(sent, signature))
        return fn

    @contextlib.contextmanager
    def _masking(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._masked_message or isinstance(error, ToolError | McpError | RuleError):
                raise
            raise _MaskedToolError(self._masked_message.format(name=name)) from error

    def remove_tool(self, name: str) -> None:
        startup.definitions = [each for each in startup.definitions if each.name != name]

    def add_resource(self, *_: object, **__: object) -> None:
        pass

    add_prompt = add_resource

    def run(self, *_: object, **__: object) -> None:
        startup.lifespans.append(self.started)
        startup.serve(f"{type(self).__name__}.run")

    async def run_async(self, *_: object, **__: object) -> None:
        startup.lifespans.append(self.started)
        await startup.serve_async(f"{type(self).__name__}.run")

    run_stdio_async = run_sse_async = run_http_async = run_streamable_http_async = run_async

    def call_tool(self, *_: object, **__: object) -> None:
        """A script that tries its own tools is done with making them."""
        self.run()

    list_tools = get_tools = _call_tool_mcp = _mcp_call_tool = call_tool

    def http_app(self, *_: object, **__: object) -> Missing:
        return Missing("starlette.Starlette()", OF_FRAMEWORK)

    sse_app = streamable_http_app = http_app

    def _register(
        self,
        name: str | None,
        signature: Signature,
        call: Callable[[dict[str, Any]], Any],
        options: dict[str, Any],
        prepare: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    ) -> Definition:
        function = signature.function

        def describe() -> dict[str, Any]:
            returned = None if options.get("outputSchema") is False else signature.declared.return_annotation
            return {
                "description": inspect.cleandoc(options.get("description") or "").strip() or None,
                "inputSchema": signature.schema(),
                "outputSchema": options.get("outputSchema") or _output_schema(returned, self._uses_aliases),
                "annotations": annotations_of(options.get("annotations"), options.get("title")),
            }

        own_name = name or name_of(function)

        async def call_in_lifespan(values: dict[str, Any]) -> object:
            if options.get("enabled") is False or self._hides(own_name, options):
                raise RuleError("unavailable", "The code has disabled this tool.")
            async with self.started():
                return await call(values)

        check = lambda arguments: signature.check(prepare(arguments))  # noqa: E731
        definition = Definition(own_name, describe, call_in_lifespan, check, function)
        startup.register(definition)
        return definition

    def _hides(self, _name: str, _options: dict[str, Any]) -> bool:
        return False


class FastMCP(MCPServer):
    _masked_message = None


def server_for_code() -> MCPServer:
    """For code that is handed its server. Only version 1 has that module."""
    return FastMCP() if "mcp.server.fastmcp" in sys.modules else MCPServer()


startup.create_server = startup.create_server or server_for_code


def result_of(result: Any, by_alias: bool = True) -> object:
    if isinstance(result, CallToolResult):
        return output_of(result)
    return (
        output_of(CallToolResult(content=content_of(result)))
        if holds_content(result)
        else as_json(result, by_alias)
    )


def _output_schema(returned: Any, by_alias: bool) -> dict[str, Any] | None:
    """Only a record's. A server wraps any other value in an object, and a tool here does not."""
    is_record = hasattr(returned, "model_fields") or hasattr(returned, "__required_keys__")
    if pydantic and (is_record or dataclasses.is_dataclass(returned)):
        with contextlib.suppress(pydantic.PydanticUserError):
            return schema_of(returned, "serialization", by_alias)
    return None


def _check_result(result: object, returned: Any) -> None:
    """The SDK fails a call whose result is not of the function's return type."""
    if pydantic and returned not in (dict, list, tuple, set, frozenset):
        with contextlib.suppress(pydantic.PydanticUserError):
            pydantic.TypeAdapter(returned).validate_python(result, by_alias=True, by_name=True)


def _with_json_read(arguments: dict[str, Any], signature: Signature) -> dict[str, Any]:
    """Some clients send a list or an object as JSON text, and the SDK reads that."""
    read = dict(arguments)
    for each in signature.inputs:
        if isinstance(text := arguments.get(each.name), str) and not _takes_text(each.annotation):
            with contextlib.suppress(ValueError):
                if not isinstance(value := json.loads(text), str | int | float):
                    read[each.name] = value
    return read


def _takes_text(annotation: Any) -> bool:
    if typing.get_origin(annotation) is typing.Annotated:
        return _takes_text(typing.get_args(annotation)[0])
    options = (
        set(typing.get_args(annotation))
        if type(annotation).__name__.startswith(("Union", "_Union"))
        else {annotation}
    )
    return str in options and options <= {str, int, float, bool, type(None)}
