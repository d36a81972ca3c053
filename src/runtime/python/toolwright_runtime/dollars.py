"""`$name` is not Python, so it is spelled with a prefix that is."""

import contextlib
import io
import itertools
import re
import tokenize
from collections.abc import Iterator

PREFIX = "_dollar_"

OUTSIDE_FIELDS = re.compile(r"\{\{?")
IN_FIELD = re.compile(r"""[{}]|\$(?=[^\W\d])|'[^']*'|"[^"]*\"""")


def replace_dollars(source: str) -> str:
    """Rewrites each `$name` in code, f-string fields included, and none in strings or comments."""
    if "$" not in source:
        return source
    lines = io.StringIO(source).readlines()
    places: list[tuple[int, int]] = []
    # The compiler will meet the same fault, and words it better.
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token, following in itertools.pairwise(tokenize.generate_tokens(io.StringIO(source).readline)):
            is_sign = token.string == "$" and token.type in (tokenize.OP, tokenize.ERRORTOKEN)
            if is_sign and following.start == token.end and following.type == tokenize.NAME:
                places.append(token.start)
            elif token.type == tokenize.STRING and re.match("r?f", token.string, re.IGNORECASE):
                places += _places_in_fields(token)
    for row, column in reversed(places):
        line = lines[row - 1]
        lines[row - 1] = line[:column] + PREFIX + line[column + 1 :]
    return "".join(lines)


def _places_in_fields(f_string: tokenize.TokenInfo) -> Iterator[tuple[int, int]]:
    """In Python 3.11, on which an exported server may run, an f-string is one token."""
    text, (row, column) = f_string.string, f_string.start
    depth, at = 0, 0
    while found := (IN_FIELD if depth else OUTSIDE_FIELDS).search(text, at):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        at = found.end()
        if found[0] == "$":
            *lines_before, start_of_line = text[: found.start()].split("\n")
            yield row + len(lines_before), len(start_of_line) + (0 if lines_before else column)


def restore_dollars(text: str) -> str:
    return text.replace(PREFIX, "$")


def identifier_for(name: str) -> str:
    return PREFIX + name[1:] if name.startswith("$") else name
