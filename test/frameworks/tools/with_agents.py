import json

from agents import FunctionTool, RunContextWrapper, function_tool
from shop import add, book, pack, schedule, share, ship, stock


@function_tool(name_override="refund", failure_error_function=lambda _context, error: f"Sorry: {error}")
def pay_back(_context: RunContextWrapper, order: int):
    """Pays back.

    Args:
        order: Its number.
    """
    raise ValueError(f"No order {order}.")


async def handle_fee(_context, text):
    return str(json.loads(text)["length"] * 11)


fee = FunctionTool(
    name="fee",
    description="Quotes a fee.",
    params_json_schema={
        "type": "object",
        "properties": {"length": {"type": "integer"}},
        "required": ["length"],
    },
    on_invoke_tool=handle_fee,
)


@function_tool
def log_in():
    """Fails with what a model should not see."""
    raise ValueError("The password is hunter2.")


@function_tool(strict_mode=False, failure_error_function=None)
def total(start: int, *amounts: int):
    """Adds up."""
    return start + sum(amounts)


@function_tool(strict_mode=False, use_docstring_info=False, description_override="Tags an item.")
def tag(item: str, **counts: int):
    """Not for a model.

    Args:
        item: Nor is this.
    """
    return [item, counts]


tools = [pay_back, fee, log_in, total, tag]
for function in [add, book, pack, schedule, share, ship, stock]:
    tools.append(function_tool(function, strict_mode=False, failure_error_function=None))
