"""The worker processes, each of which reads and writes lines of JSON."""

import asyncio
import contextlib
import functools
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A result of 16 MB can take seven times that once it is escaped.
LONGEST_LINE = 256 * 2**20

_running: set[asyncio.subprocess.Process] = set()
# The event loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


class Process:
    def __init__(self, role: str, hear: Callable[[str | None, str], None]) -> None:
        """`hear` gets each line, and in the end None with the cause."""
        self._hear = hear
        self._unsent: list[bytes] = []
        self._write: Callable[[bytes], None] = self._unsent.append
        self._task = asyncio.create_task(self._run(role))
        _tasks.add(self._task)
        self._task.add_done_callback(_tasks.discard)

    def send(self, line: str) -> None:
        self._write(f"{line}\n".encode())

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self, role: str) -> None:
        try:
            # Files that a run leaves in its working folder are gone for the next.
            with tempfile.TemporaryDirectory(dir=_scratch().name, ignore_cleanup_errors=True) as folder:
                cause = f"Its process ended with code {await self._converse(role, folder)}."
        except (OSError, ValueError) as error:
            cause = str(error)
        self._hear(None, cause)

    async def _converse(self, role: str, folder: str) -> int:
        paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"toolwright_server.{role}_process"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=folder,
            # NumPy would take memory for each core, which counts against the tool's limit.
            env={
                "OPENBLAS_NUM_THREADS": "1",
                **os.environ,
                "PYTHONPATH": paths,
                "PYTHONUTF8": "1",
                "TZ": "UTC",
            },
            limit=LONGEST_LINE,
            start_new_session=True,
        )
        _running.add(process)
        try:
            assert process.stdin and process.stdout
            self._write = process.stdin.write
            self._write(b"".join(self._unsent))
            async for line in process.stdout:
                self._hear(line.decode(), "")
            return await process.wait()
        finally:
            _running.discard(process)
            _kill(process)
            await process.wait()


def stop_all() -> None:
    for process in _running:
        _kill(process)
    _scratch().cleanup()


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="toolwright-", ignore_cleanup_errors=True)


def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            # With the programs that the tool has started.
            os.killpg(process.pid, signal.SIGKILL)
