"""The helpers with which FastMCP and the MCP SDK send images, audio and files, and their content blocks."""

import base64
import contextlib
import json
import mimetypes
from pathlib import Path
from typing import Any

from .common import Record, as_json
from .mcp_types import AudioContent, ContentBlock, EmbeddedResource, ImageContent, McpRecord, TextContent

__all__ = ["Audio", "File", "Image"]


class Media(Record):
    _kind, _usual_format = "application", "octet-stream"

    def __init__(
        self, path: Any = None, data: bytes | None = None, format: str | None = None, name: str = "", **_: Any
    ) -> None:
        if (path is None) == (data is None):
            raise ValueError("Either path or data must be provided")
        self.path, self.data, self._format, self._name = path and Path(path), data, format, name

    def block(self, mime_type: str | None = None) -> Any:
        kind = ImageContent if self._kind == "image" else AudioContent
        return kind(data=base64.b64encode(self._bytes()).decode(), mimeType=mime_type or self._mime_type())

    def _bytes(self) -> bytes:
        return bytes(self.path.read_bytes()) if self.data is None else self.data

    def _mime_type(self) -> str:
        file = f"file.{self._format}" if self._format else str(self.path)
        guessed = mimetypes.guess_type(file, strict=False)[0]
        return (guessed or f"{self._kind}/{self._format or self._usual_format}").replace("audio/x-", "audio/")


class Image(Media):
    _kind, _usual_format = "image", "png"
    to_image_content = Media.block

    def to_data_uri(self, mime_type: str | None = None) -> str:
        block = self.block(mime_type)
        return f"data:{block.mimeType};base64,{block.data}"


class Audio(Media):
    _kind, _usual_format = "audio", "wav"
    to_audio_content = Media.block


class File(Media):
    def block(self, mime_type: str | None = None) -> Any:
        is_text = self._format in ("plain", "text", "md", "markdown")
        mime_type = mime_type or ("text/plain" if is_text else self._mime_type())
        file = self.path or Path(self._name or "resource")
        extension = "" if file.suffix else f".{self._format or 'bin'}"
        resource = McpRecord(uri=f"file:///{file.name}{extension}", mimeType=mime_type)
        if mime_type.startswith("text/"):
            with contextlib.suppress(UnicodeDecodeError):
                resource.text = self._bytes().decode()
        if resource.text is None:
            resource.blob = base64.b64encode(self._bytes()).decode()
        return EmbeddedResource(resource=resource)

    to_resource_content = block


def holds_content(result: object) -> bool:
    items = result if isinstance(result, list | tuple) else [result]
    return any(isinstance(item, ContentBlock | Media) for item in items)


def content_of(result: Any) -> list[Any]:
    if isinstance(result, list | tuple) and (holds_content(result) or not result):
        return [block for item in result for block in content_of(item)]
    if isinstance(result, ContentBlock | Media):
        return [result.block() if isinstance(result, Media) else result]
    if result is None:
        return []
    value = as_json(result)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return [TextContent(text=text)]
