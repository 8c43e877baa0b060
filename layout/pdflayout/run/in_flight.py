"""Keep workers busy without handing out all of the work at once."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

# One task running and one waiting keeps a worker busy. More would pile up behind a slow reader, or put a
# million inputs into a scheduler's memory.
TASKS_PER_WORKER = 2
RECOUNT_SECONDS = 0.5


def run_tasks(
    start: Callable[[Item], Future[Value]],
    items: Iterable[Item],
    workers: int | Callable[[], int],
    *,
    in_order: bool,
) -> Generator[tuple[Item, Future[Value]], None, None]:
    """Each item with its future, in order or as they finish. Closing the generator cancels the rest.

    `workers` is a function where their number may change.
    """
    due: SimpleQueue[Future[Value]] = SimpleQueue()
    running: dict[Future[Value], Item] = {}
    waiting = iter(items)
    try:
        while True:
            room = TASKS_PER_WORKER * max(workers() if callable(workers) else workers, 1) - len(running)
            for item in islice(waiting, max(room, 0)):
                future = start(item)
                running[future] = item
                if in_order:
                    due.put(future)
                else:
                    future.add_done_callback(due.put)
            if not running:
                return
            try:
                future = due.get(timeout=RECOUNT_SECONDS if callable(workers) else None)
            except Empty:
                continue
            yield running.pop(future), future
    finally:
        for future in running:
            future.cancel()
