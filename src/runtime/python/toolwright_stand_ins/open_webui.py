"""What Open WebUI gives the methods of a `class Tools`."""

import builtins
import inspect
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from toolwright_runtime.missing import Lack, Missing

from .common import conversation, register
from .docstrings import docstring_of
from .signature import Signature

__all__ = ["HTMLResponse"]

NOT_GIVEN = Lack("It came from Open WebUI, and has no value here.")
FROM_CONTEXT = {
    "metadata": dict,
    "model": dict,
    "messages": list,
    "files": list,
    "chat_id": str,
    "message_id": str,
}


def HTMLResponse(content: str, **_: Any) -> str:
    return content


def register_tools(toolkit: Any) -> None:
    tools = toolkit()
    if hasattr(tools, "Valves"):
        tools.valves = _valves_from_env(tools.Valves)
    for name, member in vars(toolkit).items():
        if not name.startswith("_") and inspect.isroutine(member):
            method = getattr(tools, name)
            docstring = docstring_of(method)
            signature = Signature(method, partial(_supply, toolkit), descriptions=docstring.parameters)
            register(name, docstring.introduction, signature, lambda result: result)


def _valves_from_env(valves: Any) -> Any:
    env = vars(builtins)["env"]
    values = {name: env[name] for name in valves.model_fields if name in env}
    for name, value in values.items():
        annotation = str(valves.model_fields[name].annotation).lower()
        if isinstance(value, str) and ("list" in annotation or "dict" in annotation):
            values[name] = json.loads(value)
    return valves(**values)


def _supply(toolkit: Any, parameter: inspect.Parameter) -> Callable[[], object] | None:
    if not parameter.name.startswith("__"):
        return None
    key = parameter.name.strip("_")
    if key == "event_emitter":
        return lambda: _log_event
    if key == "user":
        return partial(_user, toolkit)
    if key in FROM_CONTEXT:
        return lambda: conversation().get(key, FROM_CONTEXT[key]())
    is_needed = parameter.default is parameter.empty or key == "event_call"
    return lambda: Missing(parameter.name, NOT_GIVEN) if is_needed else parameter.default


def _user(toolkit: Any) -> dict[str, Any]:
    user = {"id": "user", "name": "User", "email": "", "role": "user", **conversation().get("user", {})}
    if hasattr(toolkit, "UserValves"):
        user["valves"] = _valves_from_env(toolkit.UserValves)
    return user


async def _log_event(event: dict[str, Any]) -> None:
    print(f"{event.get('type')}:", json.dumps(event.get("data"), ensure_ascii=False, default=str))
