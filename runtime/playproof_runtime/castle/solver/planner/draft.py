"""A first order of purchases, made by choosing one job at a time: investments that pay, and then what is needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import fsum, inf

from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.solver.planner.basket import Basket
from playproof_runtime.castle.solver.planner.goal import Goal
from playproof_runtime.castle.solver.planner.helpers import Helpers
from playproof_runtime.castle.solver.planner.outlook import Offer, Outlook, Strategy
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule

_MOST_INVESTMENTS = 40  # that are weighed at one step
_MOST_NEEDED = 12
_LONGEST_REST = 12  # steps for which an investment that is far from the best is not weighed again
_BATCHES = 60  # a larger number of one unit is bought in about this many parts

ORDERS: dict[str, Callable[[Job, Goal, float], float]] = {
    "longest_tail": lambda job, goal, price: -goal.tails[job],
    "cheapest": lambda job, goal, price: price,
    "slowest_for_its_price": lambda job, goal, price: price / (job.seconds + 1),
}

_Subject = tuple[int, int] | Job  # a holding and a level, or a mission


def _price_of(offers: list[Offer]) -> list[float]:
    return [fsum(amounts) for amounts in zip(*(offer.cost for offer in offers), strict=True)]


def _is_in(subject: _Subject, basket: Basket) -> bool:
    return not isinstance(subject, Job) and any(job.holding == subject[0] for job, _ in basket.jobs)


class Draft:
    """Without a strategy it buys only what it must, which is the quickest way to show that a plan exists."""

    def __init__(self, helpers: Helpers, goal: Goal, strategy: Strategy | None) -> None:
        self._helpers, self._survey, self._goal = helpers, helpers.survey, goal
        self._invests, self._strategy = strategy is not None, strategy or Strategy()
        self._schedule = Schedule(self._survey)
        self._bill, self._work = goal.bill(), [0.0] * len(self._schedule.free_slots)
        self._waiting = {job: len(set(earlier)) for job, earlier in goal.needs.earlier.items()}
        self._ready = [job for job, count in self._waiting.items() if not count]
        self._resting: dict[_Subject, int] = {}
        self._survey.spent += 1
        self._steps = 0
        self._had_investments = False
        self._last_price = [0.0] * len(self._bill)
        for job, count in goal.needs.counts.items():
            self._work[job.queue_index] += self._helpers.held(job.seconds) * count

    def order(self, most_spent: float = inf, rival: float = inf, steps: float = inf) -> Order | None:
        """None if it gets stuck, which proves nothing, or falls far behind a rival's finish.

        It invests until the survey has spent so much, and stops after so many steps.
        """
        schedule = self._schedule
        while schedule.finish is None and self._steps < steps:
            self._steps += 1
            if schedule.earliest_finish() > rival + (rival - self._survey.bound) / 2:
                return None
            self._invests &= self._survey.spent < most_spent
            base = self._base()
            chosen = self._choose(base) if self._invests else self._frugal(base)
            if chosen is None:
                return schedule.bought() if schedule.plan([]).run() else None
            job, count = chosen
            schedule.plan([job.holding] * count, is_whole=False)
            for _ in range(count):
                self._note_start(job)
                if not schedule.step():
                    return None
        return schedule.bought()

    def _base(self) -> Basket:
        return Basket.after(self._helpers, self._schedule)

    def _note_start(self, job: Job) -> None:
        left = self._goal.owned[job.holding] - self._schedule.started[job.holding]
        if left > 0:
            self._work[job.queue_index] -= self._helpers.held(job.seconds)
            for resource, amount in job.cost:
                self._bill[resource] -= amount
        if job in self._waiting and (job.level or left == 1):
            del self._waiting[job]
            self._ready = [other for other in self._ready if other is not job]
            for later in self._goal.later[job]:
                if later in self._waiting:
                    self._waiting[later] -= 1
                    self._ready += [] if self._waiting[later] else [later]

    def _needed(self, base: Basket, jobs: list[Job]) -> Iterator[Basket]:
        """A basket for each of these needed jobs; once the targets are all started, for their stocks."""
        if all(need.is_met(base.owned) for need in self._schedule.unmet):
            if (basket := base.copy()).afford(self._survey.rules.target_stock) and basket.jobs:
                yield basket
            return
        for job in jobs:
            left = self._goal.owned[job.holding] - base.owned[job.holding]
            level = job.level or base.owned[job.holding] + max(
                1, min(left, self._goal.needs.counts[job] // _BATCHES)
            )
            if (basket := base.copy()).raise_to(job.holding, level) and basket.jobs:
                yield basket

    def _frugal(self, base: Basket) -> tuple[Job, int] | None:
        jobs = sorted(
            self._ready, key=lambda job: (job in self._helpers.upkeep, self._cuts_income(job, base))
        )
        return next((basket.jobs[0] for basket in self._needed(base, jobs)), None)

    def _cuts_income(self, job: Job, base: Basket) -> bool:
        """Whether it closes the range of a mission that runs."""
        return job.holding in self._survey.rosters.holdings and any(
            job.holding in need.holdings and job.level > need.high
            for mission in base.missions()
            for need in mission.requires
        )

    def _choose(self, base: Basket) -> tuple[Job, int] | None:
        outlook = Outlook(base, self._goal, self._bill, self._work, self._strategy)
        self._survey.spent += 6
        outlook.favour(self._last_price)
        investments = self._investments(base, outlook)
        self._last_price = _price_of(investments[:3]) or self._last_price
        order, strategy = ORDERS[self._strategy.order], self._strategy

        def key(job: Job) -> tuple[bool, float]:
            price = max(
                (amount / rate for each, amount in job.cost if (rate := outlook.income[each]) > 0), default=0
            )
            return self._cuts_income(job, base), order(job, self._goal, price)

        jobs = sorted(self._ready, key=key)[:_MOST_NEEDED]
        invested = {job.queue_index for offer in investments[:1] for job, _ in offer.basket.jobs}
        urgent = [
            job
            for job in jobs
            if job.queue_index not in invested
            and max(outlook.queue_loads[job.queue_index], self._goal.tails[job])
            >= outlook.time_left * strategy.urgency
            and not self._cuts_income(job, base)
        ]
        first = next(self._needed(base, urgent), None) if urgent else None
        if first is None and not investments and (first := next(self._needed(base, jobs), None)) is None:
            return None
        best = outlook.offer(first) if first else investments.pop(0)
        self._resting = {
            subject: step
            for subject, step in self._resting.items()
            if step > self._steps and not _is_in(subject, best.basket)
        }
        fillers = [job for job in jobs if not self._cuts_income(job, base)]
        basket = self._shortcut(best, investments, outlook) or self._filler(
            best, investments, fillers, outlook, base
        )
        job, count = (basket or best.basket).jobs[0]
        return job, max(1, min(count, self._goal.needs.counts.get(job, count) // _BATCHES))

    def _investments(self, base: Basket, outlook: Outlook) -> list[Offer]:
        """Those that pay, the best first."""
        running = base.missions()
        subjects: list[_Subject] = [
            *self._helpers.steps(self._helpers.investments, base.owned)[:_MOST_INVESTMENTS]
        ]
        subjects += [job for job in self._survey.rosters.missions if job not in running]
        if outlook.is_queue_bound():
            subjects = [each for each in subjects if not isinstance(each, Job) and self._is_for_queues(*each)]
        offers = {}
        for subject in subjects:
            if self._resting.get(subject, 0) <= self._steps:
                offers[subject] = max(
                    self._offers(subject, base, outlook), key=lambda each: each.rank, default=None
                )
        best = max((offer.rank for offer in offers.values() if offer), default=0)
        for subject, offer in offers.items():
            rest = (best / offer.rank - 1) * 2 if offer and offer.rank > 0 else _LONGEST_REST
            self._resting[subject] = self._steps + min(
                _LONGEST_REST, int(rest), 2 * len(offer.basket.jobs) if offer else _LONGEST_REST
            )
        found = sorted(
            (offer for offer in offers.values() if offer and offer.rank > 0), key=lambda each: -each.rank
        )
        if not found and self._had_investments and len(offers) < len(subjects):
            self._resting.clear()
            return self._investments(base, outlook)
        self._had_investments = bool(found)
        return found

    def _is_for_queues(self, holding: int, level: int) -> bool:
        """Where income is to spare, only what is needed anyway or makes a queue faster is worth weighing."""
        speeds = self._survey.rules.effects.speeds
        return level <= self._goal.owned[holding] or any(
            holding in self._helpers.raisers.get(slot + part, ()) for slot in speeds for part in (0, 1)
        )

    def _offers(self, subject: _Subject, base: Basket, outlook: Outlook) -> Iterator[Offer]:
        basket, effects = base.copy(), self._survey.rules.effects
        if isinstance(subject, Job):
            if basket.staff(subject) and basket.jobs:
                offer = outlook.offer(basket)
                yield offer._replace(rank=offer.rank * self._strategy.missions)
        elif basket.raise_to(*subject):
            yield outlook.offer(basket)
            is_short = basket.totals[effects.draw] > max(
                base.totals[effects.draw], basket.totals[effects.supply]
            )
            if is_short and (powered := basket.copy()).add_power():
                yield outlook.offer(powered)

    def _shortcut(self, best: Offer, others: list[Offer], outlook: Outlook) -> Basket | None:
        """A lesser investment that lets the best be paid for sooner."""
        for place, offer in enumerate(others):
            cost = _price_of([best, *others[:place]][: self._strategy.foresight])
            if (paid := outlook.wait_for(cost)) <= best.seconds:
                continue
            (job, count), *more = offer.basket.jobs
            self._survey.spent += 1
            if (
                not more
                and count == 1
                and outlook.wait_after(cost, job, self._wait(job, outlook), offer.income) < paid
            ):
                return offer.basket
        return None

    def _filler(
        self, best: Offer, others: list[Offer], needed: list[Job], outlook: Outlook, base: Basket
    ) -> Basket | None:
        """Something that fills the wait for the best, and hardly delays it."""
        head = best.basket.jobs[0][0]
        if not (start := self._wait(head, outlook)):
            return None
        paid = max(outlook.wait_for(best.cost), start + best.seconds - outlook.seconds(head))
        baskets = {offer.basket.jobs[0][0]: offer.basket for offer in others}
        for job in (*baskets, *needed):
            self._survey.spent += 1
            if (wait := self._wait(job, outlook)) < start:
                seconds = outlook.seconds(job)
                delay = outlook.wait_after(best.cost, job, wait, outlook.income) - paid
                if job.queue_index == head.queue_index and self._schedule.free_slots[job.queue_index] < 2:
                    delay = max(delay, wait + seconds - start)
                if delay <= seconds * self._strategy.tolerance:
                    basket = baskets.get(job) or next(self._needed(base, [job]), None)
                    if basket and basket.jobs[0][0] is job:
                        return basket
        return None

    def _wait(self, job: Job, outlook: Outlook) -> float:
        """About how long it is until a job could start."""
        schedule, wait = self._schedule, 0.0
        for resource, amount in job.cost:
            if amount > schedule.stock[resource]:
                rate = outlook.income[resource]
                wait = max(wait, (amount - schedule.stock[resource]) / rate if rate > 0 else inf)
        ends = [
            run.end
            for run in schedule.pending
            if run.job.level
            and (
                run.position == job.holding
                or any(
                    run.position in need.holdings and not need.is_met(schedule.owned) for need in job.requires
                )
            )
        ]
        if not schedule.free_slots[job.queue_index]:
            ends.append(min(run.end for run in schedule.pending if run.job.queue_index == job.queue_index))
        start = max([schedule.now + wait, *ends])
        return float(self._survey.rules.visits.next_online(start) - schedule.now) if start < inf else inf
