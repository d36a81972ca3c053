"""Stands for what cannot be had here. Start-up may build with it. A tool that uses it fails by name."""

import functools
import inspect
import re
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from .errors import RuleError
from .startup import startup

SERVES = re.compile(r"^(uvicorn|fastapi|starlette|flask)\b.*\.(run|serve)$|\.launch$")
CALLS_MODEL = re.compile(
    r"\.a?(invoke|stream|batch|chat|run|query|predict|complete|generate|kickoff)"
    r"(_(sync|async|streamed|stream|events|content|for_each|debug|live|demo_loop))*$"
    r"|\.(call_tool|list_tools|(completions|messages|responses)\.(create|parse))$"
)
NOT_PART = "Toolwright stands in for the framework, and its stand-in does not have that."


@dataclass(frozen=True)
class Lack:
    """Why something is missing, and what follows from that."""

    reason: str
    is_framework: bool = False
    """It only builds agents and servers, so start-up loses nothing by it."""
    is_reply: bool = False
    """It stands for a model's reply or for a request, which start-up may go on to read."""


OF_FRAMEWORK = Lack(NOT_PART, is_framework=True)
REPLY = Lack("No model is called while the code starts.", is_framework=True, is_reply=True)


class Missing:
    def __init__(self, name: str, lack: Lack, find: Callable[[str], object] | None = None) -> None:
        """`find` is for what may be a module of a framework, and gives the stand-in of a name or None."""
        self._name, self._lack, self._find = name, lack, find

    def __getattr__(self, member: str) -> Any:
        if member.startswith("_"):
            raise AttributeError(member)
        return member_of(self._name, member, self._lack, self._find)

    def __call__(self, *positional: Any, **_named: Any) -> Any:
        name, lack = self._name, self._lack
        if startup.is_calling:
            self._fail()
        if lack.is_framework and not lack.is_reply:
            if SERVES.search(name):
                startup.serve(name)
            if CALLS_MODEL.search(name):
                startup.reach_model(name)
                lack = REPLY
        elif not lack.is_framework:
            startup.warn(f"Start-up skipped {name}(). {lack.reason}")
        result = Missing(f"{name}()", lack)
        # As a decorator, it leaves what a framework needs to list the function.
        if len(positional) == 1 and inspect.isfunction(positional[0]):
            functools.update_wrapper(result, positional[0])
        return result

    def __iter__(self) -> Iterator[Any]:
        self._read()
        return iter(())

    async def __aiter__(self) -> Any:
        for item in self:
            yield item

    def __len__(self) -> int:
        self._read()
        return 0

    def __bool__(self) -> bool:
        self._build()
        return True

    def __str__(self) -> str:
        self._build()
        return repr(self)

    def __repr__(self) -> str:
        return f"<{self._name}, which is not available here>"

    def __format__(self, _spec: str) -> str:
        return str(self)

    def __await__(self) -> Generator[None, None, "Missing"]:
        yield from ()
        return self._build()

    async def __aenter__(self) -> "Missing":
        return self._build()

    async def __aexit__(self, *_: object) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def __instancecheck__(self, _instance: object) -> bool:
        return False

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (type(self._name, (_MissingBase,), {"_missing": self}),)

    def __get_pydantic_core_schema__(self, *_: object) -> dict[str, str]:
        return {"type": "any"}

    def _build(self, *_: object) -> "Missing":
        if startup.is_calling:
            self._fail()
        return self

    def _read(self, *_: object) -> Any:
        lack = self._lack
        if startup.is_calling or not (lack.is_reply or lack.is_framework or startup.is_lenient):
            self._fail()
        if lack.is_framework and not lack.is_reply:
            startup.warn(f"Start-up skipped {self._name}. {lack.reason}")
        return self

    def _fail(self) -> NoReturn:
        message = f"{self._name} is not available. {self._lack.reason}"
        # The code may well catch the error.
        startup.warn(message)
        raise RuleError("unavailable", message)

    __enter__ = __getitem__ = __setitem__ = __or__ = __ror__ = _build
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _read
    __lt__ = __le__ = __gt__ = __ge__ = _read


class _MissingBase:
    _missing: Missing

    def __init_subclass__(cls, **_: object) -> None:
        pass

    def __init__(self, *_: object, **fields: object) -> None:
        self._missing()
        vars(self).update(fields)

    def __getattr__(self, member: str) -> Any:
        return getattr(self._missing, member)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "any"}


class _OtherError(Exception):
    def __init__(self, *values: object, **named: object) -> None:
        super().__init__(", ".join(map(str, (*values, *named.values()))))
        vars(self).update(named)


@functools.cache
def _error_class(name: str) -> type:
    return type(name, (_OtherError,), {})


def member_of(owner: str, member: str, lack: Lack, find: Callable[[str], object] | None = None) -> Any:
    if find and (found := find(member)) is not None:
        return found
    # `except` takes nothing but a real class.
    if re.fullmatch(r"(?=[A-Z])\w*(Error|Exception)", member):
        return _error_class(member)
    return Missing(f"{owner}.{member}", lack, find if member.islower() else None)


class Partial:
    """A stand-in for a class. What it does not have fails by name."""

    _lack = Lack(NOT_PART)

    def __getattr__(self, member: str) -> Any:
        if member.startswith("_"):
            raise AttributeError(member)
        return Missing(f"{type(self).__name__}.{member}", self._lack)

    def __class_getitem__(cls, _parameters: object) -> type:
        return cls

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "any"}
