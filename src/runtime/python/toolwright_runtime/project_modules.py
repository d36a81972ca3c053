"""Lets a tool import the project's Python files, which are in the working folder."""

import contextlib
import os
import sys
import types
import warnings
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path

from .stack import project_paths

_compiled: dict[str, types.CodeType] = {}


class ProjectLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> types.CodeType | None:
        return _compiled.get(self.path) or super().get_code(fullname)


class ProjectModules:
    def __init__(self, paths: list[str], roots: list[str]) -> None:
        """Compiles them once for all runs. One that does not compile fails when it is imported."""
        self._root = os.getcwd()
        self._paths = paths
        self.roots = [str(Path(self._root, root)) for root in roots]
        """The folders from which modules are imported."""
        self._names = [
            Path(path).relative_to(root)
            for root in roots
            for path in paths
            if Path(path).is_relative_to(root)
        ]
        self.top_names = {name.parts[0].removesuffix(".py") for name in self._names}
        self.sources: list[str] = []
        for path in paths:
            file = Path(self._root, path)
            project_paths[str(file)] = path
            with (
                contextlib.suppress(SyntaxError, ValueError, RecursionError),
                warnings.catch_warnings(action="ignore", category=SyntaxWarning),
            ):
                source = decode_source(file.read_bytes())
                _compiled[str(file)] = compile(source, str(file), "exec", dont_inherit=True)
                self.sources.append(source)

    def install(self) -> None:
        """As beside a script, a module of the project comes before any other of its name."""
        if not self._paths:
            return
        sys.path[:0] = self.roots
        for folder in {parent for path in self._paths for parent in Path(path).parents}:
            name = str(Path(self._root, folder))
            finder = sys.path_importer_cache[name] = FileFinder(name, (ProjectLoader, [".py"]))
            # Has it list its folder now, and not in every run.
            finder.find_spec("__init__")
        # A folder with no __init__.py hides nothing.
        hiding = {name.as_posix().removesuffix("/__init__.py").removesuffix(".py") for name in self._names}
        for name in [name for name in sys.modules if name.partition(".")[0] in hiding]:
            del sys.modules[name]
