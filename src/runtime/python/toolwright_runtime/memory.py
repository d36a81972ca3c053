"""The `memory` object of a tool's code. The stores themselves are with the host."""

import json
from collections.abc import Callable
from typing import Any

from .results import ResultLimits, to_json_text

AskMemory = Callable[[str], str]
"""Takes a request as JSON text, and gives the answer as JSON text."""


class MemoryStoreError(ValueError):
    pass


class Memory:
    def __init__(self, ask: AskMemory, limits: ResultLimits, warnings: list[str]) -> None:
        self._ask = ask
        self._limits = limits
        self._warnings = warnings

    def get_content(self, memory_store_name: str, projections: object = None) -> Any:
        return self._request("get", memory_store_name, projections)

    def set_content(self, memory_store_name: str, content: object) -> None:
        self._request("set", memory_store_name, content)

    def delete_content(self, memory_store_name: str) -> None:
        self._request("delete", memory_store_name, None)

    def _request(self, action: str, store: str, given: object) -> Any:
        data = json.loads(to_json_text(given, "content", self._limits, self._warnings))
        answer = json.loads(self._ask(json.dumps({"action": action, "store": store, "data": data})))
        if "error" in answer:
            raise MemoryStoreError(answer["error"])
        return answer["value"]
