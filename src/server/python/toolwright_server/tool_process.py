"""The process that makes one run of a Python tool."""

import asyncio
import base64
import json
import sys
import threading
from pathlib import Path
from typing import Any, cast

from toolwright_guest import host, logs
from toolwright_guest.tool import Tool
from toolwright_runtime.errors import describe_error

from .channel import Channel
from .checked_requests import check_requests
from .nested_loops import allow_nested_loops

# Python's usual thousand frames for the tool, and room for those below it.
RECURSION_LIMIT = 1100
THREAD_STACK_BYTES = 2**20


class ServedTool(Tool):
    def _why_missing(self, module: str) -> str:
        return "Add the package that has it to the server's requirements.txt, and install that."

    def _is_tidy(self) -> bool:
        """No process makes a second run."""
        return False

    def _cautions(self) -> list[str]:
        """They are about Python in a browser."""
        return []


def limit_memory(megabytes: float) -> None:
    """Only Linux holds a process to this. What has been imported does not count."""
    if sys.platform == "linux":
        import resource

        # A thread's whole stack counts, used or not.
        threading.stack_size(THREAD_STACK_BYTES)
        in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = in_use + int(megabytes * 2**20)
        if most == resource.RLIM_INFINITY or wanted < most:
            resource.setrlimit(resource.RLIMIT_DATA, (wanted, most))


def write_files(files: dict[str, str | dict[str, str]]) -> list[str]:
    """Puts the project's files in the run's own folder, and gives the paths of its modules."""
    for name, content in files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_bytes(content.encode(errors="replace"))
        else:
            path.write_bytes(base64.b64decode(content["base64"]))
    return [name for name in files if name.endswith(".py")]


def main() -> None:
    channel = Channel()
    setup = channel.setup
    host.current = cast(Any, channel)
    logs.install()
    sys.setrecursionlimit(RECURSION_LIMIT)
    allow_nested_loops()
    if setup["isTesting"]:
        from .fixtures import answer_requests_from_fixtures, use_fixtures

        answer_requests_from_fixtures()

    modules = write_files(setup.get("files", {}))
    tool = ServedTool({**setup, "missing": {}, "modules": modules})  # type: ignore[typeddict-item]
    sent = channel.take_job()
    if setup["isTesting"]:
        use_fixtures(sent["job"])
    if setup["checksRequests"]:
        check_requests(channel)
    limit_memory(setup["memoryMb"])

    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    try:
        loop.run_until_complete(tool.run(sent["job"], sent["argumentsText"]))
    except (SystemExit, KeyboardInterrupt) as error:
        # From a task, these leave the loop and not the code that awaits it.
        channel.finish(json.dumps({"ok": False, "error": describe_error(error), "warnings": []}), None)


main()
