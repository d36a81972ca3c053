"""Runs a tool that lies in one of the project's files: starts the program, finds the tool, and calls it."""

import ast
import contextlib
import importlib
import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, NotRequired, TypedDict

from .arguments import Arguments
from .binding import Scope, call_entry
from .entry import bind_to_instance, find_function
from .errors import RuleError
from .faults import Invalid, refusal
from .main_module import CannotPause, ProjectFile, act_as_terminal
from .missing import Lack, Missing
from .older_ast import restore_constant_classes
from .outline import Definition as Declaration
from .stand_ins import PACKAGE
from .startup import Definition, StartupOver, startup
from .top_level import settle

MAKES_TOOLS = re.compile(
    r"(add_|function_)?tool(_plain)?|(Structured|Function)?Tool|from_function|from_defaults|add_function|Server"
)
NOT_SERVED = "The code's start-up ended before it served its tools, so it may have left something out."
EXITED = "The code's start-up exited before it called a model, so it may have left something out."

Step = Callable[[], Awaitable[object]]


class EntryPoint(TypedDict):
    """See tool/program.ts."""

    path: str
    name: str
    startupPath: str
    startupFunction: NotRequired[str]
    runsMain: bool
    roots: list[str]
    frameworkModules: list[str]


class Project:
    """What is the same for every run."""

    def __init__(self, point: EntryPoint, roots: list[str]) -> None:
        self.point = point
        self.entry = ProjectFile(point["path"], roots)
        is_own_start = point["startupPath"] == point["path"]
        self.start = self.entry if is_own_start else ProjectFile(point["startupPath"], roots)


class Launch:
    """One run. With no `arguments`, it gives the definitions of all the tools in place of a result."""

    def __init__(
        self, project: Project, arguments: Arguments | None, finish: Callable[[object], str]
    ) -> None:
        """`finish` takes the result while the program is still running."""
        self._project, self._arguments, self._finish = project, arguments, finish
        self._name = project.point["name"]
        self._outcome: str | BaseException | None = None
        self._searches = self._ways_to_find()
        self._failure: BaseException | None = None

    async def run(self) -> str:
        startup.conclude, startup.is_ready = self._conclude, self._is_ready
        startup.is_lenient = self._arguments is None
        act_as_terminal(self._project.start.path)
        restore_constant_classes()
        await self._attempt(self._start)
        if self._outcome is None:
            # An agent's script often exits for want of a question or a key, which its tools do not need.
            if isinstance(self._failure, SystemExit) and not startup.create_server and self._is_ready():
                startup.warn(EXITED)
                self._failure = None
            if self._failure and self._arguments:
                raise self._failure
            has_run_main = self._project.point["runsMain"] and self._project.start.has_main
            if has_run_main and startup.create_server and not startup.has_stopped:
                startup.warn(NOT_SERVED)
            await self._conclude()
        assert self._outcome is not None
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome

    async def _start(self) -> None:
        point, start = self._project.point, self._project.start
        module = await start.load()
        if name := point.get("startupFunction"):
            await settle(find_function([name], vars(module))())
        elif point["runsMain"]:
            await start.run_main()

    async def _attempt(self, step: Step) -> None:
        try:
            try:
                await step()
            except CannotPause as handed:
                await handed.work
                # It was not the program's last word, and what came after it has been skipped.
                raise handed.cause from None
        except StartupOver:
            pass
        except BaseException as error:
            if not (isinstance(error, SystemExit) and not error.code):
                self._failure = self._failure or error

    async def _conclude(self) -> None:
        """A search may reach a place where the program serves, and so come here again."""
        try:
            async with contextlib.AsyncExitStack() as stack:
                while self._arguments and startup.lifespans:
                    await stack.enter_async_context(startup.lifespans.pop(0)())
                await self._search_and_call()
        except BaseException as error:
            if self._outcome is None:
                self._outcome = error

    async def _search_and_call(self) -> None:
        while self._outcome is None:
            while startup.listers:
                startup.definitions += await startup.listers.pop(0)()
            definition = self._definition()
            if self._arguments and definition:
                self._outcome = self._finish(await _call(definition, self._arguments))
            elif search := next(self._searches, None):
                await self._attempt(search)
            elif self._arguments:
                self._outcome = self._finish(await self._call_function(self._arguments))
            else:
                self._outcome = self._finish(self._describe_all())

    def _definition(self) -> Definition | None:
        """Of several, the last that the entry's own file made."""
        name, path = self._name, self._project.entry.path
        found = [each for each in startup.definitions if name in (each.name, *_aliases(each))]
        found.sort(key=lambda each: (any(place == path for place, _ in each.places), each.name == name))
        return found[-1] if found else None

    def _is_ready(self) -> bool:
        if self._arguments is None:
            return False
        module = self._project.entry.module
        return bool(self._definition() or (module and self._name.partition(".")[0] in vars(module)))

    def _ways_to_find(self) -> Iterator[Step]:
        """For a tool that start-up has not made."""
        files = dict.fromkeys([self._project.entry, self._project.start])
        yield self._project.entry.load
        declared = [
            (file, node) for file in files for node in file.tree.body if isinstance(node, Declaration)
        ]
        if self._arguments:
            # A call has the tool's permissions, so it starts no function that is not about the tool.
            word = re.compile(rf"\b{re.escape(self._name)}\b")
            naming = [(file, node) for file, node in declared if word.search(ast.unparse(node))]
            declared = naming if naming or self._is_ready() else declared
        for file, node in declared:
            if _is_factory(node, file.path):
                yield partial(_call_factory, file, node.name)
        module = self._project.entry.module
        for member in list(vars(module).values()) if module else []:
            is_own = callable(member) and getattr(member, "__module__", None) == getattr(
                module, "__name__", ""
            )
            if is_own and not any(each.made_from is member for each in startup.definitions):
                yield partial(_adopt, member)

    async def _call_function(self, arguments: Arguments) -> object:
        """A function of no framework is called by the usual rules."""
        module, path = self._project.entry.module, self._name.split(".")
        if self._failure:
            raise self._failure
        if not module or path[0] not in vars(module):
            names = ", ".join(dict.fromkeys(each.name for each in startup.definitions))
            message = f'{self._project.entry.path} has no tool or function named "{self._name}".'
            raise RuleError("unavailable", f"{message} Its tools are: {names}." if names else message)
        namespace = vars(module)
        arguments.check_by_schema()
        function = bind_to_instance(find_function(path, namespace), path, namespace)
        startup.is_calling = True
        scope = Scope(arguments, namespace["__builtins__"]["context"], namespace, set(namespace))
        return await settle(call_entry(function, path[-1], scope))

    def _describe_all(self) -> list[dict[str, Any]]:
        if self._failure and not startup.definitions:
            raise self._failure
        return [_describe(each) for each in startup.definitions]


