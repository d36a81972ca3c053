"""The one tool that a worker runs."""

import asyncio
import json
import linecache
import sys
import warnings
from typing import Any, NotRequired, TypedDict

from toolwright_runtime.arguments import Report
from toolwright_runtime.entry_point import EntryPoint, Project
from toolwright_runtime.errors import RuleError, RunError, describe_error, unmasked
from toolwright_runtime.main_module import ROOT_PACKAGE
from toolwright_runtime.missing import OF_FRAMEWORK, Lack
from toolwright_runtime.program import Program, compile_program
from toolwright_runtime.project_modules import ProjectModules
from toolwright_runtime.run import run_program, run_project
from toolwright_runtime.stack import TOOL_FILE
from toolwright_runtime.stand_ins import MissingFinder, StandInFinder

from . import cautions, host, imports, logs, randomness

RESERVE_BYTES = 512 * 1024

# Through these a tool can change things outside the heap.
WAYS_OUT = {"js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core", "ctypes", "_ctypes"}

# Its models check the arguments, so no tool can do without it.
NEVER_MISSING = {"pydantic"}


class Definition(TypedDict):
    toolName: str
    source: NotRequired[str]
    entry: NotRequired[str]
    entryPoint: NotRequired[EntryPoint]
    missing: dict[str, str]
    modules: list[str]
    """The paths of the project's Python files, which are in the working folder by now."""


class Tool:
    task: asyncio.Future[None]

    def __init__(self, definition: Definition) -> None:
        """Does what is the same for every run. None of the tool's own code runs here."""
        self._missing = definition["missing"]
        self._program: Program | Project | BaseException
        imported: set[str] = set()
        source, point = definition.get("source", ""), definition.get("entryPoint")
        project = ProjectModules(definition["modules"], point["roots"] if point else [""])
        sources = [source, *project.sources]
        try:
            if point:
                self._program = Project(point, project.roots)
                sys.meta_path.insert(0, StandInFinder(project.roots))
            else:
                self._program = compile_program(source, definition["toolName"], definition.get("entry"))
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                imported = imports.load_for(sources, project.top_names)
        except (RuleError, SyntaxError, MemoryError) as error:
            self._program = error
        # Only now, so that no package can import one of them ahead of the run.
        project.install()
        self._own_names = project.top_names
        if point:
            self._allow_missing(point, sources)
        self._reaches_out = bool(imported & WAYS_OUT)
        self._ways_not_loaded = WAYS_OUT - sys.modules.keys()
        self._generators = randomness.generators_of_packages()
        cautions.add_for("\n".join(sources), imported)
        # For `traceback` and `inspect`, which would look for a file.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[TOOL_FILE] = (len(source), None, lines, TOOL_FILE)
        logs.flush()

    async def run(self, job: Any, arguments_text: str) -> None:
        report = Report(warnings=[])
        output = reserve = None
        try:
            # Once small objects fill the heap, describing the error needs room too.
            reserve = bytearray(RESERVE_BYTES)
            if isinstance(self._program, BaseException):
                raise self._program
            randomness.seed_all(job["random"]["seed"], self._generators)
            given = (job, arguments_text, host.current.askMemory, report)
            output, context = await (
                run_project(self._program, *given)
                if isinstance(self._program, Project)
                else run_program(self._program, *given)
            )
            outcome = {"ok": True, "context": context}
        except BaseException as error:
            del reserve
            outcome = {"ok": False, "error": self._describe(error)}
        logs.flush()
        report["warnings"].extend(self._cautions())
        # The result's own JSON text is kept apart for its size.
        host.current.finish(json.dumps({**outcome, **report}), output, self._is_tidy())

    def _allow_missing(self, point: EntryPoint, sources: list[str]) -> None:
        """A file holds many tools, so a module that cannot be had fails only the code that uses it."""
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            absent = imports.needed_by(sources) - self._own_names - sys.modules.keys() - NEVER_MISSING
        lacks = {name: Lack(self._why_missing(name)) for name in absent}
        lacks |= dict.fromkeys(point["frameworkModules"], OF_FRAMEWORK)
        lacks[ROOT_PACKAGE] = Lack("The project has no such file.")
        sys.meta_path.append(MissingFinder(lambda name: lacks.get(name.partition(".")[0])))

    def _cautions(self) -> list[str]:
        return cautions.after_run()

    def _is_tidy(self) -> bool:
        """Another task may be suspended in the middle of a call, with part of its stack outside the heap."""
        is_alone = asyncio.all_tasks(self.task.get_loop()) <= {self.task}
        return is_alone and not self._reaches_out and self._ways_not_loaded.isdisjoint(sys.modules)

    def _describe(self, error: BaseException) -> RunError:
        described, error = describe_error(error), unmasked(error)
        if isinstance(error, ModuleNotFoundError) and error.name:
            described["message"] += f" {self._why_missing(error.name)}"
        elif type(error).__name__ == "ZoneInfoNotFoundError" and "tzdata" not in sys.modules:
            described["kind"] = "unavailable"
            described["message"] = f"Named time zones need the package tzdata. {self._why_missing('tzdata')}"
        return described

    def _why_missing(self, module: str) -> str:
        top = module.partition(".")[0]
        if top in self._own_names:
            return "The project has no such file."
        if top in sys.stdlib_module_names:
            return "Python in a browser does not have it."
        return self._missing.get(top, "Add the package that has it under Packages, in the tool's settings.")
