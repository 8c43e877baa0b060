"""The far end of `pool`: a process that answers calls until its parent goes."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any

from pdflayout.run.result import failure
from pdflayout.run.tuning import tune_process


def serve() -> None:
    tune_process()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    # On Windows, loading numpy's libraries waits for any thread that is reading standard input.
    requests = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    import numpy  # noqa: F401

    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    while True:
        function, *arguments = calls.get()
        reply: tuple[object, Exception | None]
        try:
            reply = function(*arguments), None
        except Exception as error:
            reply = None, failure(None, error).error
        pickle.dump(reply, replies)
        replies.flush()


def _listen(descriptor: int, calls: SimpleQueue[Any]) -> None:
    """Listening in a thread notices a dead parent even in the middle of a call that would never end."""
    try:
        with open(descriptor, "rb") as requests:
            while True:
                calls.put(pickle.load(requests))
    finally:
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)
