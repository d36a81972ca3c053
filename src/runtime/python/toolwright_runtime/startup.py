"""What the stand-ins report while a program starts: its tools, and where it would serve them."""

import asyncio
import contextlib
import inspect
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, NoReturn

from .errors import RuleError
from .stack import project_paths

MAX_MODEL_CALLS = 20
"""Ends a chat loop that comes before the tool's definition."""


class StartupOver(BaseException):
    """Unwinds the program. It is no `Exception`, so that the program's own handlers let it pass."""


@dataclass
class Definition:
    """A tool, as its framework holds it."""

    name: str
    describe: Callable[[], dict[str, Any]]
    """Gives its description, schemas and annotations, under the names that MCP has for them."""
    call: Callable[[Any], Awaitable[object]]
    check: Callable[[dict[str, Any]], Any] | None = None
    """Gives what `call` takes, or raises `Invalid`. Without it, the input schema checks the arguments."""
    made_from: object = None
    """The function or class, by whose name it is found too."""
    earlier_names: list[str] = field(default_factory=list)
    """From before it was renamed, as by a prefix of its server."""
    places: set[tuple[str, str]] = field(default_factory=set)
    """The path and the qualified name of each of the project's functions that ran when it was made."""

    def rename(self, name: str) -> None:
        self.earlier_names, self.name = [*self.earlier_names, self.name], name


class Startup:
    def __init__(self) -> None:
        self.definitions: list[Definition] = []
        self.listers: list[Callable[[], Awaitable[list[Definition]]]] = []
        """For servers that list their tools only when they are asked."""
        self.lifespans: list[Callable[[], contextlib.AbstractAsyncContextManager[object]]] = []
        self.adopt_function: Callable[[Any], object] | None = None
        """Set by a framework that takes plain functions for tools."""
        self.create_server: Callable[[], object] | None = None
        self.warnings: list[str] = []
        self.is_calling = False
        self.is_lenient = False
        """What is missing passes for an empty value, since no result will come of it."""
        self.has_stopped = False
        self.is_ready: Callable[[], bool] = lambda: False
        self.conclude: Callable[[], Coroutine[Any, Any, None]]
        self._model_calls = 0

    def register(self, definition: Definition) -> None:
        codes = (frame.f_code for frame, _ in traceback.walk_stack(inspect.currentframe()))
        definition.places = {
            (project_paths[code.co_filename], code.co_qualname)
            for code in codes
            if code.co_filename in project_paths
        }
        self.definitions.append(definition)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def reach_model(self, name: str) -> None:
        """A model would call the tool from here. This returns only if the code has yet to define it."""
        self._model_calls += 1
        if self.is_calling or self._model_calls > MAX_MODEL_CALLS or self.is_ready():
            self.serve(name)

    def serve(self, name: str) -> NoReturn:
        """Calls the tool from here, while all that the program has opened is still open."""
        self._stop(name)
        work = self.conclude()
        # A browser that cannot pause Python calls it once the program has unwound.
        with contextlib.closing(work), contextlib.suppress(RuntimeError):
            asyncio.run(work)
        raise StartupOver

    async def serve_async(self, name: str) -> NoReturn:
        self._stop(name)
        await self.conclude()
        raise StartupOver

    def _stop(self, name: str) -> None:
        if self.is_calling:
            message = f"{name} is not available here: a tool cannot call back to a model or a client."
            self.warn(message)
            raise RuleError("unavailable", message)
        self.has_stopped = True


startup = Startup()
"""Each run starts from a saved heap or in a new process, and so finds it blank."""
