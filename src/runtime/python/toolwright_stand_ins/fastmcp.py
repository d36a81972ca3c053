"""FastMCP: its server, its dependencies and its middleware."""

import contextlib
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from toolwright_runtime.missing import NOT_PART, Missing, Partial
from toolwright_runtime.startup import Definition, startup

from .common import Record, awaited, decorating, log, name_of
from .docstrings import docstring_of
from .fastmcp_results import serialized
from .fastmcp_visibility import Visibility
from .mcp_context import Context, ServerBase
from .mcp_media import content_of
from .mcp_server import MCPServer, result_of
from .mcp_types import CallToolRequestParams, CallToolResult, ToolError
from .signature import Signature, mentions

__all__ = [
    *("CurrentContext", "CurrentFastMCP", "Depends", "FastMCP", "FunctionTool", "Middleware", "Progress"),
    *("Tool", "ToolResult", "get_http_headers", "lifespan", "tool"),
    "ToolError",
]

lifespan = contextlib.asynccontextmanager


class ToolResult(CallToolResult):  # type: ignore[misc]
    def __init__(
        self, content: Any = None, structured_content: Any = None, meta: Any = None, **more: Any
    ) -> None:
        if content is None and structured_content is None:
            raise ValueError("Either content or structured_content must be provided")
        blocks = content_of(structured_content if content is None else content)
        super().__init__(content=blocks, structured_content=structured_content, meta=meta, **more)


class Tool(Record):
    @classmethod
    def from_function(cls, fn: Any, name: str | None = None, **options: Any) -> "Tool":
        return cls(fn=fn, name=name or fn.__name__, options=options)

    from_tool = Missing("Tool.from_tool", Partial._lack)


FunctionTool = Tool


def tool(first: Any = None, /, **options: Any) -> Any:
    """Marks a function, or a method, that is added to a server later."""

    def mark(function: Any, **given: Any) -> Any:
        function.__tool_options__ = given
        if "." not in function.__qualname__:
            FastMCP().add_tool(function)
        return function

    return decorating(mark, first, options)


class Depends:
    def __init__(self, factory: Callable[..., Any]) -> None:
        self.factory = factory


class Progress(Depends):
    def __init__(self) -> None:
        super().__init__(lambda: self)

    async def set_message(self, *values: object) -> None:
        log("Progress:", *values)

    set_total = increment = set_message


CurrentContext = partial(Depends, Context)
CurrentFastMCP = partial(Depends, lambda: ServerBase.running)


def get_http_headers(*_: object, **__: object) -> dict[str, str]:
    """As over stdio."""
    return {}


def _supply(parameter: inspect.Parameter) -> Callable[[], object] | None:
    if isinstance(parameter.default, Depends | Missing):
        return lambda: parameter.default
    return Context if mentions(parameter.annotation, Context) else None


async def _call(signature: Signature, values: dict[str, Any], stack: Any, made: dict[object, object]) -> Any:
    """`made` has each dependency's value, which is made once for a call."""
    for name, supply in signature.supplied.items():
        if isinstance(needed := supply(), Depends):
            if needed.factory not in made:
                value = await _call(Signature(needed.factory, _supply), {}, stack, made)
                if isinstance(value, contextlib.AbstractAsyncContextManager):
                    value = await stack.enter_async_context(value)
                elif isinstance(value, contextlib.AbstractContextManager):
                    value = stack.enter_context(value)
                made[needed.factory] = value
            values = values | {name: made[needed.factory]}
    return await awaited(signature.call(values))


class Middleware:
    async def __call__(self, context: Any, call_next: Any) -> Any:
        for hook in ("on_call_tool", "on_request", "on_message"):
            if hasattr(self, hook):
                call_next = partial(getattr(self, hook), call_next=call_next)
        return await call_next(context)


