"""A tool's code runs inside an event loop, where CPython refuses `asyncio.run`. On the page that works."""

import asyncio
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from typing import Any


def allow_nested_loops() -> None:
    """Gives each inner loop a thread, for which the outer one waits."""

    def outside_the_loop(run: Any) -> Any:
        def nested(*positional: Any, **named: Any) -> Any:
            if asyncio._get_running_loop() is None:
                return run(*positional, **named)
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(run, *positional, **named).result()

        return nested

    run_until_complete = outside_the_loop(asyncio.BaseEventLoop.run_until_complete)

    def run_even_if_running(loop: asyncio.BaseEventLoop, work: Awaitable[object]) -> Any:
        return asyncio.run(_awaited(work)) if loop.is_running() else run_until_complete(loop, work)

    asyncio.run = outside_the_loop(asyncio.run)
    setattr(asyncio.BaseEventLoop, "run_until_complete", run_even_if_running)  # noqa: B010


async def _awaited(work: Awaitable[object]) -> object:
    return await work
