from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from shop import Address, add, book, pack, schedule, share, ship, stock

mcp = MCPServer("shop")
prices = {}
for function in [add, book, pack, schedule, share, ship, stock]:
    mcp.add_tool(function)


@mcp.tool(annotations=ToolAnnotations(read_only_hint=True))
def price(item: str) -> CallToolResult:
    """Looks up a price."""
    text = str(prices.get(item, "No such item."))
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=item not in prices)


@mcp.tool()
def label(address: Address) -> Address:
    """Checks an address."""
    return address


@mcp.tool()
def miscount() -> int:
    """Gives what it does not promise."""
    return "many"


if __name__ == "__main__":
    prices["rope"] = 12
    mcp.run()
