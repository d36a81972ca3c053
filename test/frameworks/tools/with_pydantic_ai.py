from pydantic_ai import ModelRetry, RunContext, Tool
from shop import Address, add, book, pack, schedule, share, ship, stock


def label(address: Address) -> Address:
    """Checks an address."""
    return address


def refund(_context: RunContext, order: int) -> str:
    """Pays back.

    Args:
        order: Its number.
    """
    raise ModelRetry(f"No order {order}.")


def find(item: str, **counts: int) -> list:
    """Finds an item."""
    return [item, counts]


schema = {"type": "object", "properties": {"length": {"type": "integer"}}}
double = Tool.from_schema(
    lambda length: 2 * length, name="double", description="Doubles.", json_schema=schema
)
tools = [Tool(label), Tool(refund), Tool(find), double]
for function in [add, book, pack, schedule, share, ship, stock]:
    tools.append(Tool(function))
