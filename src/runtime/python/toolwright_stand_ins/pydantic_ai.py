"""Pydantic AI's tools."""

import base64
import dataclasses
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from toolwright_runtime import with_pydantic
from toolwright_runtime.missing import Missing, Partial
from toolwright_runtime.startup import Definition, startup

from .common import CALL_ID, AgentBase, PassedState, Record, as_json, awaited, decorating
from .docstrings import docstring_of
from .signature import Signature, mentions, pydantic, schema_of

__all__ = ["Agent", "BinaryContent", "FunctionToolset", "ModelRetry", "RunContext", "Tool", "ToolReturn"]


class ModelRetry(Exception):
    pass


class RunContext(Partial):
    tool_call_id, retry, run_step = CALL_ID, 0, 1

    def __init__(self) -> None:
        self.deps = PassedState.current()


class BinaryContent(Record):
    def __init__(self, data: bytes, media_type: str, **_: object) -> None:
        super().__init__(base64=base64.b64encode(data).decode(), media_type=media_type)


class ToolReturn(Record):
    def __init__(self, return_value: Any, content: Any = None, metadata: Any = None) -> None:
        super().__init__(sent=return_value if content is None else [return_value, content])


class Tool:
    def __init__(self, function: Any, *, takes_ctx: bool | None = None, **options: Any) -> None:
        self.function, self.name = function, options.get("name") or function.__name__
        self._docstring = docstring_of(function)
        self._description = options.get("description")
        self._validate = options.get("args_validator")

        def supply(parameter: Any) -> Any:
            is_first = parameter.name == next(iter(self._signature.declared.parameters))
            return (
                RunContext if is_first and (takes_ctx or mentions(parameter.annotation, RunContext)) else None
            )

        notes = self._docstring.parameters
        self._signature: Signature = Signature(
            function, supply, descriptions=notes, refuses_extra=True, has_variadic_inputs=True
        )
        self.definition = Definition(self.name, self._describe, self._call, self._check, function)
        startup.register(self.definition)

    @classmethod
    def from_schema(
        cls,
        function: Any,
        name: str,
        description: str | None,
        json_schema: Any,
        takes_ctx: bool = False,
        **options: Any,
    ) -> "Tool":
        def by_keyword(**values: Any) -> Any:
            return function(RunContext(), **values) if takes_ctx else function(**values)

        tool = cls(by_keyword, name=name, **options)
        tool.definition.describe = lambda: {"description": description, "inputSchema": json_schema}
        tool.definition.made_from = function
        return tool

    def __class_getitem__(cls, _parameters: object) -> type:
        return cls

    @property
    def _whole(self) -> Any:
        """A lone parameter that is a record has its fields as the tool's inputs."""
        inputs = self._signature.inputs
        kind = inputs[0].annotation if len(inputs) == 1 and pydantic else None
        is_record = hasattr(kind, "model_fields") or hasattr(kind, "__required_keys__")
        return inputs[0] if is_record or dataclasses.is_dataclass(kind) else None

    @property
    def _kwargs(self) -> str | None:
        """The parameter that takes the arguments that no other has."""
        return self._signature.variadic(Parameter.VAR_KEYWORD)

    def _describe(self) -> dict[str, Any]:
        schema = schema_of(self._whole.annotation) if self._whole else self._signature.schema()
        if schema and self._kwargs:
            schema["additionalProperties"] = schema["properties"].pop(self._kwargs)["additionalProperties"]
        text, returns = self._docstring.introduction, self._docstring.returns
        if returns:
            summary = f"<summary>{text}</summary>\n" if text else ""
            text = f"{summary}<returns>\n<description>{returns}</description>\n</returns>"
        description = self._description or text or (schema or {}).pop("description", None)
        return {"description": description, "inputSchema": schema}

    def _check(self, arguments: dict[str, Any]) -> dict[str, Any]:
        if self._kwargs:
            names = {each.name for each in self._signature.inputs} - {self._kwargs}
            own = {key: value for key, value in arguments.items() if key in names}
            others = {key: value for key, value in arguments.items() if key not in names}
            arguments = own | {self._kwargs: others}
        if not self._whole:
            return self._signature.check(arguments)
        name, record = self._whole.name, self._whole.annotation
        # A model may also send it under the parameter's name.
        is_wrapped = arguments.keys() == {name} and name not in schema_of(record).get("properties", {})
        return {name: with_pydantic.convert(arguments[name] if is_wrapped else arguments, record)}

    async def _call(self, values: dict[str, Any]) -> object:
        if self._validate:
            named = dict(values)
            others = named.pop(self._kwargs or "", {})
            await awaited(self._validate(RunContext(), **named, **others))
        result = await awaited(self._signature.call(values))
        return as_json(vars(result)["sent"] if isinstance(result, ToolReturn) else result)


