"""LlamaIndex's function tools and tool specs."""

import inspect
from typing import Any

from toolwright_runtime.missing import Partial
from toolwright_runtime.startup import startup

from .common import AgentBase, Record, as_printed, awaited, conversation, register, skipped_call
from .docstrings import docstring_of
from .signature import Signature, supplying

__all__ = [
    "AgentWorkflow",
    "BaseToolSpec",
    "Context",
    "Document",
    "FunctionTool",
    "ToolMetadata",
    "ToolOutput",
]


class Document(Record):
    pass


class ToolOutput(Record):
    pass


class ToolMetadata(Record):
    pass


class AgentWorkflow(AgentBase):
    def __init__(self, *_: object, initial_state: Any = None, **options: Any) -> None:
        super().__init__(**options)
        if initial_state is not None:
            conversation().setdefault("state", initial_state)

    @classmethod
    def from_tools_or_functions(cls, tools_or_functions: Any, *_: object, **options: Any) -> "AgentWorkflow":
        return cls(tools=tools_or_functions, **options)


class Store(Partial):
    async def get(self, key: str, *fallback: object, **named: object) -> Any:
        fallbacks = [*fallback, *named.values()]
        return conversation().get(key, fallbacks[0]) if fallbacks else conversation()[key]

    async def set(self, key: str, value: object) -> None:
        conversation()[key] = value


class Context(Store):
    """Its store is the tool's `context`."""

    store = Store()

    def __init__(self, *_: object) -> None:
        pass


class FunctionTool(Partial):
    def __init__(self, fn: Any = None, metadata: Any = None, async_fn: Any = None, **options: Any) -> None:
        self.fn = fn or async_fn
        options |= vars(metadata) if metadata else {}
        name = options.get("name") or self.fn.__name__
        fixed = options.get("partial_params") or {}
        of_context = supplying(Context)
        signature = Signature(
            self.fn,
            lambda each: (lambda: fixed[each.name]) if each.name in fixed else of_context(each),
            descriptions=docstring_of(self.fn).parameters,
        )
        description = options.get("description") or _description_of(name, signature)
        self.metadata = ToolMetadata(name=name, description=description)
        callback = options.get("callback") or options.get("async_callback") or (lambda _: None)

        async def finish(result: Any) -> object:
            replaced = await awaited(callback(result))
            return as_printed(result) if replaced is None else getattr(replaced, "content", replaced)

        register(name, description, signature, finish, options.get("fn_schema"))

    @classmethod
    def from_defaults(
        cls, fn: Any = None, name: str | None = None, description: Any = None, **options: Any
    ) -> Any:
        return cls(fn, options.pop("tool_metadata", None), name=name, description=description, **options)

    def call(self, *positional: Any, **named: Any) -> Any:
        if not startup.is_calling:
            return skipped_call(self.fn.__name__)
        result = self.fn(*positional, **named)
        return ToolOutput(content=str(result), raw_output=result)

    __call__ = call


def _description_of(name: str, signature: Signature) -> str:
    written = inspect.signature(signature.function)
    shown = [each for each in written.parameters.values() if each.name not in signature.supplied]
    return f"{name}{written.replace(parameters=shown)}\n{inspect.getdoc(signature.function) or ''}"


class BaseToolSpec:
    __is_tool__ = True
    spec_functions: tuple[Any, ...] = ()

    def __new__(cls, *_: object, **__: object) -> "BaseToolSpec":
        """A subclass need not call this class's constructor."""
        spec = super().__new__(cls)
        spec.to_tool_list()
        return spec

    def to_tool_list(self, *_: object, **__: object) -> list[FunctionTool]:
        names = (each if isinstance(each, str) else each[0] for each in self.spec_functions)
        return [FunctionTool(getattr(self, name)) for name in names]


startup.adopt_function = FunctionTool