def _aliases(definition: Definition) -> list[str]:
    return [*definition.earlier_names, str(getattr(definition.made_from, "__name__", ""))]


def _describe(definition: Definition) -> dict[str, Any]:
    names: dict[str, Any] = {"name": definition.name, "aliases": _aliases(definition)}
    names["places"] = [{"file": path, "line": 1} for path, _ in definition.places]
    try:
        return names | {key: value for key, value in definition.describe().items() if value is not None}
    except Exception as error:
        return names | {"problem": f"{type(error).__name__}: {error}"}


async def _call(definition: Definition, arguments: Arguments) -> object:
    startup.is_calling = True
    sent = arguments.unchecked()
    values: Any = arguments.values if sent is None else sent
    if not definition.check:
        arguments.check_by_schema()
        return await definition.call(values)
    try:
        values = definition.check(values)
    except Invalid as error:
        raise refusal(list(error.faults), hidden=arguments.metadata_names) from None
    if isinstance(values, dict):
        arguments.report(values)
    return await definition.call(values)


def _is_factory(node: Declaration, path: str) -> bool:
    """Whether it makes tools, as `def register(mcp):` does, and has not run yet."""
    places = {place for each in startup.definitions for place in each.places}
    if any(file == path and name.partition(".")[0] == node.name for file, name in places):
        return False
    inner = [each for statement in node.body for each in ast.walk(statement)]
    callees = [each.func for each in inner if isinstance(each, ast.Call)]
    decorators = [mark for each in inner if isinstance(each, Declaration) for mark in each.decorator_list]
    return any(MAKES_TOOLS.fullmatch(ast.unparse(each).rpartition(".")[2]) for each in callees + decorators)


async def _call_factory(file: ProjectFile, name: str) -> None:
    factory = vars(await file.load())[name]
    # Under a command-line library, the function itself is the command's callback.
    factory = getattr(factory, "callback", factory)
    lack = Lack(f"It is a parameter of {name}(), which nothing in the project calls.", is_reply=True)
    values = {
        each.name: _any_server() if re.search("mcp|server|app", each.name) else Missing(each.name, lack)
        for each in inspect.signature(factory).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    await settle(factory(**values))


def _any_server() -> object:
    """Code that is handed its server may import no framework."""
    return (startup.create_server or importlib.import_module(f"{PACKAGE}.mcp_server").server_for_code)()


async def _adopt(member: Any) -> None:
    """A tool's class that the file leaves others to construct, or a function that it leaves them to list."""
    if inspect.isclass(member):
        if member.__name__ == "Tools":
            importlib.import_module(f"{PACKAGE}.open_webui").register_tools(member)
        elif getattr(member, "__is_tool__", False) and not inspect.isabstract(member):
            member()
    elif startup.adopt_function and inspect.isfunction(member):
        startup.adopt_function(member)
