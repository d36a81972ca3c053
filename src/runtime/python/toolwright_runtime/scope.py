"""The names that a tool's code finds in scope."""

import keyword
import sys
from typing import Any

from .dollars import identifier_for

PROVIDED = {"context", "env", "memory", "console", "print", "sys"}


class Record(dict[str, Any]):
    """A dict whose keys are also attributes, as `context` and `env` are."""

    def __getattribute__(self, name: str) -> Any:
        # A stored key wins over a method of dict, so that `context.items = [...]` reads back.
        if name != "get" and dict.__contains__(self, name):
            return self[name]
        try:
            return super().__getattribute__(name)
        except AttributeError:
            raise AttributeError(
                f"there is no key {name!r}; use .get({name!r}) for one that may be missing"
            ) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __delattr__(self, name: str) -> None:
        del self[name]


def starting_names(arguments: dict[str, Any], input_names: list[str]) -> dict[str, Any]:
    names: dict[str, Any] = {"input": arguments, identifier_for("$input"): arguments}
    # Bare names come last, so that an input really named `$a` wins over the `$a` of `a`.
    for prefix in ("$", ""):
        for name in input_names:
            identifier = identifier_for(prefix + name)
            if _is_free(identifier):
                names[identifier] = arguments.get(name)
    return names | {"sys": sys}


def _is_free(name: str) -> bool:
    is_special = name.startswith("__") and name.endswith("__")
    return name.isidentifier() and not (keyword.iskeyword(name) or name in PROVIDED or is_special)
