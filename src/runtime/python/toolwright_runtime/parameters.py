"""One parameter of an entry function: its names, its default and its type."""

import inspect
from typing import Any

from . import annotations, with_pydantic
from .dollars import restore_dollars
from .hints import evaluated

NOTHING = inspect.Parameter.empty


class Parameter:
    def __init__(
        self, declared: inspect.Parameter, namespace: dict[str, Any], input_names: list[str]
    ) -> None:
        self.name = declared.name
        self.is_positional = declared.kind in (declared.POSITIONAL_ONLY, declared.POSITIONAL_OR_KEYWORD)
        written = restore_dollars(declared.name)
        self.plain_name = written.removeprefix("$")
        self._annotation = (
            Any if declared.annotation is NOTHING else evaluated(declared.annotation, namespace)
        )
        self._default = declared.default
        self._field = with_pydantic.field_of(self._annotation, declared.default)

        aliases = with_pydantic.names_of(self._field)
        own = [name for name in (written, self.plain_name, f"${written}") if name in input_names][:1]
        self.inputs = [*aliases, *own] if own or set(aliases) & set(input_names) else []
        """The names under which its value may be sent. Empty if it is not an input."""

    def sent_as(self, arguments: dict[str, Any]) -> str | None:
        return next((name for name in self.inputs if name in arguments), None)

    def default(self) -> Any:
        """Looks through pydantic's `Field(...)`, which describes a default and is not one."""
        if self._field is None:
            return self._default
        return NOTHING if self._field.is_required() else self._field.get_default(call_default_factory=True)

    def is_default(self, value: Any) -> bool:
        default = self._default if self._field is None else self._field.default
        return type(value) is type(default) and bool(value == default)

    def convert(self, value: Any, is_lenient: bool) -> Any:
        """Raises `Invalid`. It is lenient with a value that the schema has accepted."""
        if self._annotation is Any and self._field is None:
            return value
        try:
            return with_pydantic.convert(value, self._annotation, self._default)
        except with_pydantic.Unsupported:
            return annotations.convert(value, self._annotation, is_lenient)
