"""`strftime` as on Linux. Emscripten's gives empty text for a whole format if it lacks one directive."""

import re
import time
from typing import Any

DIRECTIVE = re.compile(r"%([-_0^#]*)(\d{0,3})[EO]?(.?)", re.DOTALL)
KNOWN = "aAbBcCdDeFgGhHIjmMnprRsStTuUVwWxXyYzZ%"
NUMBERS = "CdegGHIjklmMsSuUVwWyY"
FILLS = {"-": "", "_": " ", "0": "0"}

_strftime = time.strftime


def install() -> None:
    # `datetime` looks this up for each call.
    time.strftime = strftime


def strftime(layout: str, moment: Any = None, /) -> str:
    moment = time.localtime() if moment is None else moment
    return DIRECTIVE.sub(lambda directive: _expand(directive, moment), layout)


def _expand(directive: re.Match[str], moment: Any) -> str:
    flags, width, letter = directive.groups()
    text = _plain(letter, moment)
    if text is None:
        return directive[0]
    if "#" in flags and letter in "pZ":
        text = text.lower()
    elif letter != "P" and ("^" in flags or ("#" in flags and letter in "aAbBh")):
        text = text.upper()

    fills = [FILLS[flag] for flag in flags if flag in FILLS]
    if letter not in NUMBERS:
        return text.rjust(int(width or 0), "0" if fills[-1:] == ["0"] else " ")
    fill = fills[-1] if fills else " " if letter in "ekls" else "0"
    return str(int(text)).rjust(max(int(width or 0), len(text) if fill else 0), fill or " ")


def _plain(letter: str, moment: Any) -> str | None:
    if letter == "P":
        return _strftime("%p", moment).lower()
    letter = {"k": "H", "l": "I"}.get(letter, letter)
    return _strftime(f"%{letter}", moment) if letter and letter in KNOWN else None
