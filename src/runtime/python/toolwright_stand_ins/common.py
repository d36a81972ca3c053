"""What several stand-ins share."""

import builtins
import inspect
import json
from collections.abc import Callable
from typing import Any

from toolwright_runtime import with_pydantic
from toolwright_runtime.missing import OF_FRAMEWORK, REPLY, Missing, Partial
from toolwright_runtime.startup import Definition, startup

from .signature import Signature, pydantic, schema_of

CALL_ID = "call_1"


def conversation() -> Any:
    """The `context` of the calling rules, which takes the place of each framework's state."""
    return vars(builtins)["context"]


class PassedState:
    """What the code passes to its agent's run, such as `deps`. The context's keys replace its attributes."""

    value: Any = None

    @classmethod
    def reach_model(cls, name: str, passed: object) -> Missing:
        if not startup.is_calling:
            cls.value = passed
        startup.reach_model(name)
        return Missing(f"{name}()", REPLY)

    @classmethod
    def current(cls) -> Any:
        if cls.value is None:
            return conversation()
        for key in conversation().keys() & getattr(cls.value, "__dict__", {}).keys():
            vars(cls.value)[key] = conversation()[key]
        return cls.value


def skipped_call(name: str) -> Missing:
    """A script's own trial of a tool would otherwise be repeated, with its effects, in every run."""
    startup.warn(f"Start-up skipped its own call of the tool {name}.")
    return Missing(f"{name}()", REPLY)


def log(*values: object, **named: object) -> None:
    print(*(value for value in (*values, *named.values()) if value is not None))


async def awaited(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


def decorating(make: Callable[..., Any], first: Any, options: dict[str, Any]) -> Any:
    """Serves `@tool`, `@tool(...)`, `@tool("name")` and `tool(function, ...)` alike."""
    if callable(first):
        return make(first, **options)
    named = {"name": first} if first else {}
    return lambda function: make(function, **named, **options)


def register(
    name: str,
    description: str | None,
    signature: Signature,
    finish: Callable[[Any], object],
    model: Any = None,
) -> None:
    """For a framework that calls a function. A pydantic `model` takes the place of its parameters."""

    async def call(values: dict[str, Any]) -> object:
        return await awaited(finish(await awaited(signature.call(values))))

    def describe() -> dict[str, Any]:
        schema = schema_of(model) if model else signature.schema()
        return {"description": (description or "").strip() or None, "inputSchema": schema}

    def check(arguments: dict[str, Any]) -> dict[str, Any]:
        return dict(with_pydantic.convert_model(arguments, model)) if model else signature.check(arguments)

    startup.register(Definition(name, describe, call, check, made_from(signature.function)))


def name_of(function: object) -> str:
    """A callable object has only its class's name."""
    return getattr(function, "__name__", type(function).__name__)


def made_from(function: Any) -> object:
    """A tool's own class, where the function is the method that such a class implements."""
    owner = getattr(function, "__self__", None)
    return type(owner) if getattr(type(owner), "__is_tool__", False) else function


def as_printed(result: Any) -> object:
    """For frameworks that send a model `str(result)`. Data stays data, so that outputs can be routed."""
    has_own_text = any("__str__" in vars(kind) and _is_own(kind) for kind in type(result).__mro__)
    return str(result) if has_own_text else result


def _is_own(kind: type) -> bool:
    return kind.__module__.partition(".")[0] not in ("builtins", "pydantic", "enum")


def as_json(result: Any, by_alias: bool = True, annotation: Any = Any) -> Any:
    """For frameworks that have pydantic write the result. `annotation` picks the fields and serializers."""
    if not pydantic:
        return result
    try:
        # In a list, since a model by itself takes no config.
        adapter = pydantic.TypeAdapter(list[annotation], config=pydantic.ConfigDict(ser_json_inf_nan="null"))
        text = adapter.dump_json([result], by_alias=by_alias or None, fallback=_unknown, warnings=False)
    except pydantic.PydanticUserError:
        if annotation is Any:
            raise
        return as_json(result, by_alias)
    return json.loads(text)[0]


def _unknown(value: Any) -> object:
    return value.model_dump() if isinstance(value, Record) else str(value)


class Record:
    """A framework's class that only holds data."""

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)

    def model_dump(self, **_: object) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    def __class_getitem__(cls, _parameters: object) -> type:
        return cls

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "any"}


class AgentBase(Partial):
    """It holds what it is given. Running it is a call of a model."""

    _lack = OF_FRAMEWORK

    def __init__(self, *_: object, **options: Any) -> None:
        vars(self).update(options)


class _PlainModel:
    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)


Model: Any = pydantic.BaseModel if pydantic else _PlainModel
"""The base of tool classes whose attributes are pydantic's fields."""
