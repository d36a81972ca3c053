"""`$name` is not Python, so it is spelled with a prefix that is."""

import contextlib
import io
import itertools
import tokenize

PREFIX = "_dollar_"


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
    for row, column in reversed(places):
        line = lines[row - 1]
        lines[row - 1] = line[:column] + PREFIX + line[column + 1 :]
    return "".join(lines)


def restore_dollars(text: str) -> str:
    return text.replace(PREFIX, "$")


def identifier_for(name: str) -> str:
    return PREFIX + name[1:] if name.startswith("$") else name
