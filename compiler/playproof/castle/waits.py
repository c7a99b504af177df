"""Where a plan's time went: each stretch in which a queue stood idle, and what it waited for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from playproof_runtime.castle.play.plan import Action, replay
from playproof_runtime.castle.play.rules import BUILD, KINDS, RESEARCH, TRAIN, Job, Rules
from playproof_runtime.castle.play.state import Castle, Run

Cause = Literal["resource", "requirement", "store", "housing", "saving", "done"]


@dataclass(frozen=True)
class Wait:
    """A queue stood idle from `start` to `end`, with the job called `before` next in line.

    `cause` is `resource` (too little of `subject`), `store` (too small for `subject`), `requirement` (`subject`
    was not complete), `housing`, `saving` (it could have started, but the stock was kept for another queue),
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
    """By queue, then in order of time. A queue's waits and its work add up to the finish."""
    played = replay(rules, actions)
    finish = played.finish or 0
    runs = [run for run in played.runs if run.start < finish]
    watches = [_Watch(queue, runs) for queue in (BUILD, RESEARCH, TRAIN)]
    castle = Castle(rules)
    for run in [*runs, None]:
        until = run.start if run else finish
        while castle.now < until:
            step = min(until, castle.pending[0].end) if castle.pending else until
            for watch in watches:
                if not castle.working[watch.queue]:
                    watch.note_idle(castle, step)
            castle.advance(step)
        if run:
            castle.start(run.job, run.crew)
    return [wait for watch in watches for wait in watch.waits()]


class _Watch:
    def __init__(self, queue: int, runs: Sequence[Run]) -> None:
        self.queue = queue
        self._ahead = [run for run in reversed(runs) if run.queue == queue]
        self._starts: list[tuple[int, tuple[Cause, str | None, Job | None]]] = []
        self._ends: list[int] = []

    def note_idle(self, castle: Castle, until: int) -> None:
        """From now to `until` nothing starts or ends, so stocks rise evenly."""
        while self._ahead and self._ahead[-1].start <= castle.now:
            self._ahead.pop()
        if not self._ahead:
            return self._note(castle.now, until, ("done", None, None))
        job = self._ahead[-1].job
        if locked := _lock(castle, job):
            return self._note(castle.now, until, (*locked, job))
        ready, slowest = castle.now, None
        for resource, amount in job.cost:
            lacking, rate = amount - castle.stock[resource], castle.rates[resource]
            if lacking > 0 and (time := castle.now - -lacking // rate if rate else 1 << 63) > ready:
                ready, slowest = time, castle.rules.resources[resource]
        self._note(castle.now, min(ready, until), ("resource", slowest, job))
        return self._note(ready, until, ("saving", None, job))

    def waits(self) -> list[Wait]:
        return [
            Wait(KINDS[self.queue], start, end, cause, subject, job.name if job else None)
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
    for building, lowest, _ in job.levels:
        if castle.levels[building] < lowest:
            return "requirement", rules.upgrades[building][lowest - 1].name
    for tech in job.techs:
        if not castle.techs[tech]:
            return "requirement", rules.techs[tech].id
    if job.population and castle.population + job.population > castle.housing:
        return "housing", rules.economy.population
    for resource, amount in job.cost:
        if (cap := castle.caps[resource]) is not None and amount > cap:
            return "store", rules.resources[resource]
    return None
