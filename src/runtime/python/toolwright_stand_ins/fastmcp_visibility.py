"""Which tools a FastMCP server has turned off with `disable` and `enable`."""

from collections.abc import Callable, Collection
from functools import partial

from toolwright_runtime.missing import NOT_PART
from toolwright_runtime.startup import startup

Texts = Collection[str] | None


class Visibility:
    def __init__(self) -> None:
        self._rules: list[tuple[Callable[[set[str], set[str]], bool], bool]] = []
        """A test of a tool's names and tags, and whether it hides. The last that applies wins."""

    def disable(self, **criteria: Texts) -> None:
        self._rules.append((partial(_matches, **criteria), True))

    def enable(self, only: bool = False, **criteria: Texts) -> None:
        if only:
            self._rules.append((lambda *_: True, True))
        self._rules.append((partial(_matches, **criteria), False))

    def hides(self, names: set[str], tags: set[str]) -> bool:
        return next((hides for applies, hides in reversed(self._rules) if applies(names, tags)), False)


def _matches(
    own_names: set[str],
    own_tags: set[str],
    /,
    names: Texts = None,
    keys: Texts = None,
    tags: Texts = None,
    components: Texts = None,
    version: object = None,
) -> bool:
    if version is not None:
        startup.warn(f"Start-up skipped a rule that enables or disables by version. {NOT_PART}")
        return False
    own_keys = {f"tool:{name}@" for name in own_names}
    pairs = [(names, own_names), (keys, own_keys), (tags, own_tags), (components, {"tool"})]
    given = [(wanted, own) for wanted, own in pairs if wanted is not None]
    return bool(given) and all(own.intersection(wanted) for wanted, own in given)
