"""The tools of smolagents. It checks arguments against their JSON types, and converts nothing."""

import functools
from typing import Any

from toolwright_runtime.startup import Definition, startup

from .common import as_printed, awaited, skipped_call
from .docstrings import docstring_of
from .signature import Signature

__all__ = ["Tool", "tool"]


class Tool:
    __is_tool__ = True
    name: str
    description: str
    inputs: dict[str, dict[str, Any]]
    is_initialized = False

    def __init_subclass__(cls) -> None:
        """A subclass need not call this class's constructor, and may set its name in its own."""
        construct = cls.__init__

        @functools.wraps(construct)
        def construct_and_register(self: Tool, *positional: Any, **named: Any) -> None:
            construct(self, *positional, **named)
            if type(self) is cls:
                startup.register(Definition(self.name, self._describe, self._answer, made_from=cls))

        cls.__init__ = construct_and_register  # type: ignore[method-assign]

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def setup(self) -> None:
        pass

    def forward(self, *_: Any, **__: Any) -> Any:
        raise NotImplementedError("Write this method in your subclass of `Tool`.")

    def __call__(self, *positional: Any, **named: Any) -> Any:
        if not startup.is_calling:
            return skipped_call(self.name)
        if not self.is_initialized:
            self.setup()
            self.is_initialized = True
        return self.forward(*positional, **named)

    def _describe(self) -> dict[str, Any]:
        properties = {name: _property_of(given) for name, given in self.inputs.items()}
        required = [name for name, given in self.inputs.items() if not given.get("nullable")]
        schema = {"type": "object", "properties": properties, "required": required}
        return {"description": self.description.strip(), "inputSchema": schema}

    async def _answer(self, arguments: dict[str, Any]) -> object:
        return as_printed(await awaited(self(**arguments)))


def _property_of(given: dict[str, Any]) -> dict[str, Any]:
    is_json = given.get("type") not in ("any", "image", "audio")
    return {key: value for key, value in given.items() if key != "nullable" and (key != "type" or is_json)}


def tool(function: Any) -> Any:
    docstring = docstring_of(function)
    signature = Signature(function, descriptions=docstring.parameters)

    async def answer(arguments: dict[str, Any]) -> object:
        return as_printed(await awaited(function(**arguments)))

    def describe() -> dict[str, Any]:
        return {"description": docstring.introduction, "inputSchema": signature.schema()}

    startup.register(Definition(function.__name__, describe, answer, made_from=function))
    vars(function).update(name=function.__name__, description=docstring.introduction, forward=function)
    return function
