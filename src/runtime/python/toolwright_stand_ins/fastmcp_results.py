"""FastMCP writes a result as its function's return type says, so a subclass's own fields are not sent."""

import base64
from typing import Any

from .common import as_json
from .mcp_media import holds_content
from .mcp_types import CallToolResult, ToolError


def serialized(result: Any, returned: Any, has_implied_schema: bool) -> Any:
    """Content stays as it is. A client refuses data that is not of the output schema's type."""
    if isinstance(result, CallToolResult) or holds_content(result):
        return result
    if isinstance(result, bytes):
        return _text_of(result)
    data = as_json(result, by_alias=False, annotation=returned or Any)
    if has_implied_schema and not _fits(data, returned):
        kind = type(result).__name__
        raise ToolError(
            f"The result, of type {kind}, is no valid {returned.__name__}, which its function promises."
        )
    return data


def _text_of(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return base64.b64encode(data).decode()


def _fits(data: Any, returned: Any) -> bool:
    """As JSON Schema sees it, where 2.0 is an integer. Only these types are sure to have a schema."""
    if returned in (int, float):
        return type(data) in (int, float) and (returned is float or data == int(data))
    return returned not in (str, bool, dict) or type(data) is returned