class FunctionToolset(AgentBase):
    def __init__(self, tools: Any = (), **options: Any) -> None:
        super().__init__(**options)
        made = (
            each if isinstance(each, Tool) else Tool(each) for each in tools if not isinstance(each, Missing)
        )
        self._definitions = [tool.definition for tool in made]
        self._views: list[tuple[FunctionToolset, Callable[[str], str]]] = []
        """The toolsets that offer its tools under other names, each with what gives those."""
        self._is_given_to_agent = False

    def add_function(self, function: Any, **options: Any) -> Any:
        self.add_tool(Tool(function, **options))
        return function

    def add_tool(self, tool: Tool) -> None:
        self._hold(tool.definition)

    def prefixed(self, prefix: str) -> "FunctionToolset":
        return self._view(lambda name: f"{prefix}_{name}")

    def renamed(self, name_map: dict[str, str]) -> "FunctionToolset":
        new_names = {old: new for new, old in name_map.items()}
        return self._view(lambda name: new_names.get(name, name))

    def _view(self, new_name: Callable[[str], str]) -> "FunctionToolset":
        view = FunctionToolset()
        self._views.append((view, new_name))
        for definition in self._definitions:
            self._hand_on(definition, view, new_name)
        return view

    def _hold(self, definition: Definition) -> None:
        self._definitions.append(definition)
        for view, new_name in self._views:
            self._hand_on(definition, view, new_name)

    def _hand_on(
        self, definition: Definition, view: "FunctionToolset", new_name: Callable[[str], str]
    ) -> None:
        """A copy, since one toolset may be offered under several prefixes."""
        copy = dataclasses.replace(definition)
        copy.rename(new_name(definition.name))
        kept = [each for each in startup.definitions if each is not definition or self._is_given_to_agent]
        startup.definitions = [*kept, copy]
        view._hold(copy)

    def tool(self, first: Any = None, /, **options: Any) -> Any:
        return decorating(self.add_function, first, options)

    tool_plain = tool


class Agent(FunctionToolset):
    def __init__(self, model: object = None, *, tools: Any = (), **options: Any) -> None:
        kept = {key: value for key, value in options.items() if not hasattr(Agent, key)}
        super().__init__(tools, model=model, **kept)
        for toolset in options.get("toolsets") or ():
            if isinstance(toolset, FunctionToolset):
                toolset._is_given_to_agent = True
                startup.definitions += [
                    each for each in toolset._definitions if each not in startup.definitions
                ]

    def tool(self, first: Any = None, /, **options: Any) -> Any:
        return decorating(self.add_function, first, options | {"takes_ctx": True})

    def system_prompt(self, first: Any = None, /, **_: object) -> Any:
        return first or (lambda function: function)

    instructions = output_validator = system_prompt

    def run(self, *_: object, deps: object = None, **__: object) -> Missing:
        return PassedState.reach_model("Agent.run", deps)

    run_sync = run_stream = run_stream_sync = run_stream_events = iter = to_cli = to_cli_sync = run


startup.adopt_function = Tool
