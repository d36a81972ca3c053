"""Starts a project's program as `python` would, but under its module's own name, so that it runs once."""

import ast
import asyncio
import builtins
import getpass
import importlib
import importlib.util
import inspect
import sys
import types
import warnings
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from .errors import RuleError
from .outline import is_main_guard
from .startup import StartupOver, startup

ROOT_PACKAGE = "project"
"""Holds a file that has relative imports and came without its folder."""


class ProjectFile:
    def __init__(self, path: str, roots: list[str]) -> None:
        self.path = path
        self._file = Path(path).resolve()
        if not self._file.is_file():
            raise RuleError("unavailable", f"The project has no file {path}. Add it under Files.")
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            self.tree = ast.parse(self._file.read_bytes(), str(self._file))
            self._code = self._compile(self.tree.body)
            guarded = [line for node in self.tree.body if is_main_guard(node) for line in node.body]
            self._main = self._compile(guarded)
        self.has_main = bool(guarded)

        self._root = next(root for root in roots if self._file.is_relative_to(root))
        parts = list(self._file.relative_to(self._root).with_suffix("").parts)
        is_relative = any(isinstance(node, ast.ImportFrom) and node.level for node in ast.walk(self.tree))
        if len(parts) == 1 and (is_relative or parts == ["__init__"]):
            parts.insert(0, ROOT_PACKAGE)
        self._name = ".".join(part.replace(".", "_") for part in parts if part != "__init__")

    @property
    def module(self) -> types.ModuleType | None:
        """It may have been imported under another name."""
        modules = (each for each in list(sys.modules.values()) if isinstance(each, types.ModuleType))
        return next((each for each in modules if vars(each).get("__file__") == str(self._file)), None)

    async def load(self) -> types.ModuleType:
        """As an import does, except that code from a notebook or a manual may await at its top level."""
        parent, _, child = self._name.rpartition(".")
        if parent == ROOT_PACKAGE and parent not in sys.modules:
            sys.modules[parent] = types.ModuleType(parent)
            sys.modules[parent].__path__ = [self._root]
        if parent and not self.module:
            importlib.import_module(parent)
        if module := self.module:
            return module
        spec = importlib.util.spec_from_file_location(self._name, self._file)
        assert spec
        module = importlib.util.module_from_spec(spec)
        # As a script, it would not hide the module of its name.
        if self._name in sys.modules or self._name in sys.stdlib_module_names:
            module.__name__ = "__main__" if child == "__main__" else f"{self._name}_script"
        sys.modules[module.__name__] = module
        if parent:
            setattr(sys.modules[parent], child, module)
        await _run(self._code, module)
        return module

    async def run_main(self) -> None:
        """Runs what stands under `if __name__ == "__main__":`."""
        await _run(self._main, await self.load())

    def _compile(self, statements: list[ast.stmt]) -> types.CodeType:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code: types.CodeType = compile(
            ast.Module(statements, []), self._file, "exec", flags, dont_inherit=True
        )
        return code


async def _run(code: types.CodeType, module: types.ModuleType) -> None:
    started = eval(code, vars(module))
    if code.co_flags & inspect.CO_COROUTINE:
        await started


class CannotPause(StartupOver):
    """Hands the program's main coroutine out, in a browser that cannot pause Python for `asyncio.run`."""

    def __init__(self, work: Coroutine[Any, Any, object], cause: RuntimeError) -> None:
        self.work, self.cause = work, cause


def act_as_terminal(path: str) -> None:
    """A program has no arguments, and where it waits for a person, it would go on to call its tools."""
    run = asyncio.run

    def run_or_hand_out(work: Coroutine[Any, Any, object], **options: Any) -> object:
        try:
            return run(work, **options)
        except RuntimeError as error:
            if startup.is_calling or inspect.getcoroutinestate(work) != inspect.CORO_CREATED:
                raise
            raise CannotPause(work, error) from None

    def ask(prompt: object = "", *_: object) -> str:
        if not startup.is_calling and startup.is_ready():
            startup.serve("input")
        message = f"The code asks for typed input ({str(prompt).strip()!r}), and a tool has no terminal."
        raise RuleError("unavailable", f"{message} Have it read a variable instead.")

    sys.argv = [path]
    vars(asyncio)["run"] = run_or_hand_out
    vars(builtins)["input"] = vars(getpass)["getpass"] = ask
    if anyio := sys.modules.get("anyio"):
        # It refuses to start inside the event loop in which every tool runs.
        vars(anyio)["run"] = lambda function, *values, **_: run_or_hand_out(function(*values))
