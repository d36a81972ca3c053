"""What tools use of the OpenAI Agents SDK. A tool is given only the definitions that it needs."""

import mimetypes
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}


def run_context() -> SimpleNamespace:
    return SimpleNamespace(context=context, tool_call_id="call_1")


def ToolOutputText(**fields: Any) -> dict[str, Any]:
    return {"type": "text", **fields}


def split_data_url(url: str) -> tuple[str, str]:
    """Its media type and its base64. The type is empty if it is only base64."""
    head, _, data = url.rpartition(",")
    return head.removeprefix("data:").partition(";")[0], data


def ToolOutputImage(image_url: str | None = None, file_id: str | None = None, **_: Any) -> dict[str, Any]:
    if not image_url or ";base64," not in image_url:
        return {"type": "resource_link", "uri": image_url or file_id, "name": "image"}
    mime_type, data = split_data_url(image_url)
    return {"type": "image", "mimeType": mime_type, "data": data}


def ToolOutputFileContent(
    file_data: str | None = None,
    file_url: str | None = None,
    file_id: str | None = None,
    filename: str | None = None,
    **_: Any,
) -> dict[str, Any]:
    name = filename or "file"
    if file_data is None:
        return {"type": "resource_link", "uri": file_url or file_id, "name": name}
    stated, data = split_data_url(file_data)
    mime_type = stated or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return {"type": "resource", "resource": {"uri": f"file:///{name}", "mimeType": mime_type, "blob": data}}
