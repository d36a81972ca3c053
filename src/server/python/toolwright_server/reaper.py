"""The process that stops the workers and removes their files when the server ends, even by SIGKILL.

A tool in an endless loop cannot do that itself.
"""

import contextlib
import os
import shutil
import signal
import sys
import time

ATTEMPTS_TO_REMOVE = 20


def kill(pid: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            # With the programs that the tool has started.
            os.killpg(pid, signal.SIGKILL)


def main(scratch: str) -> None:
    running: set[int] = set()
    # Each line is a process id: positive when it starts, and negative when it has ended.
    # The pipe closes with the server.
    for pid in map(int, sys.stdin):
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    for pid in running:
        kill(pid)

    # A process that is being killed may still hold a file, or write one more.
    for _ in range(ATTEMPTS_TO_REMOVE):
        shutil.rmtree(scratch, ignore_errors=True)
        if not os.path.exists(scratch):
            return
        time.sleep(0.05)


if __name__ == "__main__":
    main(sys.argv[1])
