"""Where a plan's time went: each stretch in which a queue stood idle, and what it waited for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from playproof_runtime.castle.play.jobs import NO_LIMIT, Job
from playproof_runtime.castle.play.plan import Action, replay
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle, Run
from playproof_runtime.castle.play.wording import requirement_name

Cause = Literal["resource", "requirement", "store", "housing", "offline", "saving", "done"]


@dataclass(frozen=True)
class Wait:
    """A queue stood idle from `start` to `end`, with the job called `before` next in line.

    `cause` is `resource` (too little of `subject`), `store` (too small for `subject`), `requirement` (`subject`
    was not complete), `housing`, `offline` (the player was away),
    `saving` (it could have started, but the stock was kept for another queue),
    or `done` (the plan had nothing more for this queue).
    """

    queue: str
    start: int
    end: int
    cause: Cause
    subject: str | None
    before: str | None

    @property
    def seconds(self) -> int:
        return self.end - self.start


def waits(rules: Rules, actions: Sequence[Action]) -> list[Wait]:
    """By queue, then in order of time. A queue is idle while nothing runs on it."""
    played = replay(rules, actions)
    finish = played.finish or 0
    runs = [run for run in played.runs if run.start <= finish]
    watches = [_Watch(queue, runs) for queue in range(len(rules.queues))]
    castle = Castle(rules)
    for run in [*runs, None]:
        until = run.start if run else finish
        while castle.now < until:
            step = min(until, castle.pending[0].end) if castle.pending else until
            for watch in watches:
                if castle.free_slots[watch.queue] == rules.slots[watch.queue]:
                    watch.note_idle(castle, step)
            castle.advance(step)
        if run:
            castle.start(run.job, run.crew)
    return [wait for watch in watches for wait in watch.waits(rules)]


class _Watch:
    def __init__(self, queue: int, runs: Sequence[Run]) -> None:
        self.queue = queue
        self._ahead = [run for run in reversed(runs) if run.job.queue == queue]
        self._starts: list[tuple[int, tuple[Cause, str | None, Job | None]]] = []
        self._ends: list[int] = []

    def note_idle(self, castle: Castle, until: int) -> None:
        """From now to `until` nothing starts or ends, so stocks move evenly."""
        while self._ahead and self._ahead[-1].start <= castle.now:
            self._ahead.pop()
        if not self._ahead:
            return self._note(castle.now, until, ("done", None, None))
        job = self._ahead[-1].job
        if locked := _lock(castle, job):
            return self._note(castle.now, until, (*locked, job))
        ready, slowest = castle.now, None
        for resource, amount in job.cost:
            time = castle.time_of(((resource, amount),))
            if (time := NO_LIMIT if time is None else time) > ready:
                ready, slowest = time, castle.rules.resources[resource]
        visit = castle.rules.visits.next_online(ready)
        self._note(castle.now, min(ready, until), ("resource", slowest, job))
        self._note(ready, min(visit, until), ("offline", None, job))
        return self._note(visit, until, ("saving", None, job))

    def waits(self, rules: Rules) -> list[Wait]:
        return [
            Wait(rules.queues[self.queue], start, end, cause, subject, job.name if job else None)
            for (start, (cause, subject, job)), end in zip(self._starts, self._ends, strict=True)
        ]

    def _note(self, start: int, end: int, reason: tuple[Cause, str | None, Job | None]) -> None:
        if end <= start:
            return
        if self._ends and self._ends[-1] == start and self._starts[-1][1] == reason:
            self._ends[-1] = end
        else:
            self._starts.append((start, reason))
            self._ends.append(end)


def _lock(castle: Castle, job: Job) -> tuple[Cause, str | None] | None:
    rules = castle.rules
    for need in job.requires:
        if not need.is_met(castle.owned):
            return "requirement", requirement_name(rules, need)
    if job.population and castle.population + job.population > castle.housing:
        return "housing", rules.economy.population
    for resource, amount in job.cost:
        if (cap := castle.caps[resource]) is not None and amount > cap:
            return "store", rules.resources[resource]
    return None
