"""Imports a tool's modules before the heap is saved, so that no run has to."""

import ast
import contextlib
import importlib
import sys

from toolwright_runtime.dollars import replace_dollars

# These print or open something, which is for the run to see.
ACT_ON_IMPORT = {"this", "antigravity", "__hello__", "__phello__"}

# What a module would otherwise import on first use, in every run.
COMPANIONS = {
    "http.client": ["encodings.idna"],
    "requests": ["netrc", "encodings.idna"],
    "zoneinfo": ["importlib.resources.readers", "importlib.resources._adapters", "tzdata.zoneinfo"],
}

_failures: dict[str, BaseException] = {}
"""Why a top-level module could not be imported."""


def load_modules(wanted: dict[str, list[str]]) -> None:
    """`wanted` has the names that will be taken from each module."""
    for module, names in wanted.items():
        _load(module, names)
    for module in [name for owner, names in COMPANIONS.items() if owner in sys.modules for name in names]:
        _load(module, [])
    if "pydantic" in sys.modules:
        _use_pydantic()


def load_for(sources: list[str], own_names: set[str]) -> set[str]:
    """Gives the top-level modules that valid sources import, but for the project's own."""
    wanted: dict[str, list[str]] = {}
    for source in sources:
        for module, names in (_wanted_by(source) if "import" in source else {}).items():
            if module.partition(".")[0] not in own_names:
                wanted.setdefault(module, []).extend(names)
    load_modules(wanted)
    # A compiled package that was cut short would give the run a misleading error.
    if any(isinstance(error, MemoryError) for error in _failures.values()):
        raise MemoryError
    return {module.partition(".")[0] for module in wanted}


def needed_by(sources: list[str]) -> set[str]:
    """The top-level modules that valid sources import with no handler for their absence."""
    needed: set[str] = set()

    def visit(node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            needed.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            needed.add(node.module.partition(".")[0])
        is_guarded = isinstance(node, ast.Try) and not all(map(_gives_up, node.handlers))
        for child in ast.iter_child_nodes(node):
            if not (is_guarded and child in getattr(node, "body", [])) and not isinstance(child, ast.expr):
                visit(child)

    for source in sources:
        visit(ast.parse(source.removeprefix("\ufeff")))
    return needed


def _gives_up(handler: ast.ExceptHandler) -> bool:
    last = handler.body[-1]
    return isinstance(last, ast.Raise) or "exit(" in ast.unparse(last)


def _load(module: str, names: list[str]) -> None:
    """A failure is left for the run to meet again, where the tool can catch it and it has a line."""
    top = module.partition(".")[0]
    if top in ACT_ON_IMPORT or top in _failures:
        return
    try:
        loaded = importlib.import_module(module)
    except BaseException as error:
        if top not in sys.modules:
            _failures[top] = error
        return
    for name in dict.fromkeys(names):
        # Many packages import a part only when it is asked for.
        with contextlib.suppress(Exception):
            if not hasattr(loaded, name):
                importlib.import_module(f"{module}.{name}")


def _wanted_by(source: str) -> dict[str, list[str]]:
    """Each module that is imported, with the names that the source takes from it."""
    taken: dict[str, list[str]] = {}
    modules_by_alias: dict[str, str] = {}
    nodes = list(ast.walk(ast.parse(replace_dollars(source.removeprefix("\ufeff")))))
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                taken.setdefault(alias.name, [])
                modules_by_alias[alias.asname or alias.name] = alias.name
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            taken.setdefault(node.module, []).extend(alias.name for alias in node.names)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name, ast.Load()) if owner in modules_by_alias:
                taken[modules_by_alias[owner]].append(name)
    return taken


def _use_pydantic() -> None:
    """Most of pydantic loads when the first model is defined."""
    with contextlib.suppress(Exception):
        pydantic = sys.modules["pydantic"]
        model = pydantic.create_model("Model", number=(int, pydantic.Field(0, ge=0)))
        model(number=1).model_dump()
        model.model_json_schema()
