"""Where batches run: in this process, on local cores or on a Dask cluster. The sums are the same."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from playproof.maze.balance.contest import Counts
from playproof.workers import pool_size, process_pool
from playproof_runtime.errors import Refused

CLUSTER_TIMEOUT = 10  # seconds to wait for the scheduler, and then for its first worker
_QUEUED_PER_CORE = 8

# Given the matches played so far and those in all.
Progress = Callable[[int, int], None]


class Work(Protocol):
    @property
    def size(self) -> int:
        """In matches."""

    def split(self) -> Iterator[Work]: ...

    def run(self) -> Counts: ...


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Callable[[Work], Counts], Work], Future[Counts]] | None = None  # None: this process
    cores: int = 1

    def total(self, work: Work, progress: Progress | None = None) -> Counts:
        counts: Counts = Counter()
        done = 0
        for part, result in self._results(work.split()):
            counts.update(result)
            done += part.size
            if progress:
                progress(done, work.size)
        return counts

    def _results(self, parts: Iterator[Work]) -> Iterator[tuple[Work, Counts]]:
        """Only a few parts are under way at once, however many there are."""
        waiting: deque[tuple[Work, Future[Counts]]] = deque()
        for part in parts:
            if self.submit is None:
                yield part, part.run()
                continue
            waiting.append((part, self.submit(_run, part)))
            if len(waiting) >= self.cores * _QUEUED_PER_CORE:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        yield from ((part, future.result()) for part, future in waiting)


def _run(work: Work) -> Counts:
    return work.run()


def open_pool(workers: int = 1, scheduler: str | None = None) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        return _cluster(scheduler)
    return _local(workers) if workers > 1 else nullcontext(Pool())


@contextmanager
def _local(workers: int) -> Iterator[Pool]:
    with process_pool(workers) as submit:
        yield Pool(submit, pool_size(workers))


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise Refused(
            "bad_option", "--scheduler needs Dask: run `pip install '.[cluster]'` in Playproof's folder"
        ) from None
    if not address.strip():
        raise Refused("bad_option", "--scheduler needs an address, such as tcp://HOST:8786")
    try:
        client = Client(address, timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refused("bad_option", f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
        except TimeoutError:
            raise Refused("bad_option", f"the Dask scheduler at {address} has no workers") from None
        try:
            yield Pool(partial(client.submit, pure=False), sum(client.nthreads().values()))
        except Refused:
            raise
        except Exception as error:  # Dask has no common class for what can go wrong at the other end
            advice = "its scheduler and workers need this version of Playproof"
            raise Refused(
                "cluster_failed", f"the cluster at {address} failed ({error!r}); {advice}"
            ) from error
