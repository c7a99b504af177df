"""The one way to run work in other processes. No worker outlives the process that started it."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # Windows cannot wait for more processes at once

# A worker holds this between tasks. If it stopped while sending a result, the parent would wait for the rest.
_between_tasks = Lock()


class Submit(Protocol):
    def __call__(self, task: Callable[[Item], Result], item: Item, /) -> Future[Result]: ...


def core_count() -> int:
    """The cores that this process may use, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pool_size(workers: int) -> int:
    return min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers


@contextmanager
def process_pool(workers: int) -> Iterator[Submit]:
    """Leaving the block ends the workers, with any work that is still queued or under way."""
    # Imported here, since most commands start no process.
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import Pipe

    stop_signal, stop_sender = Pipe(duplex=False)
    executor = ProcessPoolExecutor(pool_size(workers), initializer=_follow_parent, initargs=(stop_signal,))
    with stop_signal, stop_sender, executor:
        try:
            yield lambda task, item: executor.submit(_run, task, item)
        except BrokenExecutor:
            message = "a worker process was killed, perhaps for lack of memory; try fewer --workers"
            raise Refused("worker_lost", message) from None
        finally:
            stop_sender.send(None)


def spread(
    task: Callable[[Item], Result], items: Sequence[Item], workers: int, batch: int = 1
) -> Iterator[Result]:
    """Like `map`. Each worker takes `batch` items at a time; without work for two, none is started."""
    workers = min(workers, len(items) // batch)
    if workers < 2:
        yield from map(task, items)
        return
    with process_pool(workers) as submit:
        each = partial(_each, task)
        futures = [submit(each, items[start : start + batch]) for start in range(0, len(items), batch)]
        for future in futures:
            yield from future.result()


def _each(task: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [task(item) for item in items]


def _run(task: Callable[[Any], Any], item: Any) -> Any:
    _between_tasks.release()
    try:
        return task(item)
    finally:
        _between_tasks.acquire()


def _follow_parent(stop_signal: Any) -> None:
    """Ctrl-C and the standard streams are the parent's: whoever reads its output must not wait for a worker."""
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    _between_tasks.acquire(blocking=False)
    parent = parent_process()
    assert parent is not None
    for signs in ([parent.join], [partial(stop_signal.poll, None), _between_tasks.acquire]):
        Thread(target=_exit_after, args=signs, daemon=True).start()


def _exit_after(*waits: Callable[[], object]) -> None:
    for wait in waits:
        wait()
    os._exit(1)
