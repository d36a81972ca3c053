import statistics
from dataclasses import dataclass


@dataclass
class Summary:
    count: int
    mean: float
    median: float
    standard_deviation: float
    outliers: list[float]


def main(values: list[float]) -> Summary:
    lower, median, upper = statistics.quantiles(values, method="inclusive")
    reach = 1.5 * (upper - lower)
    return Summary(
        count=len(values),
        mean=round(statistics.fmean(values), 4),
        median=median,
        standard_deviation=round(statistics.stdev(values), 4),
        outliers=[value for value in values if not lower - reach <= value <= upper + reach],
    )
