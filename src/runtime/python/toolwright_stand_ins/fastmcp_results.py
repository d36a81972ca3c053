"""FastMCP writes a result as its function's return type says, so a subclass's own fields are not sent."""

from typing import Any

from .common import as_json
from .mcp_media import holds_content
from .mcp_types import CallToolResult, ToolError
from .signature import pydantic, schema_of

JSON_TYPES: dict[str, tuple[type, ...]] = {
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "object": (dict,),
    "string": (str,),
}


def serialized(result: Any, returned: Any, has_implied_schema: bool) -> Any:
    """Content stays as it is. A client refuses data that is not of the output schema's type."""
    if isinstance(result, CallToolResult) or holds_content(result):
        return result
    data = as_json(result, by_alias=False, annotation=returned or Any)
    promised = _json_type(returned) if has_implied_schema else None
    is_whole = promised == "integer" and isinstance(data, float) and data.is_integer()
    if promised in JSON_TYPES and type(data) not in JSON_TYPES[promised] and not is_whole:
        raise ToolError(
            f"The result is of type {type(result).__name__}, and the return type promises {promised}."
        )
    return data


def _json_type(returned: Any) -> Any:
    if not pydantic:
        return None
    try:
        named = schema_of(returned, "serialization").get("type")
    except pydantic.PydanticUserError:
        return None
    return named if isinstance(named, str) else None
