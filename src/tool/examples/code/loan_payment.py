from decimal import ROUND_HALF_UP, Decimal


# The annotation makes each amount arrive as a Decimal.
def main(amount: Decimal, yearly_rate_percent: Decimal, months: int) -> dict[str, Decimal]:
    rate = yearly_rate_percent / 1200
    exact = amount * rate / (1 - (1 + rate) ** -months) if rate else amount / months
    return {
        "monthly_payment": to_cents(exact),
        "total_interest": to_cents(exact * months - amount),
    }


def to_cents(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)
