"""The arguments of one run, which are checked by the input schema or by the entry function's annotations."""

import contextlib
import decimal
import json
from typing import Any, NotRequired, TypedDict

from .errors import RuleError, RunError
from .results import ResultLimits, to_json_text


class DeferredCheck(TypedDict):
    """See runtime/job.ts."""

    sentText: str
    refusal: NotRequired[RunError]
    warnings: list[str]


class Job(TypedDict):
    inputNames: list[str]
    metadataNames: list[str]
    onlyDescribes: NotRequired[bool]
    deferredCheck: NotRequired[DeferredCheck]
    env: dict[str, Any]
    context: dict[str, Any]
    resultLimits: ResultLimits


class Report(TypedDict):
    """What a run has to tell however it ends."""

    warnings: list[str]
    arguments: NotRequired[str]


class Arguments:
    def __init__(self, text: str, job: Job, report: Report) -> None:
        self.values = _read(text)
        """As the input schema left them, with the metadata inputs."""
        self.input_names = job["inputNames"]
        self.metadata_names = job["metadataNames"]
        self._deferred = job.get("deferredCheck")
        self._limits = job["resultLimits"]
        self._report = report

    def check_by_schema(self) -> None:
        """Gives effect to the schema's check, if that was deferred."""
        deferred, self._deferred = self._deferred, None
        if deferred and (refusal := deferred.get("refusal")):
            raise RuleError(refusal["kind"], refusal["message"])
        self._report["warnings"] += deferred["warnings"] if deferred else []

    def unchecked(self) -> dict[str, Any] | None:
        """As they were sent, with the metadata inputs. None if the schema has checked them."""
        if not self._deferred:
            return None
        metadata = {name: self.values[name] for name in self.metadata_names if name in self.values}
        return _read(self._deferred["sentText"]) | metadata

    def report(self, values: object) -> None:
        # A validator may give what JSON cannot hold. The record then keeps the arguments as they were sent.
        with contextlib.suppress(RuleError):
            self._report["arguments"] = to_json_text(values, "arguments", self._limits, [])


def _read(text: str) -> dict[str, Any]:
    values: dict[str, Any] = json.loads(text, parse_float=_whole_as_int)
    return values


def _whole_as_int(literal: str) -> int | float:
    number = decimal.Decimal(literal)
    return int(number) if number == number.to_integral_value() else float(literal)
