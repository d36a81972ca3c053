"""The function tools of Google's Agent Development Kit. A session's state is the tool's `context`."""

import base64
import inspect
from typing import Any

from toolwright_runtime.missing import Partial
from toolwright_runtime.startup import Definition, startup

from .common import CALL_ID, AgentBase, Record, as_json, awaited, conversation, name_of
from .google_genai import Part
from .signature import Signature, mentions

__all__ = ["Agent", "Context", "FunctionTool", "LlmAgent", "LongRunningFunctionTool", "ToolContext"]


class ToolContext(Partial):
    function_call_id = invocation_id = CALL_ID
    agent_name, user_id = "agent", "user"

    def __init__(self) -> None:
        self.state = conversation()
        self.actions = Record()

    async def save_artifact(self, filename: str, artifact: Part) -> int:
        """Its versions are a list under `artifacts` in the context."""
        blob = artifact.inline_data
        saved = blob and {"base64": base64.b64encode(blob.data).decode(), "mime_type": blob.mime_type}
        versions = self.state.setdefault("artifacts", {}).setdefault(filename, [])
        versions.append(saved or {"text": artifact.text})
        return len(versions) - 1

    async def load_artifact(self, filename: str, version: int | None = None) -> Part | None:
        if not (versions := self.state.get("artifacts", {}).get(filename)):
            return None
        saved = versions[-1 if version is None else version]
        if "text" in saved:
            return Part.from_text(saved["text"])
        return Part.from_bytes(base64.b64decode(saved["base64"]), saved["mime_type"])

    async def list_artifacts(self) -> list[str]:
        return sorted(self.state.get("artifacts", {}))


Context = ToolContext


class FunctionTool(Partial):
    def __init__(self, func: Any, **_: object) -> None:
        self.func, self.name = func, name_of(func)
        self.agent_options: dict[str, Any] = {}
        self._signature = Signature(func, _supply)
        startup.register(Definition(self.name, self._describe, self._answer, self._signature.check, func))

    def _describe(self) -> dict[str, Any]:
        return {"description": inspect.getdoc(self.func), "inputSchema": self._signature.schema()}

    async def _answer(self, values: dict[str, Any]) -> object:
        # It often fills the state that the tools read.
        await self._call_back("before_agent_callback", callback_context=ToolContext())
        given = {"tool": self, "args": values, "tool_context": ToolContext()}
        result = await self._call_back("before_tool_callback", **given)
        if result is None:
            result = await awaited(self._signature.call(values))
        replaced = await self._call_back("after_tool_callback", **given, tool_response=result)
        return _response_of(result if replaced is None else replaced)

    async def _call_back(self, option: str, **given: Any) -> Any:
        """Gives the first answer."""
        callbacks = self.agent_options.get(option) or []
        for callback in callbacks if isinstance(callbacks, list) else [callbacks]:
            if answer := await awaited(callback(**given)):
                return answer
        return None


LongRunningFunctionTool = FunctionTool


def _supply(parameter: inspect.Parameter) -> type | None:
    is_context = parameter.name == "tool_context" or mentions(parameter.annotation, ToolContext)
    return ToolContext if is_context else None


def _response_of(result: Any) -> object:
    """Gemini takes only an object."""
    return as_json(result if isinstance(result, dict) else {"result": result})


class Agent(AgentBase):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for each in options.get("tools", ()):
            tool = FunctionTool(each) if inspect.isroutine(each) else each
            if isinstance(tool, FunctionTool):
                tool.agent_options = options


LlmAgent = Agent
startup.adopt_function = FunctionTool
