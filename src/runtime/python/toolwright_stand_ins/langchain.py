"""LangChain's tools."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from toolwright_runtime import with_pydantic
from toolwright_runtime.faults import Invalid
from toolwright_runtime.startup import Definition, startup

from .common import CALL_ID, Model, as_printed, awaited, decorating, made_from, skipped_call
from .docstrings import docstring_of
from .langgraph import InjectedToolArg, ToolMessage, output_of, supply
from .signature import Signature, mentions, pydantic, schema_of

__all__ = ["BaseModel", "BaseTool", "Field", "StructuredTool", "Tool", "ToolException", "tool"]

# Before version 1, LangChain handed these on.
BaseModel, Field = (pydantic.BaseModel, pydantic.Field) if pydantic else (None, None)


class ToolException(Exception):
    pass


class _Annotating(type(Model)):  # type: ignore[misc]
    """Before version 0.3, a subclass could set a field without an annotation."""

    def __new__(cls, name: str, bases: Any, members: dict[str, Any], **options: Any) -> Any:
        inherited = {field for base in bases for field in getattr(base, "model_fields", ())}
        try:
            return super().__new__(cls, name, bases, dict(members), **options)
        except Exception as error:
            if getattr(error, "code", "") != "model-field-overridden":
                raise
        given = {field: Any for field in inherited & members.keys()}
        declared = inspect.get_annotations(type(name, (), dict(members)))
        return super().__new__(cls, name, bases, members | {"__annotations__": declared | given}, **options)


class BaseTool(Model, metaclass=_Annotating):  # type: ignore[misc]
    __is_tool__ = True
    model_config = {"arbitrary_types_allowed": True, "extra": "allow"}  # noqa: RUF012

    name: str
    description: str = ""
    args_schema: Any = None
    return_direct: bool = False
    response_format: str = "content"
    handle_tool_error: Any = False
    handle_validation_error: Any = False

    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        self._register_tool()

    def _register_tool(self) -> None:
        function = _signature(self).function
        self._owner_id = id(self)
        self._definition = Definition(
            self.name,
            lambda: {"description": self.description.strip(), "inputSchema": _schema(self)},
            lambda values: _answer(self, values),
            None if isinstance(self.args_schema, dict) else lambda arguments: _check_call(self, arguments),
            made_from(function),
        )
        startup.register(self._definition)

    def __setattr__(self, field: str, value: Any) -> None:
        super().__setattr__(field, value)
        if field != "name" or not hasattr(self, "_definition"):
            return
        if self._owner_id == id(self):
            self._definition.rename(value)
        else:
            # A copy still holds the definition of its original.
            self._register_tool()

    @property
    def args(self) -> Any:
        return (_schema(self) or {}).get("properties", {})

    def invoke(self, input: Any, *_: object, **__: object) -> Any:
        if not startup.is_calling:
            return skipped_call(self.name)
        return _finish(self, input, _handling(self, lambda: _signature(self).call(_values(self, input))))

    async def ainvoke(self, input: Any, *_: object, **__: object) -> Any:
        if not startup.is_calling:
            return skipped_call(self.name)
        return _finish(self, input, await _run(self, _values(self, input)))

    run, arun = invoke, ainvoke


class StructuredTool(BaseTool):
    func: Any = None
    coroutine: Any = None
    parse_docstring: bool = False

    @classmethod
    def from_function(
        cls,
        func: Any = None,
        coroutine: Any = None,
        name: Any = None,
        description: Any = None,
        **options: Any,
    ) -> Any:
        function = func or coroutine
        docstring = docstring_of(function)
        if options.get("parse_docstring"):
            blocks = re.split(r"\n\n(?:Args|Returns|Example):", docstring.whole)[0]
            description = description or " ".join(blocks.split("\n\n"))
        description = description or docstring.whole or getattr(options.get("args_schema"), "__doc__", "")
        name = name or function.__name__
        return cls(name=name, func=func, coroutine=coroutine, description=description or "", **options)


class Tool(StructuredTool):
    """It takes one text."""

    def __init__(self, name: str, func: Any = None, description: str = "", **fields: Any) -> None:
        super().__init__(name=name, func=func, description=description, **fields)

    @classmethod
    def from_function(cls, func: Any = None, *values: Any, **options: Any) -> Any:
        return cls(func=func, **dict(zip(("name", "description"), values, strict=False)), **options)


def tool(first: Any = None, function: Any = None, /, **options: Any) -> Any:
    def make(decorated: Any, **given: Any) -> Any:
        if inspect.isclass(decorated):
            given = {"args_schema": decorated} | given
        return StructuredTool.from_function(decorated, **given)

    made = decorating(make, first or options.pop("name_or_callable", None), options)
    return made(function) if function else made


startup.adopt_function = tool


def _signature(tool: Any) -> Signature:
    methods = (getattr(tool, name, None) for name in ("func", "coroutine", "_run", "_arun"))
    function: Any = next(filter(None, methods), None)
    if isinstance(tool, Tool):
        return Signature(_with_one_input(function, bool(tool.args_schema)))
    notes = docstring_of(function).parameters if getattr(tool, "parse_docstring", False) else {}
    return Signature(
        function, supply, descriptions={name: " ".join(text.split()) for name, text in notes.items()}
    )


def _with_one_input(function: Any, has_schema: bool) -> Callable[..., Any]:
    def with_text(tool_input: str) -> Any:
        return function(tool_input)

    return (lambda **values: function(*values.values())) if has_schema else with_text


def _schema(tool: Any) -> dict[str, Any] | None:
    model = tool.args_schema
    if model is None or isinstance(model, dict):
        return model or _signature(tool).schema()
    schema = schema_of(model)
    schema.pop("description", None)
    for name, field in getattr(model, "model_fields", {}).items():
        if any(mentions(part, InjectedToolArg) for part in (field.annotation, *field.metadata)):
            del schema["properties"][name]
            schema["required"] = [each for each in schema.get("required", []) if each != name]
    return schema


def _check(tool: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    signature = _signature(tool)
    if tool.args_schema is None:
        return signature.check(arguments)
    if isinstance(tool.args_schema, dict):
        return arguments
    fields = getattr(tool.args_schema, "model_fields", {})
    supplied = {name: make() for name, make in signature.supplied.items() if name in fields}
    return dict(with_pydantic.convert_model(supplied | arguments, tool.args_schema))


def _check_call(tool: Any, arguments: dict[str, Any]) -> dict[str, Any] | str:
    """A text is the tool's own answer to faulty arguments."""
    try:
        return _check(tool, arguments)
    except Invalid as error:
        if not (handler := tool.handle_validation_error):
            raise
        own = handler(error) if callable(handler) else handler
        return own if isinstance(own, str) else "Tool input validation error"


