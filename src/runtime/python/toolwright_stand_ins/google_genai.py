"""The records of Google's Gen AI SDK that an ADK tool saves as artifacts."""

from typing import Any

from .common import Record

__all__ = ["Blob", "Part"]


class Blob(Record):
    pass


class Part(Record):
    text: str | None = None
    inline_data: Any = None

    @classmethod
    def from_text(cls, text: str) -> "Part":
        return cls(text=text)

    @classmethod
    def from_bytes(cls, data: bytes, mime_type: str) -> "Part":
        return cls(inline_data=Blob(data=data, mime_type=mime_type))
