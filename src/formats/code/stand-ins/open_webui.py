"""What Open WebUI gives its tools. A tool is given only the definitions that it needs."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    context: dict[str, Any] = {}
    env: dict[str, Any] = {}
    Tools: Any = None


def valves_from_env(valves_class: Any) -> Any:
    values = {name: env[name] for name in valves_class.model_fields if name in env}
    for name, value in values.items():
        annotation = str(valves_class.model_fields[name].annotation).lower()
        if isinstance(value, str) and ("list" in annotation or "dict" in annotation):
            values[name] = json.loads(value)
    return valves_class(**values)


def instance_of(tools_class: type) -> Any:
    tools = tools_class()
    if hasattr(tools, "Valves"):
        tools.valves = valves_from_env(tools.Valves)
    return tools


def current_user() -> dict[str, Any]:
    user = {"id": "user", "name": "User", "email": "", "role": "user", **context.get("user", {})}
    if hasattr(Tools, "UserValves"):
        user["valves"] = valves_from_env(Tools.UserValves)
    return user


def chat_value(key: str, fallback: object) -> object:
    return context.get(key, fallback)


async def log_event(event: dict[str, Any]) -> None:
    print(f"{event.get('type')}:", json.dumps(event.get("data"), ensure_ascii=False, default=str))


async def ask_nobody(event: dict[str, Any]) -> None:
    raise RuntimeError(f"Nobody is here to answer the tool's {event.get('type')} request.")


def HTMLResponse(content: str, **_: Any) -> str:
    return content