class FastMCP(MCPServer):
    _uses_aliases = False

    def __init__(self, *values: Any, middleware: Any = (), tools: Any = (), **options: Any) -> None:
        super().__init__(*values, **options)
        self._masked_message = "Error calling tool {name!r}" if options.get("mask_error_details") else None
        self._is_strict = bool(options.get("strict_input_validation"))
        self._visibility = Visibility()
        self.enable, self.disable = self._visibility.enable, self._visibility.disable
        self._middleware: list[Any] = []
        self._parent: FastMCP | None = None
        self._prefix: str | None = None
        self._definitions: list[Definition] = []
        for each in middleware or ():
            self.add_middleware(each)
        for each in tools or ():
            self.add_tool(each)

    def add_middleware(self, middleware: Any) -> None:
        if isinstance(middleware, Missing):
            startup.warn(f"Start-up skipped the middleware {middleware!r}. {NOT_PART}")
        else:
            self._middleware.append(middleware)

    def mount(self, *values: object, **named: object) -> None:
        """Its versions differ in the order of the server and the prefix."""
        given = (*values, named.get("server"), named.get("namespace"), named.get("prefix"))
        for server in (each for each in given if isinstance(each, FastMCP)):
            server._parent = self
            server._prefix = next((each for each in given if isinstance(each, str)), None)
            for definition in server._definitions:
                server._hand_up(definition)

    def _offer(self, definition: Definition) -> None:
        self._definitions.append(definition)
        self._hand_up(definition)

    def _hand_up(self, definition: Definition) -> None:
        if self._prefix:
            definition.rename(f"{self._prefix}_{definition.name}")
        if self._parent:
            self._parent._offer(definition)

    async def import_server(self, *values: object, **named: object) -> None:
        self.mount(*values, **named)

    def add_tool(self, fn: Any, name: str | None = None, **given: Any) -> Any:
        if isinstance(fn, Tool):
            return self.add_tool(vars(fn)["fn"], vars(fn)["name"], **vars(fn)["options"])
        if isinstance(fn, Missing) and not hasattr(fn, "__wrapped__"):
            return fn
        options = getattr(fn, "__tool_options__", {}) | given
        name = name or options.get("name") or name_of(fn)
        hidden = options.get("exclude_args") or ()
        docstring = docstring_of(fn)
        signature = Signature(
            fn,
            lambda each: (lambda: each.default) if each.name in hidden else _supply(each),
            descriptions=docstring.parameters,
            refuses_extra=True,
            is_strict=self._is_strict,
        )
        fields = {
            "description": docstring.introduction,
            "outputSchema": options.get("output_schema", {}) is not None and options.get("output_schema"),
        }
        run = partial(self._run, name, signature, "output_schema" not in options)
        self._offer(self._register(name, signature, partial(self._answer, name, run), fields | options))
        if inspect.isfunction(fn):
            # Before version 3, the decorator gave an object that held the function.
            vars(fn).update(fn=fn, name=name)
        return fn

    def _lineage(self) -> list["FastMCP"]:
        """The servers that it is mounted in, from the outermost, and then itself."""
        return [*self._parent._lineage(), self] if self._parent else [self]

    def _hides(self, name: str, options: dict[str, Any]) -> bool:
        outer_name = f"{self._prefix}_{name}" if self._prefix else name
        return self._visibility.hides(name, options) or bool(
            self._parent and self._parent._hides(outer_name, options)
        )

    async def _answer(
        self, name: str, run: Callable[[dict[str, Any]], Any], values: dict[str, Any]
    ) -> object:
        middleware = [each for server in self._lineage() for each in server._middleware]
        if not middleware:
            return result_of(await run(values), by_alias=False)

        async def call_tool(context: Any) -> Any:
            result = await run(context.message.arguments)
            if isinstance(result, CallToolResult):
                return result
            return ToolResult([] if result is None else result, result if isinstance(result, dict) else None)

        call_next: Any = call_tool
        for each in reversed(middleware):
            call_next = partial(each, call_next=call_next)
        message = CallToolRequestParams(name=name, arguments=values)
        fields = {"method": "tools/call", "source": "client", "type": "request"}
        return result_of(await call_next(Record(message=message, fastmcp_context=Context(), **fields)))

    async def _run(
        self, name: str, signature: Signature, has_implied_schema: bool, values: dict[str, Any]
    ) -> Any:
        with self._masking(name):
            async with contextlib.AsyncExitStack() as stack:
                result = await _call(signature, values, stack, {})
                if inspect.isasyncgen(result):
                    result = [item async for item in result]
                elif inspect.isgenerator(result):
                    result = list(result)
        return serialized(result, signature.declared.return_annotation, has_implied_schema)


startup.create_server = FastMCP
