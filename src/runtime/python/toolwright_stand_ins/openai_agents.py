"""The OpenAI Agents SDK's function tools."""

import json
import mimetypes
from typing import Any

from toolwright_runtime.errors import MaskedError, RuleError
from toolwright_runtime.faults import Invalid
from toolwright_runtime.missing import Missing, Partial
from toolwright_runtime.startup import Definition, startup

from .common import CALL_ID, AgentBase, PassedState, Record, as_printed, awaited, decorating
from .docstrings import docstring_of
from .signature import Signature, supplying

__all__ = [
    *("Agent", "FunctionTool", "RunContextWrapper", "Runner", "ToolContext", "function_tool", "tool"),
    *("ModelBehaviorError", "ToolOutputFileContent", "ToolOutputImage", "ToolOutputText"),
]


class ModelBehaviorError(Exception):
    pass


class Agent(AgentBase):
    pass


class Runner(Partial):
    @staticmethod
    def run(*_: object, context: object = None, **__: object) -> Missing:
        return PassedState.reach_model("Runner.run", context)

    run_sync = run_streamed = run


class RunContextWrapper(Partial):
    tool_call_id = CALL_ID

    def __init__(self, context: object = None, **_: object) -> None:
        self.context = PassedState.current() if context is None else context


ToolContext = RunContextWrapper


class FunctionTool(Record):
    """Its own handler reads the arguments, from JSON text."""

    def __init__(
        self, name: str, description: str, params_json_schema: Any, on_invoke_tool: Any, **more: Any
    ) -> None:
        fields = {"params_json_schema": params_json_schema, "on_invoke_tool": on_invoke_tool}
        super().__init__(name=name, description=description, **fields, **more)

        async def call(arguments: dict[str, Any]) -> object:
            return _output_of(await awaited(on_invoke_tool(ToolContext(), json.dumps(arguments))))

        described = {"description": description, "inputSchema": params_json_schema}
        startup.register(Definition(name, lambda: described, call, made_from=on_invoke_tool))


def function_tool(first: Any = None, /, **options: Any) -> Any:
    return decorating(_tool_of, first or options.pop("func", None), options)


tool = function_tool


def _tool_of(function: Any, **options: Any) -> Record:
    failure_error_function = options.get("failure_error_function")
    docstring = docstring_of(function if options.get("use_docstring_info", True) else None)
    name = options.get("name_override") or function.__name__
    description = options.get("description_override") or docstring.introduction
    signature = Signature(
        function, supplying(RunContextWrapper), descriptions=docstring.parameters, has_variadic_inputs=True
    )

    def check(arguments: dict[str, Any]) -> dict[str, Any] | ModelBehaviorError:
        try:
            return signature.check(arguments)
        except Invalid:
            if not failure_error_function:
                raise
            return ModelBehaviorError(f"Invalid JSON input for tool {name}")

    async def call(values: Any) -> Any:
        try:
            if isinstance(values, ModelBehaviorError):
                raise values
            return await awaited(signature.call(values))
        except Exception as error:
            if isinstance(error, RuleError):
                raise
            if "failure_error_function" not in options:
                raise MaskedError("An error occurred while running the tool.") from error
            if not failure_error_function:
                raise
            return await awaited(failure_error_function(ToolContext(), error))

    async def answer(values: Any) -> object:
        return _output_of(await call(values))

    def describe() -> dict[str, Any]:
        return {"description": description or None, "inputSchema": signature.schema()}

    startup.register(Definition(name, describe, answer, check, function))
    return Record(
        name=name,
        description=description,
        params_json_schema=signature.schema(),
        on_invoke_tool=lambda _context, text: call(check(json.loads(text or "{}"))),
    )


class ToolOutputText(Record):
    def block(self) -> dict[str, Any]:
        return {"type": "text", "text": vars(self)["text"]}


class ToolOutputImage(ToolOutputText):
    def block(self) -> dict[str, Any]:
        url = vars(self).get("image_url") or vars(self).get("file_id") or ""
        if ";base64," not in url:
            return {"type": "resource_link", "uri": url, "name": "image"}
        mime_type, data = _split_data_url(url)
        return {"type": "image", "mimeType": mime_type, "data": data}


class ToolOutputFileContent(ToolOutputText):
    def block(self) -> dict[str, Any]:
        fields = vars(self)
        name = fields.get("filename") or "file"
        if fields.get("file_data") is None:
            return {
                "type": "resource_link",
                "uri": fields.get("file_url") or fields.get("file_id"),
                "name": name,
            }
        stated, data = _split_data_url(fields["file_data"])
        mime_type = stated or mimetypes.guess_type(name)[0] or "application/octet-stream"
        return {
            "type": "resource",
            "resource": {"uri": f"file:///{name}", "mimeType": mime_type, "blob": data},
        }


def _split_data_url(url: str) -> tuple[str, str]:
    """Its media type and its base64. The type is empty if it is only base64."""
    head, _, data = url.rpartition(",")
    return head.removeprefix("data:").partition(";")[0], data


def _output_of(result: Any) -> object:
    items = result if isinstance(result, list | tuple) else [result]
    if items and all(isinstance(item, ToolOutputText) for item in items):
        return [item.block() for item in items]
    return as_printed(result)
