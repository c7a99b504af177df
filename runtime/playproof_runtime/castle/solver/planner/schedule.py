"""From an order of purchases to their times. An order lists holdings, and each entry raises its holding by one."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from math import inf
from operator import attrgetter

from playproof_runtime.castle.play.jobs import MISSION, TRAIN, Job, all_met
from playproof_runtime.castle.play.plan import Action, action_of
from playproof_runtime.castle.play.state import Run
from playproof_runtime.castle.solver.planner.dispatcher import Dispatcher
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.timeline import Time, covers

Order = list[int]

_ROUNDING = 0.001  # what sums of floats may be off by
_LOOKAHEAD = 200
_MOST_EVENTS = 60_000  # of missions that cannot be stepped over, in one schedule


class Schedule(Dispatcher):
    """Each entry of `todo` starts as soon as it can, and not before those in front of it.

    An entry that is not unlocked yet is passed over until it is. With `overtaking`, while the first entry waits for
    its queue, later ones on other queues may go with what it can spare. From the second `online_from` on, the player is
    taken to be always there, so such a schedule is only a measure.
    """

    def __init__(
        self, problem: Problem, *, is_estimate: bool = True, overtaking: bool = False, online_from: Time = inf
    ) -> None:
        super().__init__(problem, is_estimate=is_estimate)
        self.overtaking, self.online_from = overtaking, online_from
        self.todo: Order = []
        self.events = 0
        self._queues_end: Time = 0
        self._left = [0] * len(self.free_slots)  # entries, by queue
        self._work = [0.0] * len(self.free_slots)  # the least seconds that needed jobs still take
        for job, seconds in problem.work.items():
            self._work[job.queue_index] += seconds * problem.needs.counts[job]
        self._most_work = max(self._work)

    def plan(self, order: Iterable[int], *, is_whole: bool = True) -> Schedule:
        """Sets what is left to buy. If that is the whole plan, missions stop once they have earned enough."""
        problem, before = self.problem, self.todo
        self.todo, self._left = list(order), [0] * len(self._left)
        problem.spent += len(self.todo) // 50
        for holding in self.todo:
            self._left[problem.queues[holding]] += 1
        if (
            is_whole
            and problem.mission_sets.missions
            and (sorted(self.todo) != sorted(before) or inf in self.bill)
        ):
            started, self.bill = self.started[:], [0] * len(self.bill)
            for resource, amount in problem.rules.target_stock:
                self.bill[resource] += amount
            for holding in self.todo:
                job = problem.next_job(holding, started[holding])
                started[holding] += 1
                for resource, amount in job.cost if job else ():
                    self.bill[resource] += amount
            problem.spent += len(self.todo) // 8
        return self

    def earliest_finish(self) -> Time:
        return max(self.now + self._most_work - _ROUNDING, self.now, self._queues_end)

    def run(self, latest: Time = inf) -> bool:
        """Whether the targets are met, by `latest`."""
        while self.finish is None:
            if not self.step() or self.earliest_finish() > latest:
                return False
        return bool(self.finish <= latest)

    def step(self) -> bool:
        """Goes on to the next start of a purchase, or to the finish. False if neither ever comes."""
        problem, rules = self.problem, self.problem.rules
        while self.finish is None:
            problem.spent += 1
            place, job, first, due = self._choose()
            start = self._start_of(job) if job else inf
            if job and start <= self.now:
                self._buy(place, job)
                return True
            is_next = job is first and self.are_missions_settled
            if not self.are_missions_settled:
                problem.spent += 2 + len(self._one_by_one) + len(self.repeats)
                self.events += bool(self._one_by_one)
                wake = self.dispatch(first.cost if first else rules.target_stock, due)
                start = min(wake, self._start_of(job) if job else inf)
            if not self.unmet and (met := self.time_of(rules.target_stock)) < start:
                start = met
            if self.pending and self.pending[0][0] < start:
                start = self.pending[0][0]
            if start == inf or self.events > _MOST_EVENTS:
                return False
            is_undisturbed = is_next and (not self.pending or self.pending[0][0] > start)
            if not self.advance(start):
                return False
            if job and is_undisturbed and self.finish is None and self._start_of(job) <= self.now:
                self._buy(place, job)
                return True
        return True

    def bought(self) -> Order:
        """The purchases that end by the finish, in order of start."""
        finish = inf if self.finish is None else self.finish
        return [run.position for run in self.runs if run.kind != MISSION and run.end <= finish]

    def size(self) -> int:
        return len(self.runs) + sum(len(starts) for _, starts in self._repeated())

    def actions(self) -> tuple[Action, ...]:
        """Of an exact schedule that has finished: every single run that ends by then, in order of start."""
        rules = self.problem.rules
        actions = [action_of(rules, run) for run in self.runs if run.end <= self.now]
        for run, starts in self._repeated():
            kind, id, _, seconds, _, units = action_of(rules, run)
            actions += [Action(kind, id, start, start + seconds, None, units) for start in starts]
        return tuple(sorted(actions, key=attrgetter("start")))

    def _repeated(self) -> Iterable[tuple[Run, range]]:
        for job, crew, first, end in (*self.stopped, *self.repeats):
            last = min(end, self.now) - job.seconds
            starts = range(int(first), int(last) + 1, job.seconds + job.cooldown)
            yield Run(job.seconds, MISSION, job.index, 0, job, crew), starts

    def _start_of(self, job: Job) -> Time:
        cost = job.cost
        if self.reserves:
            cost = tuple((resource, amount + self.reserves.get(resource, 0)) for resource, amount in cost)
        start, visits = self.time_of(cost), self.problem.rules.visits
        return visits.next_online(start) if visits.windows and start < self.online_from else start

    def _buy(self, place: int, job: Job) -> None:
        del self.todo[place]
        self.events -= 2
        self._left[job.queue_index] -= 1
        if self.started[job.holding] < self.problem.least[job.holding]:
            self._work[job.queue_index] -= self.problem.work.get(job, 0)
            self._most_work = max(self._work)
        for resource, amount in job.cost if self.problem.mission_sets.missions else ():
            self.bill[resource] -= amount
        run = self.start(job)
        if (work := self._work[job.queue_index]) >= 1:
            free = run.end if self.problem.rules.slots[job.queue_index] == 1 else self.now
            self._queues_end = max(self._queues_end, free + work - _ROUNDING)

    def _choose(self) -> tuple[int, Job | None, Job | None, Time]:
        """The entry that goes next once it is paid for; and the first in line, with the time when it is free."""
        problem, free_slots = self.problem, self.free_slots
        due: Time
        first, first_due, spare = None, self.now, self.stock
        open_queues, seen = self._left[:], set()
        for place, holding in enumerate(islice(self.todo, _LOOKAHEAD)):
            queue = problem.queues[holding]
            if not open_queues[queue] or holding in seen:
                continue
            seen.add(holding)
            if (job := problem.next_job(holding, self.started[holding])) is None:
                continue
            if not free_slots[queue]:
                due = self._next_free(queue)
            elif not self._is_ready(job):
                if not self._is_under_way_for(job):
                    continue
                due = self.pending[0][0]
            elif first and not covers(spare, job.cost):
                due = inf
            elif (
                not (self.overtaking and self.pending)
                or not problem.rules.visits.windows
                or (due := self._next_visit(job)) is None
            ):
                return place, job, first or job, first_due
            if first is None:
                first, first_due = job, due
            if not free_slots[queue] or problem.rules.slots[queue] == 1 or due == inf:
                open_queues[queue] = 0
            if not self.overtaking or not any(open_queues):
                break
            if due < inf:
                spare = self._spare(job, due, spare, first is job)
        return 0, None, first, first_due

    def _next_free(self, queue: int) -> Time:
        first = inf
        for run in self.pending:
            if run.end < first and run.job.queue_index == queue:
                first = run.end
        return first

    def _spare(self, job: Job, due: Time, spare: list[float], is_first: bool) -> list[float]:
        """What can be spent without delaying this job, or those in front of it."""
        wait = due - self.now
        spare = [inf] * len(spare) if is_first else spare[:]
        for resource, amount in job.cost:
            by_then = self.stock[resource] + self.rates[resource] * wait
            spare[resource] = (by_then if by_then < spare[resource] else spare[resource]) - amount
        return spare

    def _next_visit(self, job: Job) -> Time | None:
        """When a job starts that cannot be paid for in this visit, while something else still could."""
        visits, paid = self.problem.rules.visits, self.time_of(job.cost)
        if self.now < paid < self.online_from and (visit := visits.next_online(paid)) > paid:
            return visit
        return None

    def _is_ready(self, job: Job) -> bool:
        if job.kind != TRAIN and self.owned[job.holding] < job.to_level - 1:
            return False
        if job.requires and not all_met(job.requires, self.owned):
            return False
        for resource, amount in job.cost:
            if amount > self.caps[resource]:
                return False
        if job in self.problem.upkeep and self._would_starve(job):
            return False
        return not job.population or self.population + job.population <= self.totals[self.effects.housing]

    def _would_starve(self, job: Job) -> bool:
        """Whether its upkeep would empty a stock before the purchases under way have changed the rates."""
        for resource, rise in self.problem.upkeep[job]:
            if (loss := rise - self.rates[resource]) > 0:
                end = self.now + self.effects.duration(self.totals, job.queue_index, job.seconds)
                for run in self.pending:
                    is_income = run.kind != MISSION and self.changes[run.job].moves_rates
                    if is_income and loss * (run.end - end) > self.stock[resource]:
                        return True
        return False

    def _is_under_way_for(self, job: Job) -> bool:
        """Whether a purchase that is running may be all that it lacks."""
        return self.owned != self.started and all_met(job.requires, self.started)
