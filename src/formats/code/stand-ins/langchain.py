"""What tools use of LangChain. A tool is given only the definitions that it needs."""

import inspect
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}


class ToolException(Exception):
    pass


class BaseTool:
    def __init__(self, **fields: Any) -> None:
        # An attribute may be pydantic's Field(...), which stands for its default.
        for name in dir(type(self)):
            if hasattr(field := getattr(self, name, None), "get_default"):
                setattr(self, name, field.get_default(call_default_factory=True))  # type: ignore[union-attr]
        vars(self).update(fields)


def instance_of(tool_class: type) -> Any:
    return tool_class()


def with_invoke(tools: list[Any], function: Any) -> Any:
    for tool in tools:

        def invoke(arguments: Any, config: object = None, *, tool: Any = tool) -> Any:
            return tool(**arguments) if isinstance(arguments, dict) else tool(arguments)

        async def ainvoke(arguments: Any, config: object = None, *, invoke: Any = invoke) -> Any:
            result = invoke(arguments)
            return await result if inspect.isawaitable(result) else result

        vars(tool).update(invoke=invoke, run=invoke, ainvoke=ainvoke, func=tool)
    return function


def graph_state() -> dict[str, Any]:
    return context


def runnable_config() -> dict[str, Any]:
    return {"configurable": context}


def tool_runtime() -> SimpleNamespace:
    return SimpleNamespace(
        state=context, context=context, config=runnable_config(), tool_call_id="call_1", stream_writer=print
    )


def get_stream_writer() -> Any:
    return print


Command = SimpleNamespace


def ToolMessage(content: object, **fields: Any) -> SimpleNamespace:
    return SimpleNamespace(content=content, **fields)
