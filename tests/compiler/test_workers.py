"""The process pool: its results, and that no worker is left behind."""

import os
import signal
import subprocess
import sys
import time
from multiprocessing import active_children

import pytest

from playproof.workers import pool_size, process_pool, spread
from playproof_runtime.errors import Refused

PARENT = """
import multiprocessing, signal, sys, time
from playproof.workers import process_pool
# A job that a shell starts in the background inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method(sys.argv[1])
with process_pool(2) as submit:
    submit(abs, 0).result()
    busy = [submit(time.sleep, 600) for _ in range(4)]
    print(*(child.pid for child in multiprocessing.active_children()), flush=True)
    busy[0].result()
"""


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order(workers):
    assert list(spread(abs, range(0, -25, -1), workers, batch=4)) == list(range(25))


def test_a_tasks_error_reaches_the_caller_and_ends_the_other_work():
    with pytest.raises(ValueError, match="non-negative"):
        list(spread(time.sleep, [-1, 600, 600, 600], 2))
    assert not active_children()


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(Refused, match="a worker process was killed"), process_pool(2) as submit:
        submit(os._exit, 9).result()


def test_windows_gets_61_workers_at_most(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [pool_size(count) for count in (8, 61, 62, 256)] == [8, 61, 61, 61]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("how", "start"), [("SIGTERM", "fork"), ("SIGKILL", "fork"), ("SIGINT", "fork"), ("SIGKILL", "spawn")]
)
def test_workers_end_with_their_parent_and_free_its_pipes(how, start):
    command = [sys.executable, "-c", PARENT, start]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as parent:
        workers = parent.stdout.readline().split()
        parent.send_signal(getattr(signal, how))
        try:
            parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert len(workers) == 2
    deadline = time.monotonic() + 60
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
