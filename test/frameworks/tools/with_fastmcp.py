from contextlib import asynccontextmanager
from typing import Annotated

from fastmcp import Context, FastMCP
from fastmcp.dependencies import Depends
from fastmcp.exceptions import ToolError
from fastmcp.tools import ToolResult
from pydantic import BaseModel, PlainSerializer
from shop import Address, add, book, pack, schedule, share, ship, stock

vat = 0


@asynccontextmanager
async def open_shop(_server):
    yield {"name": "Quay"}


mcp = FastMCP("shop", lifespan=open_shop)
for function in [add, book, pack, schedule, share, ship, stock]:
    mcp.tool(function)


class Till:
    def __init__(self, rate):
        self.rate = rate

    def fee(self, length: int) -> int:
        """Quotes a fee."""
        return length * self.rate


class Receipt(BaseModel):
    shop: str
    total: float


mcp.tool(Till(rate=11).fee)


@mcp.tool(name="pay", annotations={"destructiveHint": True})
async def pay_with_vat(net: float, ctx: Context, discount: int = Depends(lambda: 5)) -> Receipt:
    """Takes a payment."""
    await ctx.info("Paying.")
    if net < 0:
        raise ToolError("It is negative.")
    return Receipt(shop=ctx.lifespan_context["name"], total=net * (100 + vat) / 100 - discount)


@mcp.tool
def private() -> ToolResult:
    """Keeps a cost to itself."""
    return ToolResult(content="Done.", meta={"cost": 7})


@mcp.tool
def count_up(to: int):
    """Gives each number."""
    yield from range(to)


@mcp.tool
def label(address: Address) -> Address:
    """Checks an address."""
    return address


class Customer(BaseModel):
    name: str
    balance: Annotated[float, PlainSerializer(lambda value: round(value, 2))]


class StoredCustomer(Customer):
    password_hash: str


@mcp.tool
def customers() -> list[Customer]:
    """Lists no more of them than it promises."""
    return [StoredCustomer(name="tern", balance=1.2345, password_hash="abc")]


@mcp.tool
def miscount() -> int:
    """Gives what it does not promise."""
    return 2.5


@mcp.tool
def search() -> list:
    """Gives what has no schema to break."""
    return "No results."


north = FastMCP("north", strict_input_validation=True, mask_error_details=True)
south = FastMCP("south")


@north.tool
def tally(count: int) -> float:
    """Shares out a catch."""
    return 6 / count


@north.tool
def port() -> str:
    """Names the port."""
    return "Tromsø"


@south.tool(name="port")
def southern_port() -> str:
    """Names the port."""
    return "Mandal"


mcp.mount(north, "north")
mcp.mount(south, namespace="south")


def main():
    global vat
    vat = 25
    mcp.run(show_banner=False)


if __name__ == "__main__":
    main()
