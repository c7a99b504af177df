"""What holds a plan back at each second. Every figure on waiting is read from this one account, so they agree.

The time from one purchase to the next goes to whatever was the last to let that one start. Where one queue
is full for most of the plan, the seconds in which it is full go to it, whatever else is being saved for.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from playproof.castle.visiting import seconds_away, visit_number
from playproof_runtime.castle.play.effects import HOUR, Exact
from playproof_runtime.castle.play.jobs import BUILD, MISSION, NO_LIMIT, NOWHERE, Amounts, Job
from playproof_runtime.castle.play.state import Castle, Run

HoldCause = Literal["work", "resource", "store", "offline", "pause"]
Lock = tuple[Literal["requirement", "housing", "store"], str | None]

_BOTTLENECK = Fraction(3, 4)


@dataclass(frozen=True)
class Hold:
    """From `start` to `end` the plan's next purchase, `before`, could not start. After the last one it is None.

    `cause` is `work` (on the queue `subject`), `resource` (too little of `subject`), `store` (too small for
    `subject`), `offline` (all was ready, and the player away) or `pause` (the plan chose to wait).
    """

    start: int
    end: int
    cause: HoldCause
    subject: str | None
    before: Job | None

    @property
    def seconds(self) -> int:
        return self.end - self.start


class QueueState(NamedTuple):
    """`lock` is what keeps its next job from starting, other than stocks."""

    free: int
    next: Job | None
    lock: Lock | None


class _Obstacle(NamedTuple):
    until: int
    cause: HoldCause
    subject: str | None = None


class Stretch(NamedTuple):
    start: int
    end: int
    queues: tuple[QueueState, ...]


class Timeline:
    """`holds` and `stretches` each cover the plan from 0 to its finish. `spilled_away` is in grains."""

    def __init__(self, played: Castle) -> None:
        self.rules, self.finish = played.rules, played.finish or 0
        self.runs = [run for run in played.runs if run.start <= self.finish]
        self.stretches: list[Stretch] = []
        self.spilled_away: list[Exact] = [0] * len(self.rules.resources)
        self._castle = Castle(self.rules)
        self._ahead = [run for run in reversed(self.runs) if run.kind != MISSION]
        self._by_queue = [
            [run.job for run in self._ahead if run.job.queue_index == queue]
            for queue in range(len(self.rules.queues))
        ]
        self._holds: list[Hold] = []
        self._play()
        bottleneck = self._bottleneck()
        self.holds = list(_joined(self._holds if bottleneck is None else self._around(bottleneck)))

    def overlaps(self, holds: Sequence[Hold]) -> Iterator[tuple[int, int, Stretch, Hold]]:
        """The pieces of the plan in which neither the queues nor the hold change."""
        ends = [hold.end for hold in holds]
        for stretch in self.stretches:
            start = stretch.start
            while start < stretch.end:
                hold = holds[bisect_right(ends, start)]
                yield start, min(hold.end, stretch.end), stretch, hold
                start = hold.end

    def _play(self) -> None:
        castle, upcoming = self._castle, self.runs[::-1]
        goal = Job(BUILD, 0, "", self.rules.target_stock, 0, 0, self.rules.target_needs)
        while self._ahead or castle.now < self.finish:
            run = self._ahead[-1] if self._ahead else None
            job, since, until = (run.job, castle.now, run.start) if run else (goal, castle.now, self.finish)
            bill = self._bill_of_visit(run) if run else job.cost
            last = _Obstacle(since, "pause")
            while True:
                while upcoming and upcoming[-1].kind == MISSION and upcoming[-1].start <= castle.now:
                    castle.start(upcoming[-1].job, upcoming.pop().crew)
                if castle.now >= until:
                    break
                step = min(until, upcoming[-1].start if upcoming else until)
                step = min(step, castle.pending[0].end) if castle.pending else step
                last = self._obstacle(job, bill, step) or last
                self._advance(step)
            self._note(since, until, last, job if run else None)
            if run:
                castle.start(upcoming.pop().job)
                self._ahead.pop()
                self._by_queue[job.queue_index].pop()

    def _bill_of_visit(self, run: Run) -> Amounts:
        """A player who comes back is ready once all that the visit buys in its first hour can be paid for."""
        visits = self.rules.visits
        if not visits.windows or visits.next_online(max(0, run.start - 1)) < run.start or not run.start:
            return run.job.cost
        bill: Counter[int] = Counter()
        visit = visit_number(visits, run.start)
        for each in reversed(self._ahead):
            if visit_number(visits, each.start) != visit or each.start > run.start + HOUR:
                break
            bill.update(dict(each.job.cost))
        caps = self._castle.caps
        return tuple((at, min(amount, caps[at] or amount)) for at, amount in bill.items())

    def _obstacle(self, job: Job, bill: Amounts, step: int) -> _Obstacle | None:
        """Until when before `step` the job cannot start, and why. Nothing starts or ends in between."""
        castle, rules = self._castle, self.rules
        lock = _lock(castle, job)
        if lock and lock[0] == "store":
            return _Obstacle(step, "store", lock[1])
        if job.queue_index != NOWHERE and not castle.free_slots[job.queue_index]:
            return _Obstacle(step, "work", rules.queues[job.queue_index])
        ending = next((run for run in sorted(castle.pending) if run.kind != MISSION), None) if lock else None
        if ending:
            return _Obstacle(step, "work", rules.queues[ending.job.queue_index])
        times = ((castle.time_of((each,)), each[0]) for each in bill)
        ready, resource = max(((NO_LIMIT if at is None else at, each) for at, each in times), default=(0, 0))
        if ready <= castle.now:
            return None
        return _Obstacle(min(ready, step), "resource", rules.resources[resource])

    def _advance(self, step: int) -> None:
        castle, visits, start = self._castle, self.rules.visits, self._castle.now
        queues = tuple(
            QueueState(free, jobs[-1], _lock(castle, jobs[-1]))
            if jobs and free
            else QueueState(free, None, None)
            for free, jobs in zip(castle.free_slots, self._by_queue, strict=True)
        )
        since = (
            self.stretches.pop().start if self.stretches and self.stretches[-1].queues == queues else start
        )
        self.stretches.append(Stretch(since, step, queues))
        spilled, rates = castle.spilled[:], castle.rates
        castle.advance(step)
        for resource, rate in enumerate(rates if visits.windows else ()):
            if lost := castle.spilled[resource] - spilled[resource]:
                full_for = min(step - start, lost // rate) if rate > 0 else 0
                self.spilled_away[resource] += rate * seconds_away(visits, step - full_for, step)
                if visits.next_online(step) > step:
                    self.spilled_away[resource] += lost - rate * full_for

    def _note(self, since: int, until: int, last: _Obstacle, job: Job | None) -> None:
        visit = min(until, self.rules.visits.next_online(last.until))
        holds = (
            Hold(since, last.until, last.cause, last.subject, job),
            Hold(last.until, visit, "offline", None, job),
            Hold(visit, until, "pause", None, job),
        )
        self._holds += [hold for hold in holds if hold.seconds > 0]

    def _bottleneck(self) -> int | None:
        full: Counter[int] = Counter()
        for start, end, queues in self.stretches:
            for number, queue in enumerate(queues):
                if not queue.free and self.rules.slots[number]:
                    full[number] += end - start
        return next(
            (queue for queue, seconds in full.most_common(1) if seconds >= _BOTTLENECK * self.finish), None
        )

    def _around(self, bottleneck: int) -> Iterator[Hold]:
        for start, end, stretch, hold in self.overlaps(self._holds):
            if stretch.queues[bottleneck].free:
                yield replace(hold, start=start, end=end)
            else:
                yield replace(hold, start=start, end=end, cause="work", subject=self.rules.queues[bottleneck])


def _joined(holds: Iterable[Hold]) -> Iterator[Hold]:
    last = None
    for hold in holds:
        if last and replace(last, start=hold.start, end=hold.end) == hold:
            last = replace(last, end=hold.end)
            continue
        if last:
            yield last
        last = hold
    if last:
        yield last


def _lock(castle: Castle, job: Job) -> Lock | None:
    rules = castle.rules
    if not castle.unlocked(job) or castle.owned[job.holding] < job.to_level - 1:
        return "requirement", None
    if job.population and castle.population + job.population > castle.housing:
        return "housing", rules.economy.population
    for resource, amount in job.cost:
        if (cap := castle.caps[resource]) is not None and amount > cap:
            return "store", rules.resources[resource]
    return None
