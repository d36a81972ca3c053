"""Functions that every Python framework is given."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal, getcontext
from enum import Enum
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator
from pydantic.alias_generators import to_camel

MOST_SEATS = 2 * 4
getcontext().prec = 4


class Size(Enum):
    SMALL = "s"
    LARGE = "l"


class Address(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    street_name: str
    floor: int = Field(0, ge=0)
    label: str = ""

    @field_validator("street_name")
    @classmethod
    def not_blank(cls, text):
        if not text.strip():
            raise ValueError("It is blank.")
        return text.title()

    def model_post_init(self, _context):
        self.label = f"{self.street_name} {self.floor}"


@dataclass
class Line:
    item: str
    count: int = 1


def add(a: int, b: float = 0.5) -> float:
    """Adds two numbers."""
    return a + b


def book(
    seats: Annotated[int, Field(ge=1, le=MOST_SEATS, description="How many.")],
    name: Annotated[str, AfterValidator(str.upper)],
) -> str:
    """Books seats.

    It takes a moment.
    """
    return f"{seats} for {name}"


def schedule(at: datetime, until: date | None = None) -> str:
    """Plans a delivery."""
    return f"{at.hour} {at.tzinfo} {until and until.weekday()}"


def pack(size: Size, wrap: Literal["paper", "cloth"] = "paper", is_gift: bool = False) -> str:
    """Packs a parcel."""
    return f"{size.name} {wrap} {is_gift}"


def ship(address: Address, lines: list[Line]) -> dict:
    """Ships an order."""
    return {"to": address.label, "count": sum(line.count for line in lines)}


def share(total: int, people: int) -> str:
    """Splits a bill."""
    return str(Decimal(total) / Decimal(people))


async def stock(item: str) -> int:
    """Counts what is left.

    Args:
        item: What to count.
    """
    return {"rope": 3}[item]
