from langchain_core.documents import Document
from langchain_core.tools import BaseTool, StructuredTool, ToolException, tool
from pydantic import BaseModel, Field, field_validator
from shop import add, book, pack, schedule, share, ship, stock


class Route(BaseModel):
    start: str = Field(description="Where from.")
    stops: int = Field(0, le=3)

    @field_validator("start")
    @classmethod
    def shout(cls, text):
        return text.upper()


@tool("route", args_schema=Route)
def plan_route(start, stops=0):
    """Plans a route."""
    return [start, stops]


@tool
def cite(start: str):
    """Calls another tool with a text."""
    return f"{Document(str(plan_route.invoke(start)), metadata={'page': 1})}"


class Fee(BaseTool):
    name: str = "fee"
    description: str = "Quotes a fee."
    rate: int = 1

    def _run(self, length: int):
        return length * self.rate


@tool(response_format="content_and_artifact")
def private():
    """Keeps a cost to itself."""
    return "Done.", {"cost": 7}


def refund(order: int):
    """Pays back."""
    raise ToolException(f"No order {order}.")


tools = [
    plan_route,
    cite,
    Fee(rate=11),
    private,
    StructuredTool.from_function(refund, handle_tool_error=True, handle_validation_error="Give a number."),
]
for function in [add, book, pack, schedule, share, ship, stock]:
    tools.append(tool(function))
