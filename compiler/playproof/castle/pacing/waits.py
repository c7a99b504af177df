"""Where each queue's time went: the stretches in which it had a free slot, and why."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from playproof.castle.pacing.holds import Hold, QueueState, Timeline
from playproof.display.escaping import one_line
from playproof_runtime.castle.play.plan import Action, replay
from playproof_runtime.castle.play.rules import Rules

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
class Wait:
    """`slots` of a queue stood idle from `start` to `end`, with the job called `before` next in line.

    `cause` is `resource` (the plan had too little of `subject`), `store` (too small for `subject`), `requirement`
    (`subject` was not complete), `housing`, `offline` (the player was away), `saving` (other work came first),
    or `done` (the plan had nothing more for this queue).
    """

    queue: str
    start: int
    end: int
    cause: Cause
    subject: str | None
    before: str | None
    slots: int = 1

    @property
    def seconds(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class QueueTime:
    """Seconds of its average slot, which add up to the finish. `idle` is by cause and subject, the longest first."""

    queue: str
    working: int
    idle: tuple[tuple[Cause, str | None, int], ...]
    slots: int = 1


def idle_reason(cause: Cause, subject: str | None) -> str:
    return one_line(_IDLE[cause].format(subject))


def waits(rules: Rules, actions: Sequence[Action]) -> list[Wait]:
    """By queue, then in order of time."""
    return waits_in(Timeline(replay(rules, actions)))


def waits_in(timeline: Timeline) -> list[Wait]:
    rows: list[list[Wait]] = [[] for _ in timeline.rules.queues]
    for start, end, stretch, hold in timeline.overlaps(timeline.holds):
        for name, state, row in zip(timeline.rules.queues, stretch.queues, rows, strict=True):
            if state.free:
                before = state.next.name if state.next else None
                wait = Wait(name, start, end, *_reason(state, hold), before, state.free)
                if row and row[-1].end == start and replace(row[-1], start=start, end=end) == wait:
                    wait = replace(row.pop(), end=end)
                row.append(wait)
    return [wait for row in rows for wait in row]


def _reason(state: QueueState, hold: Hold) -> tuple[Cause, str | None]:
    if state.next is None:
        return "done", None
    if state.lock:
        return state.lock
    if hold.cause == "resource":
        return "resource", hold.subject
    return "offline" if hold.cause == "offline" else "saving", None


def queue_times(timeline: Timeline, idle: Sequence[Wait]) -> list[QueueTime]:
    """For the queues that the plan uses."""
    rules, times = timeline.rules, []
    used = {
        job.queue_index for job in (*(run.job for run in timeline.runs), *(job for job, _ in rules.running()))
    }
    for queue, (name, slots) in enumerate(zip(rules.queues, rules.slots, strict=True)):
        seconds: Counter[tuple[Cause, str | None]] = Counter()
        for wait in (wait for wait in idle if wait.queue == name):
            seconds[wait.cause, None if wait.cause == "requirement" else wait.subject] += (
                wait.seconds * wait.slots
            )
        reasons = tuple((*reason, time // slots) for reason, time in seconds.most_common() if time >= slots)
        if queue in used:
            times.append(QueueTime(name, timeline.finish - sum(time for *_, time in reasons), reasons, slots))
    return times
