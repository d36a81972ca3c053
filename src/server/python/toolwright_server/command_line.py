"""What server.py does."""

import argparse
import asyncio
import os
import signal
import sys
from typing import NoReturn

from .processes import stop_all
from .rules import Rules, RulesError


def main() -> None:
    parser = argparse.ArgumentParser(description="Serves the tools over stdio, unless told otherwise.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--http", action="store_true", help="serve them at http://127.0.0.1:8000/mcp")
    mode.add_argument("--test", nargs="*", metavar="TOOL", help="run their saved tests")
    parser.add_argument("--port", type=int, help="the port for --http")
    for scope in ("user", "session"):
        meaning = f"the {scope} of calls that name none, whose {scope.title()} stores are then saved"
        parser.add_argument(f"--{scope}", metavar="ID", default="", help=meaning)
    options = parser.parse_args()
    if options.port is not None and not (options.http and 0 <= options.port <= 65535):
        parser.error("--port goes with --http, and is a number up to 65535")

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: _leave(1))
    try:
        _leave(asyncio.new_event_loop().run_until_complete(_run(options)))
    except (RulesError, OSError) as error:
        print(error, file=sys.stderr)
        _leave(2)


async def _run(options: argparse.Namespace) -> int:
    rules = Rules()
    await rules.ask("connect", options.test is not None, dict(os.environ))
    if options.test is not None:
        return 0 if await rules.ask("test", options.test) else 1

    await rules.ask("open", {"user": options.user, "session": options.session})
    # The SDK takes a second to import, which tests need not wait for.
    from .serving import serve_http, serve_stdio

    if options.http:
        await serve_http(rules, 8000 if options.port is None else options.port)
    else:
        await serve_stdio(rules)
    return 0


def _leave(code: int) -> NoReturn:
    """At once: an orderly end can hang on the thread that reads stdin, or on a starting process."""
    stop_all()
    os._exit(code)
