"""Serves the stand-ins for frameworks under their own names, and `Missing` for what cannot be had."""

import importlib
import importlib.abc
import linecache
import types
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from .missing import OF_FRAMEWORK, Lack, member_of

PACKAGE = "toolwright_stand_ins"

STAND_INS = {
    "agents": ["openai_agents"],
    "aiohttp": ["aiohttp_client"],
    "crewai": ["crewai"],
    "crewai_tools": ["crewai"],
    "fastapi": ["open_webui"],
    "fastmcp": ["fastmcp", "mcp_media", "mcp_context"],
    "google.adk": ["google_adk"],
    "langchain": ["langchain", "langgraph"],
    "langchain_core": ["langchain", "langgraph"],
    "langgraph": ["langgraph"],
    "llama_index": ["llama_index"],
    "mcp": ["mcp_server", "mcp_lowlevel", "mcp_types", "mcp_media", "mcp_context"],
    "mcp_types": ["mcp_types"],
    "pydantic_ai": ["pydantic_ai"],
    "smolagents": ["smolagents"],
}
"""Frameworks move their names between submodules, so each submodule has all the names of its package."""

# They import pydantic, so a snapshot can hold only their text.
SOURCES = {
    path.stem: path.read_text("utf-8") for path in (Path(__file__).parent.parent / PACKAGE).glob("*.py")
}


class _MissingLoader(importlib.abc.Loader):
    def __init__(self, lack: Lack, stand_ins: list[str]) -> None:
        self._lack, self._stand_ins = lack, stand_ins

    def exec_module(self, module: types.ModuleType) -> None:
        stand_ins = [importlib.import_module(f"{PACKAGE}.{name}") for name in reversed(self._stand_ins)]
        names = {name: vars(each)[name] for each in stand_ins for name in each.__all__}

        def find(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return member_of(module.__name__, name, self._lack, names.get)

        vars(module).update(__getattr__=find, __all__=list(names))


class StandInFinder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Comes first, since an exported server has the real MCP SDK. Only the project's own files win."""

    def __init__(self, roots: list[str]) -> None:
        self._roots = roots

    def find_spec(self, name: str, _path: object, _target: object = None, /) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top == PACKAGE:
            return ModuleSpec(name, self, is_package=name == PACKAGE)
        stand_ins = STAND_INS.get(top) or STAND_INS.get(".".join(name.split(".")[:2]))
        if not stand_ins:
            return None
        own = PathFinder.find_spec(name, [str(Path(root, *name.split(".")[:-1])) for root in self._roots])
        if own and own.origin:
            return own
        return ModuleSpec(name, _MissingLoader(OF_FRAMEWORK, stand_ins), is_package=True)

    def exec_module(self, module: types.ModuleType) -> None:
        source = SOURCES[module.__name__.partition(".")[2] or "__init__"]
        file_name = f"<{module.__name__}>"
        linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
        exec(compile(source, file_name, "exec", dont_inherit=True), vars(module))


class MissingFinder(importlib.abc.MetaPathFinder):
    """Comes last. `lack_of` gives None for a module whose import is to fail as usual."""

    def __init__(self, lack_of: Callable[[str], Lack | None]) -> None:
        self._lack_of = lack_of

    def find_spec(self, name: str, _path: object, _target: object = None, /) -> ModuleSpec | None:
        lack = self._lack_of(name)
        # The real package wins where it has been named.
        stand_ins = ["google_genai"] if name.startswith("google.genai") else []
        return ModuleSpec(name, _MissingLoader(lack, stand_ins), is_package=True) if lack else None
