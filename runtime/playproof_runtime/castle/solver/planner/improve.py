"""Makes an order faster by small changes: it plays the order, and tries a few before each purchase."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator
from math import fsum, inf, sqrt
from typing import NamedTuple

from playproof_runtime.castle.play.visits import DAY
from playproof_runtime.castle.solver.planner.changes import Changes, without_last
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule

_SWEEPS = 5
_SWEEPS_WITH_VISITS = 10
_MOST_FAILURES = 6  # sweeps that gain nothing
_MOST_TRIES = 24  # before one purchase, in one sweep
_LEAST_SWEEP = 20  # work for each purchase
_SETTLING = 2  # purchases after a rearranged front, at which it is judged
_SMOOTHED = 0.9  # the share of the work, where there are visits
_MOST_VISITS_BACK = 3
_BUSY = 0.1  # a queue that idles for less of a plan decides its finish
# Sweep by sweep, the share of that queue's idle time that is too late in the plan to be worth the search.
_LATE_IDLING = (0.45, 0.25, 0.04)


class Scored(NamedTuple):
    """Less is better. Among equal finishes, a larger stock at the end leaves more room for the next change."""

    finish: float
    negated_wealth: float
    purchases: int
    order: Order
    overtaking: bool


FAILED = Scored(inf, 0, 0, [], False)


def scored(schedule: Schedule, latest: float = inf) -> Scored:
    if not schedule.run(latest):
        return FAILED
    order, rows = schedule.bought(), zip(schedule.stock, schedule.problem.bill, strict=True)
    wealth = fsum([sqrt(stock / owed) for stock, owed in rows if owed and stock > 0])
    return Scored(schedule.now, -wealth, len(order), order, schedule.overtaking)


def score_of(problem: Problem, order: Order, latest: float = inf, online_from: float = inf) -> Scored:
    """The better of the two ways to play it."""
    best = scored(Schedule(problem, overtaking=True, online_from=online_from).plan(order), latest)
    return min(best, scored(Schedule(problem, online_from=online_from).plan(order), min(latest, best.finish)))


def pruned(problem: Problem, best: Scored, most_spent: int) -> Scored:
    """Without the purchases that the finish does not depend on, the last first."""

    def surplus(holding: int) -> int:
        return problem.needs.owned[holding] + best.order.count(holding) - problem.least[holding]

    for holding in dict.fromkeys(reversed(best.order)):
        count = surplus(holding)
        while count > 0 and problem.spent < most_spent:
            order = without_last(best.order, holding, count)
            found = scored(Schedule(problem, overtaking=best.overtaking).plan(order), best.finish)
            best = best if found is FAILED else found
            count = count // 2 if found is FAILED else min(count, surplus(holding))
    return best


def improved(changes: Changes, best: Scored, most_spent: int) -> Iterator[Scored]:
    """The order after each sweep that improves it.

    With visits, gains come a whole visit at a time, so a small change shows none. Most sweeps are therefore smoothed:
    the player stays online from one of the last visits, and whatever helps to save a visit shows as an earlier finish.
    """
    problem = changes.problem
    has_visits = bool(problem.rules.visits.windows)
    smoothed_until = problem.spent + (most_spent - problem.spent) * _SMOOTHED * has_visits
    planned = _SWEEPS_WITH_VISITS if has_visits else _SWEEPS
    order, sweeps, failures = best.order, 0, 0
    while problem.spent < most_spent and best.finish > problem.bound and failures < _MOST_FAILURES:
        share = (most_spent - problem.spent) // max(2, planned - sweeps) + _LEAST_SWEEP * best.purchases
        start, online_from = best, inf
        if problem.spent < smoothed_until and failures < _MOST_FAILURES - 2:
            visit = _late_visit(problem, best, back=1 + sweeps % _MOST_VISITS_BACK)
            if (smoothed := score_of(problem, order, online_from=visit)) is not FAILED:
                start, online_from = smoothed, visit
        order = _Sweep(changes, start, sweeps, online_from).order(min(share, most_spent - problem.spent))
        found = score_of(problem, order)
        sweeps += 1
        failures += found.finish >= best.finish if start is best else order == start.order
        if found < best:
            yield (best := found)


def _late_visit(problem: Problem, best: Scored, back: int) -> float:
    """The start of the visit that comes so many before the one in which the last job starts."""
    schedule = Schedule(problem, overtaking=best.overtaking).plan(best.order)
    schedule.run()
    day, second = divmod(max((run.start for run in schedule.runs), default=0), DAY)
    starts = [first for first, _ in problem.rules.visits.windows]
    days, place = divmod(bisect(starts, second) - 1 - back, len(starts))
    return (day + days) * DAY + starts[place]


class _Sweep:
    """Work goes to each place by the time for which the busiest queue is still to stand idle after it.

    Where that queue runs without a pause from some second on, tries end there.
    """

    def __init__(self, changes: Changes, start: Scored, number: int, online_from: float) -> None:
        self._changes, self._problem = changes, changes.problem
        self._best = start
        self._cursor = Schedule(self._problem, overtaking=start.overtaking, online_from=online_from).plan(
            start.order
        )
        self._ahead: list[Schedule] = []  # the cursor after each of its next purchases
        ahead, places = self._cursor.copy(), list[tuple[float, float]]()
        while ahead.todo and ahead.finish is None:
            places.append((ahead.now, start.finish - ahead.earliest_finish()))
            if not ahead.step():
                break
        whole = places[0][1] if places else 0
        is_busy = whole < (start.finish - self._cursor.now) * _BUSY
        late = _LATE_IDLING[number % len(_LATE_IDLING) if is_busy else -1]
        self._idle = [idle for _, idle in places if idle > whole * late]
        beyond = places[len(self._idle) * 5 // 4 + 5 :]
        self._until = beyond[0][0] if beyond else inf
        if beyond:
            self._best = self._tried(start.order, inf)

    def order(self, effort: int) -> Order:
        problem, cursor = self._problem, self._cursor
        allowed, whole = float(problem.spent), fsum(self._idle)
        for idle in self._idle:
            allowed += effort * idle / whole
            tried = [cursor.todo]
            for attempt in range(_MOST_TRIES):
                if problem.spent >= allowed or not cursor.todo:
                    break
                problem.spent += 3
                if (todo := self._changes.of(cursor, is_first=not attempt)) not in tried:
                    tried.append(todo)
                    if (found := self._tried(todo, self._best.finish)) < self._best:
                        self._best, self._ahead = found, []
                        cursor.plan(todo)
            del self._ahead[:1]
            if not cursor.step():
                break
        return self._best.order if self._until == inf else cursor.bought() + cursor.todo

    def _tried(self, todo: Order, latest: float) -> Scored:
        schedule = self._cursor.copy().plan(todo)
        if (steps := _rearranged(todo, self._cursor.todo)) and not self._gains(schedule, steps + _SETTLING):
            return FAILED
        if self._until == inf:
            return scored(schedule, latest)
        while schedule.now < self._until and schedule.finish is None:
            if not schedule.step() or schedule.earliest_finish() > latest - 1:
                return FAILED
        return FAILED._replace(finish=schedule.earliest_finish())

    def _gains(self, schedule: Schedule, steps: int) -> bool:
        """After the same purchases in another order, a schedule that is neither sooner nor richer is given up."""
        if steps >= len(schedule.todo):
            return True
        while len(self._ahead) < steps:
            self._ahead.append((self._ahead[-1] if self._ahead else self._cursor).copy())
            self._ahead[-1].step()
            self._problem.spent += 1
        if not all(schedule.step() for _ in range(steps)):
            return False
        rival = self._ahead[steps - 1]
        if schedule.now < rival.now or schedule.earliest_finish() < rival.earliest_finish():
            return True
        rows = zip(schedule.stock, rival.stock, rival.rates, strict=True)
        leads = [(own - other) / rate - (schedule.now - rival.now) for own, other, rate in rows if rate > 0]
        return fsum(leads) > 1 or not leads


def _rearranged(new: Order, old: Order) -> int:
    """The length of the front in which two orders differ, if it holds the same purchases in both; or else 0."""
    length = len(new) if len(new) == len(old) else 0
    while length and new[length - 1] == old[length - 1]:
        length -= 1
    return length if sorted(new[:length]) == sorted(old[:length]) else 0
