"""What LangGraph and LangChain hand a tool, and take back. Their state is the tool's `context`."""

import inspect
import json
from collections.abc import Callable
from typing import Any

from toolwright_runtime.missing import Lack, Missing, Partial

from .common import CALL_ID, Record, as_json, conversation, log
from .signature import mentions

__all__ = [
    *(
        "AIMessage",
        "Command",
        "Document",
        "HumanMessage",
        "InjectedState",
        "InjectedStore",
        "InjectedToolArg",
    ),
    *("InjectedToolCallId", "RunnableConfig", "SystemMessage", "ToolMessage", "ToolRuntime"),
    *("get_config", "get_runtime", "get_stream_writer"),
]

NOT_GIVEN = Lack("The agent gave the tool that value. Put it in the context, under the parameter's name.")


class InjectedToolArg:
    pass


class InjectedToolCallId(InjectedToolArg):
    pass


class InjectedStore(InjectedToolArg):
    pass


class InjectedState(InjectedToolArg):
    def __init__(self, field: str | None = None) -> None:
        self.field = field


class RunnableConfig(dict[str, Any]):
    pass


class ToolRuntime(Partial):
    tool_call_id = CALL_ID
    stream_writer = staticmethod(log)

    def __init__(self) -> None:
        self.state = self.context = conversation()
        self.config = get_config()


def get_runtime(context_class: Any = None) -> ToolRuntime:
    runtime = ToolRuntime()
    if context_class:
        fields = inspect.get_annotations(context_class)
        runtime.context = context_class(
            **{key: value for key, value in conversation().items() if key in fields}
        )
    return runtime


def get_config() -> RunnableConfig:
    return RunnableConfig(configurable=conversation(), metadata={}, tags=[])


def get_stream_writer() -> Callable[..., None]:
    return log


def supply(parameter: inspect.Parameter) -> Callable[[], object] | None:
    name, annotation = parameter.name, parameter.annotation
    if mentions(annotation, RunnableConfig):
        return get_config
    if mentions(annotation, ToolRuntime):
        return ToolRuntime
    if mentions(annotation, InjectedToolCallId):
        return lambda: CALL_ID
    if mentions(annotation, InjectedState):
        key = next((mark.field for mark in annotation.__metadata__ if isinstance(mark, InjectedState)), None)
        return lambda: conversation()[key] if key else conversation()
    if mentions(annotation, InjectedToolArg):
        fallback = Missing(name, NOT_GIVEN) if parameter.default is parameter.empty else parameter.default
        return lambda: conversation().get(name, fallback)
    return (lambda: None) if name in ("run_manager", "callbacks") else None


class Message(Record):
    def __init__(self, content: Any = "", **fields: Any) -> None:
        super().__init__(content=content, **fields)


AIMessage = HumanMessage = SystemMessage = Message


class ToolMessage(Message):
    pass


class Document(Record):
    def __init__(self, page_content: str, metadata: Any = None, **fields: Any) -> None:
        super().__init__(page_content=page_content, metadata=metadata or {}, **fields)

    def __str__(self) -> str:
        text, metadata = vars(self)["page_content"], vars(self)["metadata"]
        return f"page_content='{text}' metadata={metadata}" if metadata else f"page_content='{text}'"


class Command(Record):
    pass


def output_of(content: Any, artifact: Any) -> object:
    """A model is sent the message's content. An artifact stays in the output, unseen by it."""
    if isinstance(content, Command):
        update = dict(vars(content).get("update") or {})
        messages = update.pop("messages", [])
        conversation().update(update)
        content = next((each for each in reversed(messages) if isinstance(each, ToolMessage)), "")
    if isinstance(content, ToolMessage):
        fields = vars(content)
        if fields.get("status") == "error":
            raise Exception(fields["content"])
        content, artifact = fields["content"], fields.get("artifact")
    if artifact is None:
        return content
    text = content if isinstance(content, str) else json.dumps(as_json(content), ensure_ascii=False)
    return {"content": [{"type": "text", "text": text}], "_meta": {"artifact": as_json(artifact)}}
