"""Runs a tool's source by the calling rules."""

import builtins
import os
import sys
import types
from typing import Any

from .arguments import Arguments, Job, Report
from .binding import Scope, call_entry
from .context import Context
from .entry import bind_to_instance, find_function
from .entry_point import Launch, Project
from .errors import RuleError
from .memory import AskMemory, Memory
from .program import HOOKS, Program
from .results import to_json_text
from .scope import Record, starting_names
from .stack import TOOL_FILE
from .startup import startup
from .top_level import TopLevel, settle


async def run_program(
    program: Program, job: Job, arguments_text: str, ask_memory: AskMemory, report: Report
) -> tuple[str, str]:
    """Gives the result and the context as JSON text. Raises what the tool raises, or a `RuleError`."""
    arguments = Arguments(arguments_text, job, report)
    # No code runs on faulty arguments, unless the annotations are sure to check them.
    if program.gives_own_result or not program.entry.path:
        arguments.check_by_schema()
    warnings, limits = report["warnings"], job["resultLimits"]
    provided = _provide(job, ask_memory, warnings)

    # A real module, because dataclasses and type hints look their names up in `sys.modules`.
    module = sys.modules["tool"] = types.ModuleType("tool")
    module.__file__ = TOOL_FILE
    namespace = vars(module)
    context = Context(provided["context"], namespace, warnings)
    top_level = namespace[HOOKS] = TopLevel(namespace, context)
    namespace.update(starting_names(arguments.values, job["inputNames"]) | provided)

    result = await program.run(namespace)
    if top_level.reached_end:
        scope = Scope(arguments, context.current, namespace, program.variables)
        result = await _after_top_level(program, top_level, scope, warnings)
    output = to_json_text(await settle(result), "result", limits, warnings)
    return output, to_json_text(context.finish(), "context", limits, warnings)


async def run_project(
    project: Project, job: Job, arguments_text: str, ask_memory: AskMemory, report: Report
) -> tuple[str, str]:
    """The same for a tool that lies in one of the project's files."""
    warnings, limits = report["warnings"], job["resultLimits"]
    startup.warnings = warnings
    context = _provide(job, ask_memory, warnings)["context"]
    arguments = None if job.get("onlyDescribes") else Arguments(arguments_text, job, report)
    launch = Launch(project, arguments, lambda result: to_json_text(result, "result", limits, warnings))
    return await launch.run(), to_json_text(context, "context", limits, warnings)


def _provide(job: Job, ask_memory: AskMemory, warnings: list[str]) -> dict[str, Any]:
    """As built-in names. In a module's own globals, these would hide submodules and spread by `import *`."""
    os.environ.update({name: str(value) for name, value in job["env"].items()})
    memory = Memory(ask_memory, job["resultLimits"], warnings)
    provided = {"context": Record(job["context"]), "env": Record(job["env"]), "memory": memory}
    vars(builtins).update(provided)
    return provided


async def _after_top_level(
    program: Program, top_level: TopLevel, scope: Scope, warnings: list[str]
) -> object:
    if path := program.entry.path:
        function = find_function(path, scope.namespace)
        if call := top_level.last_call_of(function):
            return await call.result()
        return call_entry(bind_to_instance(function, path, scope.namespace), path[-1], scope)
    if rivals := ", ".join(program.entry.rivals):
        message = f"Any of these could be the function to call: {rivals}."
        raise RuleError("unavailable", f"{message} Name one of them main, or set the entry function.")
    if top_level.last_statement:
        return top_level.last_statement[0]
    warnings.append(
        "The code gave no result. Return a value at the top level, or define a function named main."
    )
    return None
