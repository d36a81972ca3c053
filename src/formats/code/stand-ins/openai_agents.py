"""What tools use of the OpenAI Agents SDK. A tool is given only the definitions that it needs."""

from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}


def run_context() -> SimpleNamespace:
    return SimpleNamespace(context=context, tool_call_id="call_1")


def ToolOutputText(**fields: Any) -> dict[str, Any]:
    return {"type": "text", **fields}


def ToolOutputImage(**fields: Any) -> dict[str, Any]:
    return {"type": "image", **fields}