def _values(tool: Any, given: Any) -> dict[str, Any]:
    """`invoke` takes the arguments, a model's whole call, or a text for the first input."""
    if isinstance(given, str):
        first = {next(iter(tool.args), None) or _signature(tool).inputs[0].name: given}
        _check(tool, first)
        # It goes to the function as it is, without the schema's defaults.
        return first
    return _check(tool, given["args"] if given.get("type") == "tool_call" else given)


def _handling(tool: Any, work: Callable[[], Any]) -> Any:
    try:
        return work()
    except ToolException as error:
        return _handle(tool, error)


def _handle(tool: Any, error: ToolException) -> Any:
    handler = tool.handle_tool_error
    if not handler:
        raise error
    text = handler(error) if callable(handler) else handler if isinstance(handler, str) else str(error)
    return (text, None) if tool.response_format == "content_and_artifact" else text


async def _run(tool: Any, values: dict[str, Any]) -> Any:
    try:
        try:
            return await awaited(_signature(tool).call(values))
        except NotImplementedError:
            # A class may have `_run` only to refuse it.
            if not hasattr(tool, "_arun"):
                raise
            return await Signature(tool._arun, supply).call(values)
    except ToolException as error:
        return _handle(tool, error)


def _finish(tool: Any, given: Any, result: Any) -> Any:
    content, artifact = result if tool.response_format == "content_and_artifact" else (result, None)
    if isinstance(given, dict) and given.get("type") == "tool_call":
        return ToolMessage(content, artifact=artifact, tool_call_id=given.get("id", CALL_ID), name=tool.name)
    return content


async def _answer(tool: Any, values: dict[str, Any] | str) -> object:
    if isinstance(values, str):
        return values
    result = await _run(tool, values)
    content, artifact = result if tool.response_format == "content_and_artifact" else (result, None)
    return output_of(as_printed(content), artifact)
