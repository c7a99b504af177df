"""Where each queue's time went: how long it had a free slot, and why."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from playproof.castle.pacing.holds import Hold, QueueState, Timeline
from playproof.display.escaping import one_line
from playproof_runtime.castle.play.jobs import NOWHERE

Cause = Literal["resource", "requirement", "store", "housing", "offline", "saving", "done"]

_IDLE: dict[Cause, str] = {
    "resource": "waiting for {}",
    "store": "waiting for a larger store of {}",
    "housing": "waiting for housing",
    "requirement": "waiting for a requirement",
    "offline": "waiting for the next visit",
    "saving": "other work comes first",
    "done": "nothing left to do",
}


@dataclass(frozen=True)
class QueueTime:
    """Seconds of its average slot, which add up to the finish. `idle` is by cause and subject, the longest first."""

    queue: str
    working: int
    idle: tuple[tuple[Cause, str | None, int], ...]
    slots: int = 1


def idle_reason(cause: Cause, subject: str | None) -> str:
    return one_line(_IDLE[cause].format(subject))


def queue_times(timeline: Timeline) -> list[QueueTime]:
    """For the queues that the plan uses."""
    rules = timeline.rules
    idle: list[Counter[tuple[Cause, str | None]]] = [Counter() for _ in rules.queues]
    for start, end, stretch, hold in timeline.overlaps(timeline.holds):
        for state, seconds in zip(stretch.queues, idle, strict=True):
            if state.free:
                seconds[_reason(state, hold)] += (end - start) * state.free
    jobs = (*(run.job for run in timeline.runs), *(job for job, _ in rules.running()))
    times = []
    for queue in sorted({job.queue_index for job in jobs} - {NOWHERE}):
        slots = rules.slots[queue]
        reasons = tuple(
            (*reason, time // slots) for reason, time in idle[queue].most_common() if time >= slots
        )
        working = timeline.finish - sum(time for *_, time in reasons)
        times.append(QueueTime(rules.queues[queue], working, reasons, slots))
    return times


def _reason(state: QueueState, hold: Hold) -> tuple[Cause, str | None]:
    if state.next is None:
        return "done", None
    if state.lock:
        return state.lock
    if hold.cause == "resource":
        return "resource", hold.subject
    return "offline" if hold.cause == "offline" else "saving", None
