"""CrewAI's tools."""

import inspect
from typing import Any

from toolwright_runtime.missing import OF_FRAMEWORK, member_of
from toolwright_runtime.startup import startup

from .common import Model, as_printed, decorating, register, skipped_call
from .signature import Signature

__all__ = ["BaseTool", "CrewBase", "tool"]


class BaseTool(Model):  # type: ignore[misc]
    __is_tool__ = True
    model_config = {"arbitrary_types_allowed": True}  # noqa: RUF012

    name: str
    description: str = ""
    args_schema: Any = None
    func: Any = None
    cache_function: Any = None
    result_as_answer: bool = False

    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        register(self.name, self.description, Signature(self.func or self._run), as_printed, self.args_schema)

    def run(self, *positional: Any, **named: Any) -> Any:
        if not startup.is_calling:
            return skipped_call(self.name)
        return (self.func or self._run)(*positional, **named)


def tool(first: Any = None, /, **options: Any) -> Any:
    def make(function: Any, name: str | None = None, **_: object) -> BaseTool:
        return BaseTool(
            name=name or function.__name__, description=inspect.getdoc(function) or "", func=function
        )

    return decorating(make, first, options)


def CrewBase(crew: Any) -> Any:
    """The real one reads the crew's prompts from YAML files, which no tool needs."""
    crew.__getattr__ = lambda _self, name: member_of(crew.__name__, name, OF_FRAMEWORK)
    return crew
