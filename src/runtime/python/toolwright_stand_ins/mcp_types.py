"""MCP's data classes, under the field names of both versions of the SDK."""

import contextlib
import json
import re
from typing import Any

from .common import Record, as_json

__all__ = [
    *("Annotations", "AudioContent", "BlobResourceContents", "CallToolRequestParams", "CallToolResult"),
    *(
        "ContentBlock",
        "EmbeddedResource",
        "ErrorData",
        "Icon",
        "ImageContent",
        "ListToolsResult",
        "ResourceLink",
    ),
    *("TextContent", "TextResourceContents", "Tool", "ToolAnnotations", "McpError", "MCPError", "ToolError"),
    *("INTERNAL_ERROR", "INVALID_PARAMS", "INVALID_REQUEST", "METHOD_NOT_FOUND"),
]

INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32600, -32601, -32602, -32603


def _on_the_wire(name: str) -> str:
    return "_meta" if name in ("meta", "_meta") else re.sub(r"_(\w)", lambda found: found[1].upper(), name)


class McpRecord(Record):
    def __init__(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[_on_the_wire(name)] = value

    def __getattr__(self, name: str) -> Any:
        """A field that was not given is optional."""
        if name.startswith(("_", "model_")):
            raise AttributeError(name)
        return vars(self).get(_on_the_wire(name))

    def model_dump(self, **_: object) -> dict[str, Any]:
        return {name: _dumped(value) for name, value in vars(self).items() if value is not None}


def _dumped(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_dumped(item) for item in value]
    return value.model_dump() if isinstance(value, McpRecord) else as_json(value)


class ContentBlock(McpRecord):
    _type = ""

    def __init__(self, **fields: Any) -> None:
        super().__init__(**{"type": self._type, **fields})


def _record(name: str, block_type: str = "") -> Any:
    return type(name, (ContentBlock if block_type else McpRecord,), {"_type": block_type})


TextContent = _record("TextContent", "text")
ImageContent = _record("ImageContent", "image")
AudioContent = _record("AudioContent", "audio")
ResourceLink = _record("ResourceLink", "resource_link")
EmbeddedResource = _record("EmbeddedResource", "resource")
Annotations = _record("Annotations")
BlobResourceContents = _record("BlobResourceContents")
CallToolRequestParams = _record("CallToolRequestParams")
CallToolResult = _record("CallToolResult")
ErrorData = _record("ErrorData")
Icon = _record("Icon")
ListToolsResult = _record("ListToolsResult")
TextResourceContents = _record("TextResourceContents")
Tool = _record("Tool")
ToolAnnotations = _record("ToolAnnotations")


class ToolError(Exception):
    pass


class McpError(Exception):
    def __init__(self, code: Any, message: str = "", data: object = None) -> None:
        """Version 1 of the SDK takes all three as one `ErrorData`."""
        self.error = code if isinstance(code, McpRecord) else ErrorData(code=code, message=message, data=data)
        self.code, self.message = self.error.code, self.error.message
        super().__init__(self.message)


MCPError = McpError


def annotations_of(annotations: Any, title: str | None) -> dict[str, Any] | None:
    fields = annotations if isinstance(annotations, dict) else vars(annotations or Record())
    return McpRecord(**{"title": title, **fields}).model_dump() or None


def output_of(result: Any) -> object:
    """Its text or its structured content, if it says no more than that. Any other keeps MCP's shape."""
    whole = result.model_dump()
    whole.setdefault("content", [])
    if whole.pop("isError", False):
        return whole | {"isError": True}
    if "_meta" in whole or any(block.get("type") != "text" for block in whole["content"]):
        return whole
    text = "\n".join(block["text"] for block in whole["content"])
    if "structuredContent" not in whole:
        return text
    with contextlib.suppress(ValueError):
        if not text or json.loads(text) == whole["structuredContent"]:
            return whole["structuredContent"]
    return whole
