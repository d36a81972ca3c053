"""Which tools a FastMCP server has turned off with `disable` and `enable`."""

from collections.abc import Collection
from typing import Any

from toolwright_runtime.missing import NOT_PART
from toolwright_runtime.startup import startup

Criteria = dict[str, Collection[str]]


class Visibility:
    def __init__(self) -> None:
        self._rules: list[tuple[Criteria, bool]] = []
        """What a tool must match, and whether that hides it. The last rule that matches wins."""

    def disable(self, **given: Any) -> None:
        if criteria := _criteria_in(given):
            self._rules.append((criteria, True))

    def enable(self, only: bool = False, **given: Any) -> None:
        if criteria := _criteria_in(given):
            if only:
                self.disable(components={"tool"})
            self._rules.append((criteria, False))

    def hides(self, name: str, options: dict[str, Any]) -> bool:
        own = {
            "names": {name},
            "keys": {f"tool:{name}@{options.get('version') or ''}"},
            "tags": set(options.get("tags") or ()),
            "components": {"tool"},
        }
        for criteria, hides in reversed(self._rules):
            if all(own[kind].intersection(wanted) for kind, wanted in criteria.items()):
                return hides
        return False


def _criteria_in(given: dict[str, Any]) -> Criteria:
    if given.get("version") is not None:
        startup.warn(f"Start-up skipped a rule that enables or disables by version. {NOT_PART}")
        return {}
    return {kind: wanted for kind, wanted in given.items() if wanted is not None}
