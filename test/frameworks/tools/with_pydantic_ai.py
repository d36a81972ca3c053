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


tools = [Tool(label), Tool(refund)]
for function in [add, book, pack, schedule, share, ship, stock]:
    tools.append(Tool(function))
