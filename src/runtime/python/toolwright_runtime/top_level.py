"""Watches a program's top-level code for what the rules on results need to know."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import Any

from .context import Context


class Call:
    """The outcome of one call, kept even if top-level code has already awaited it."""

    def __init__(self) -> None:
        self._value: object = None
        self._error: BaseException | None = None
        self._coroutine: Coroutine[Any, Any, object] | None = None
        self._rest: object = None
        self._settled = asyncio.Event()

    def make(self, function: Callable[[], object]) -> object:
        try:
            self._value = function()
        except BaseException as error:
            self._error = error
            raise
        if inspect.iscoroutine(self._value):
            self._coroutine = self._remember(self._value)
            return self._coroutine
        # Top-level code may use up a generator, so it is given one that notes each value on its way.
        if inspect.isgenerator(self._value):
            self._rest = self._noting(self._value)
        elif inspect.isasyncgen(self._value):
            self._rest = self._noting_async(self._value)
        else:
            return self._value
        self._value = None
        return self._rest

    async def result(self) -> object:
        if self._coroutine:
            # Lets a task that holds the coroutine start it.
            await asyncio.sleep(0)
            if inspect.getcoroutinestate(self._coroutine) == inspect.CORO_CREATED:
                await self._coroutine
            await self._settled.wait()
        if self._error:
            raise self._error
        await settle(self._rest)
        return self._value

    def _noting(self, values: Iterator[object]) -> Iterator[object]:
        for value in values:
            self._value = value
            yield value

    async def _noting_async(self, values: AsyncIterator[object]) -> AsyncIterator[object]:
        async for value in values:
            self._value = value
            yield value

    async def _remember(self, coroutine: Coroutine[Any, Any, object]) -> object:
        try:
            self._value = await coroutine
        except BaseException as error:
            self._error = error
            raise
        finally:
            self._settled.set()
        return self._value


class TopLevel:
    def __init__(self, namespace: dict[str, Any], context: Context) -> None:
        self.context = context
        self.reached_end = False
        self.last_statement: tuple[object] | None = None
        self._namespace = namespace
        self._last_calls: dict[int, Call] = {}

    def last_call_of(self, function: object) -> Call | None:
        return self._last_calls.get(_identity(function))

    def watch(self, function: Callable[..., object]) -> Callable[..., object]:
        def watched(*positional: object, **named: object) -> object:
            call = self._last_calls[_identity(function)] = Call()
            return call.make(lambda: function(*positional, **named))

        return watched

    def last(self, value: object) -> None:
        self.last_statement = (value,)

    def end(self) -> None:
        self.reached_end = True

    def import_all(self, statement: str) -> None:
        exec(statement, self._namespace)


def _identity(function: object) -> int:
    """The same for a method however it is bound."""
    return id(getattr(function, "__func__", function))


async def settle(value: object) -> object:
    """Awaits the value, and takes from a generator the last that it yields."""
    while inspect.isawaitable(value):
        value = await value
    last = None
    if inspect.isasyncgen(value):
        async for item in value:
            last = item
    elif inspect.isgenerator(value):
        for item in value:
            last = item
    else:
        return value
    return last
