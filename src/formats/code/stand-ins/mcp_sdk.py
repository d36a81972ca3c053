"""What tools use of FastMCP and of the MCP SDK. A tool is given only the definitions that it needs."""

import base64
import inspect
import json
import logging
import mimetypes
import pathlib
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}


class Context:
    request_id = "1"
    session_id = "1"
    client_id = None
    lifespan_context: Any = None

    @property
    def request_context(self) -> Any:
        return self

    async def info(self, message: object, *_: Any, **__: Any) -> None:
        print(message)

    debug = warning = error = info

    async def log(self, *values: object, **named: object) -> None:
        print(*values, *named.values())

    async def report_progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None:
        print(f"Progress: {progress}", f"of {total}" if total else "", message or "")

    async def get_state(self, key: str) -> Any:
        return context.get(key)

    async def set_state(self, key: str, value: object) -> None:
        context[key] = value


lifespan = asynccontextmanager


def in_lifespan(start: Any, function: Any) -> Any:
    async def call(*values: Any, **named: Any) -> Any:
        async with start(None) as state:
            Context.lifespan_context = state
            result = function(*values, **named)
            return await result if inspect.isawaitable(result) else result

    return call


class ToolError(Exception):
    pass


class McpError(Exception):
    pass


class MCPError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)


def ErrorData(message: str, **_: Any) -> str:
    return message


INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603


class ContentBlock(SimpleNamespace):
    type = "text"

    def __init__(self, **fields: Any) -> None:
        super().__init__(**{"type": self.type, **fields})


class TextContent(ContentBlock):
    pass


class ImageContent(ContentBlock):
    type = "image"


class AudioContent(ContentBlock):
    type = "audio"


class ResourceLink(ContentBlock):
    type = "resource_link"


class EmbeddedResource(ContentBlock):
    type = "resource"


BlobResourceContents = SimpleNamespace
TextResourceContents = SimpleNamespace


def media_type(path: Any, format: str | None, kind: str, usual: str) -> str:
    """`kind` is the part before the slash, for a format that is no known file extension."""
    guessed, _ = mimetypes.guess_type(f"file.{format}" if format else str(path), strict=False)
    return (guessed or f"{kind}/{format or usual}").replace("audio/x-", "audio/").lower()


def bytes_of(path: Any, data: bytes | None) -> bytes:
    if (path is None) == (data is None):
        raise ValueError("Either path or data must be provided")
    return pathlib.Path(path).read_bytes() if data is None else data


class Image(ImageContent):
    def __init__(
        self, path: Any = None, data: bytes | None = None, format: str | None = None, **_: Any
    ) -> None:
        super().__init__(data=bytes_of(path, data), mimeType=media_type(path, format, "image", "png"))

    def to_image_content(self, mime_type: str | None = None) -> ImageContent:
        return ImageContent(data=base64.b64encode(self.data).decode(), mimeType=mime_type or self.mimeType)

    def to_data_uri(self, mime_type: str | None = None) -> str:
        return f"data:{mime_type or self.mimeType};base64,{base64.b64encode(self.data).decode()}"


class Audio(AudioContent):
    def __init__(
        self, path: Any = None, data: bytes | None = None, format: str | None = None, **_: Any
    ) -> None:
        mime_type = media_type(path, format, "audio", "wav").replace("video/", "audio/")
        super().__init__(data=bytes_of(path, data), mimeType=mime_type)

    def to_audio_content(self, mime_type: str | None = None) -> AudioContent:
        return AudioContent(data=base64.b64encode(self.data).decode(), mimeType=mime_type or self.mimeType)


class File(EmbeddedResource):
    def __init__(
        self,
        path: Any = None,
        data: bytes | None = None,
        format: str | None = None,
        name: str | None = None,
        **_: Any,
    ) -> None:
        content = bytes_of(path, data)
        kind = "text" if format in ("plain", "text", "md", "markdown") else "application"
        mime_type = media_type(path, format, kind, "octet-stream")
        file = pathlib.Path(path or name or "resource")
        extension = "" if file.suffix else f".{format or 'bin'}"
        resource: dict[str, object] = {
            "uri": f"file:///{file.name}{extension}",
            "mimeType": mime_type,
            "blob": content,
        }
        if mime_type.startswith("text/"):
            with suppress(UnicodeDecodeError):
                resource["text"] = content.decode()
                del resource["blob"]
        super().__init__(resource=resource)

    def to_resource_content(self) -> EmbeddedResource:
        return self


class ToolResult(SimpleNamespace):
    def __init__(self, content: Any = None, structured_content: object = None, **fields: Any) -> None:
        has_blocks = isinstance(content, list | tuple) and any(
            isinstance(item, ContentBlock) for item in content
        )
        items = content if has_blocks else [] if content is None else [content]
        super().__init__(
            content=[as_block(item) for item in items], structured_content=structured_content, **fields
        )


def as_block(item: object) -> ContentBlock:
    if isinstance(item, ContentBlock):
        return item
    return TextContent(
        text=item
        if isinstance(item, str)
        else json.dumps(item, ensure_ascii=False, separators=(",", ":"), default=as_json)
    )


def as_json(value: Any) -> object:
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)


CallToolRequestParams = SimpleNamespace
CallToolResult = SimpleNamespace

types = SimpleNamespace(
    TextContent=TextContent,
    ImageContent=ImageContent,
    AudioContent=AudioContent,
    ResourceLink=ResourceLink,
    EmbeddedResource=EmbeddedResource,
    BlobResourceContents=BlobResourceContents,
    TextResourceContents=TextResourceContents,
    CallToolResult=CallToolResult,
)


def get_context() -> Context:
    return Context()


def CurrentContext() -> Context:
    return Context()


def get_logger(name: str) -> logging.Logger:
    return logging.getLogger(name)
