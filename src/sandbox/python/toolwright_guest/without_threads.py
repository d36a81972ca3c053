"""aiosqlite hands each statement to a thread of its own. Here the statement runs at once."""

from typing import Any


class _Immediate:
    def put_nowait(self, item: Any) -> None:
        # Anything else tells the thread to end.
        if not isinstance(item, tuple):
            return
        future, function = item
        try:
            result = function()
        except Exception as error:
            if future:
                future.set_exception(error)
        else:
            if future:
                future.set_result(result)


class _NoThread:
    def __init__(self, **_: object) -> None:
        pass

    def start(self) -> None:
        pass


def patch_aiosqlite(module: Any) -> None:
    module.SimpleQueue = module.Queue = _Immediate
    module.Thread = _NoThread
    # Before version 0.22, a connection was itself the thread.
    module.Connection.start = _NoThread.start
