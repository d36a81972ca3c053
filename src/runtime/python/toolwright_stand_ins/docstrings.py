"""Reads a docstring in the style of Google, NumPy or Sphinx."""

import inspect
import re
import textwrap
from dataclasses import dataclass, field

PARAMETERS = r"Args|Arguments|Params|Parameters|Keyword Args|Keyword Arguments|Other Parameters"
OTHERS = r"Returns|Return|Yields|Raises|Exceptions|Examples|Attributes|Warns"
SECTION = re.compile(
    rf"^({PARAMETERS}|{OTHERS})(?::[ \t]*\n(?=[ \t]+\S)|[ \t]*\n-{{3,}}[ \t]*\n)",
    re.MULTILINE | re.IGNORECASE,
)
FIELD = re.compile(r"^:(\w+)(?: (?:[^:\n]+ )?(\w+))?:(.*(?:\n[ \t]+.*)*)", re.MULTILINE)


@dataclass
class Docstring:
    whole: str
    introduction: str
    """What comes before the first section."""
    parameters: dict[str, str] = field(default_factory=dict)
    returns: str = ""


def docstring_of(documented: object) -> Docstring:
    whole = "" if documented is None else inspect.getdoc(documented) or ""
    introduction, *sections = SECTION.split(whole)
    found = Docstring(whole, FIELD.split(introduction)[0].strip())
    for kind, name, text in FIELD.findall(introduction):
        if kind in ("param", "parameter", "arg"):
            found.parameters[name] = " ".join(text.split())
        elif kind in ("return", "returns"):
            found.returns = " ".join(text.split())
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        is_google = body[:1].isspace()
        # An indented section ends at the first line that is not.
        block = textwrap.dedent(re.split(r"\n(?=\S)", body)[0]) if is_google else body
        if re.fullmatch(PARAMETERS, title, re.IGNORECASE):
            found.parameters |= _entries(block, is_google)
        elif title.lower() == "returns":
            found.returns = (block if is_google else textwrap.dedent(block.partition("\n")[2])).strip()
    return found


def _entries(block: str, is_google: bool) -> dict[str, str]:
    start = r"\**(\w+) ?(?:\(.*?\))?:(.*)" if is_google else r"\**(\w+)().*"
    entries = re.findall(rf"^{start}((?:\n(?:[ \t].*)?$)*)", block, re.MULTILINE)
    return {name: f"{first}{textwrap.dedent(more)}".strip() for name, first, more in entries}
