"""A first order of purchases, made by choosing one job at a time: investments that pay, and then what is needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import fsum, inf

from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.bundle import Bundle
from playproof_runtime.castle.solver.planner.forecast import Forecast, Offer, Strategy
from playproof_runtime.castle.solver.planner.goal import Goal
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule

_MOST_INVESTMENTS = 40  # that are weighed at one step
_MOST_NEEDED = 12
_LONGEST_SKIP = 12  # steps for which an investment that is far from the best is not weighed again
_BATCHES = 60  # a larger number of one unit is bought in about this many parts

ORDERS: dict[str, Callable[[Job, Goal, float], float]] = {
    "longest_tail": lambda job, goal, price: -goal.tails[job],
    "cheapest": lambda job, goal, price: price,
    "slowest_for_its_price": lambda job, goal, price: price / (job.seconds + 1),
}

_Subject = tuple[int, int] | Job  # a holding and a level, or a mission


def _price_of(offers: list[Offer]) -> list[float]:
    return [fsum(amounts) for amounts in zip(*(offer.cost for offer in offers), strict=True)]


def _is_in(subject: _Subject, bundle: Bundle) -> bool:
    return not isinstance(subject, Job) and any(job.holding == subject[0] for job, _ in bundle.jobs)


class Draft:
    """Without a strategy it buys only what it must, which is the quickest way to show that a plan exists."""

    def __init__(self, benefits: Benefits, goal: Goal, strategy: Strategy | None) -> None:
        self._benefits, self._problem, self._goal = benefits, benefits.problem, goal
        self._invests, self._strategy = strategy is not None, strategy or Strategy()
        self._schedule = Schedule(self._problem)
        self._bill = [float(amount) for amount in goal.needs.bill_with_targets()]
        self._work = [0.0] * len(self._schedule.free_slots)
        self._waiting = {job: len(set(earlier)) for job, earlier in goal.needs.earlier.items()}
        self._ready = [job for job, count in self._waiting.items() if not count]
        self._skipped_until: dict[_Subject, int] = {}
        self._problem.spent += 1
        self._steps = 0
        self._had_investments = False
        self._last_price = [0.0] * len(self._bill)
        for job, count in goal.needs.counts.items():
            self._work[job.queue_index] += self._benefits.held(job.seconds) * count

    def order(self, most_spent: float = inf, rival: float = inf, steps: float = inf) -> Order | None:
        """None if it gets stuck, which proves nothing, or falls far behind a rival's finish.

        It invests until the work done on the problem reaches `most_spent`, and stops after `steps` steps.
        """
        schedule = self._schedule
        while schedule.finish is None and self._steps < steps:
            self._steps += 1
            if schedule.earliest_finish() > rival + (rival - self._problem.bound) / 2:
                return None
            self._invests &= self._problem.spent < most_spent
            base = self._base()
            chosen = self._choose(base) if self._invests else self._only_needed(base)
            if chosen is None:
                return schedule.bought() if schedule.plan([]).run() else None
            job, count = chosen
            schedule.plan([job.holding] * count, is_whole=False)
            for _ in range(count):
                self._note_start(job)
                if not schedule.step():
                    return None
        return schedule.bought()

    def _base(self) -> Bundle:
        return Bundle.after(self._benefits, self._schedule)

    def _note_start(self, job: Job) -> None:
        left = self._goal.owned[job.holding] - self._schedule.started[job.holding]
        if left > 0:
            self._work[job.queue_index] -= self._benefits.held(job.seconds)
            for resource, amount in job.cost:
                self._bill[resource] -= amount
        if job in self._waiting and (job.to_level or left == 1):
            del self._waiting[job]
            self._ready = [other for other in self._ready if other is not job]
            for later in self._goal.later[job]:
                if later in self._waiting:
                    self._waiting[later] -= 1
                    self._ready += [] if self._waiting[later] else [later]

    def _needed(self, base: Bundle, jobs: list[Job]) -> Iterator[Bundle]:
        """A bundle for each of these needed jobs; once the targets are all started, for their stocks."""
        if all(need.is_met(base.owned) for need in self._schedule.unmet):
            if (bundle := base.copy()).afford(self._problem.rules.target_stock) and bundle.jobs:
                yield bundle
            return
        for job in jobs:
            left = self._goal.owned[job.holding] - base.owned[job.holding]
            level = job.to_level or base.owned[job.holding] + max(
                1, min(left, self._goal.needs.counts[job] // _BATCHES)
            )
            if (bundle := base.copy()).raise_to(job.holding, level) and bundle.jobs:
                yield bundle

    def _only_needed(self, base: Bundle) -> tuple[Job, int] | None:
        jobs = sorted(
            self._ready, key=lambda job: (job in self._problem.upkeep, self._cuts_income(job, base))
        )
        return next((bundle.jobs[0] for bundle in self._needed(base, jobs)), None)

    def _cuts_income(self, job: Job, base: Bundle) -> bool:
        """Whether it closes the range of a mission that runs."""
        return job.holding in self._problem.mission_sets.holdings and any(
            job.holding in need.holdings and job.to_level > need.high
            for mission in base.missions()
            for need in mission.requires
        )

    def _choose(self, base: Bundle) -> tuple[Job, int] | None:
        forecast = Forecast(base, self._goal, self._bill, self._work, self._strategy)
        self._problem.spent += 6
        forecast.prefer(self._last_price)
        investments = self._investments(base, forecast)
        self._last_price = _price_of(investments[:3]) or self._last_price
        order = ORDERS[self._strategy.order]

        def key(job: Job) -> tuple[bool, float]:
            price = max(
                (amount / rate for each, amount in job.cost if (rate := forecast.income[each]) > 0), default=0
            )
            return self._cuts_income(job, base), order(job, self._goal, price)

        jobs = sorted(self._ready, key=key)[:_MOST_NEEDED]
        harmless = [job for job in jobs if not self._cuts_income(job, base)]
        urgent = [job for job in harmless if self._is_urgent(job, investments, forecast)]
        first = next(self._needed(base, urgent), None) if urgent else None
        if first is None and not investments and (first := next(self._needed(base, jobs), None)) is None:
            return None
        best = forecast.offer(first) if first else investments.pop(0)
        self._skipped_until = {
            subject: step
            for subject, step in self._skipped_until.items()
            if step > self._steps and not _is_in(subject, best.bundle)
        }
        bundle = self._shortcut(best, investments, forecast) or self._filler(
            best, investments, harmless, forecast, base
        )
        job, count = (bundle or best.bundle).jobs[0]
        return job, max(1, min(count, self._goal.needs.counts.get(job, count) // _BATCHES))

    def _is_urgent(self, job: Job, investments: list[Offer], forecast: Forecast) -> bool:
        """Whether a needed job goes before the best investment. A single slot is left to that investment."""
        queue, seconds = job.queue_index, self._goal.tails[job]
        if self._problem.rules.slots[queue] == 1:
            if investments and any(other.queue_index == queue for other, _ in investments[0].bundle.jobs):
                return False
            seconds = max(seconds, forecast.queue_loads[queue])
        return seconds >= forecast.time_left * self._strategy.urgency

    def _investments(self, base: Bundle, forecast: Forecast) -> list[Offer]:
        """Those that pay, the best first."""
        running = base.missions()
        subjects: list[_Subject] = [
            *self._benefits.steps(self._benefits.investments, base.owned)[:_MOST_INVESTMENTS]
        ]
        subjects += [job for job in self._problem.mission_sets.missions if job not in running]
        if forecast.is_queue_bound():
            subjects = [each for each in subjects if not isinstance(each, Job) and self._is_for_queues(*each)]
        offers = {}
        for subject in subjects:
            if self._skipped_until.get(subject, 0) <= self._steps:
                offers[subject] = max(
                    self._offers(subject, base, forecast), key=lambda each: each.rank, default=None
                )
        best = max((offer.rank for offer in offers.values() if offer), default=0)
        for subject, offer in offers.items():
            skip = _LONGEST_SKIP
            if offer:
                behind = int((best / offer.rank - 1) * 2) if offer.rank > 0 else skip
                skip = min(skip, behind, 2 * len(offer.bundle.jobs))
            self._skipped_until[subject] = self._steps + skip
        found = sorted(
            (offer for offer in offers.values() if offer and offer.rank > 0), key=lambda each: -each.rank
        )
        if not found and self._had_investments and len(offers) < len(subjects):
            self._skipped_until.clear()
            return self._investments(base, forecast)
        self._had_investments = bool(found)
        return found

    def _is_for_queues(self, holding: int, level: int) -> bool:
        """Where income is to spare, only what is needed anyway or makes a queue faster is worth weighing."""
        speeds = self._problem.rules.effects.speeds
        return level <= self._goal.owned[holding] or any(
            holding in self._benefits.raisers.get(slot + part, ()) for slot in speeds for part in (0, 1)
        )

    def _offers(self, subject: _Subject, base: Bundle, forecast: Forecast) -> Iterator[Offer]:
        bundle, effects = base.copy(), self._problem.rules.effects
        if isinstance(subject, Job):
            if bundle.staff(subject) and bundle.jobs:
                offer = forecast.offer(bundle)
                yield offer._replace(rank=offer.rank * self._strategy.missions)
        elif bundle.raise_to(*subject):
            yield forecast.offer(bundle)
            is_short = bundle.totals[effects.draw] > max(
                base.totals[effects.draw], bundle.totals[effects.supply]
            )
            if is_short and (powered := bundle.copy()).add_power():
                yield forecast.offer(powered)

    def _shortcut(self, best: Offer, others: list[Offer], forecast: Forecast) -> Bundle | None:
        """A lesser investment after which the best can be paid for sooner."""
        for place, offer in enumerate(others):
            cost = _price_of([best, *others[:place]][: self._strategy.foresight])
            if (paid := forecast.wait_for(cost)) <= best.seconds:
                continue
            (job, count), *more = offer.bundle.jobs
            self._problem.spent += 1
            if (
                not more
                and count == 1
                and forecast.wait_after(cost, job, self._wait(job, forecast), offer.income) < paid
            ):
                return offer.bundle
        return None

    def _filler(
        self, best: Offer, others: list[Offer], needed: list[Job], forecast: Forecast, base: Bundle
    ) -> Bundle | None:
        """Something that fills the wait for the best, and hardly delays it."""
        head = best.bundle.jobs[0][0]
        if not (start := self._wait(head, forecast)):
            return None
        paid = max(forecast.wait_for(best.cost), start + best.seconds - forecast.seconds(head))
        bundles = {offer.bundle.jobs[0][0]: offer.bundle for offer in others}
        for job in (*bundles, *needed):
            self._problem.spent += 1
            if (wait := self._wait(job, forecast)) < start:
                seconds = forecast.seconds(job)
                delay = forecast.wait_after(best.cost, job, wait, forecast.income) - paid
                if job.queue_index == head.queue_index and self._schedule.free_slots[job.queue_index] < 2:
                    delay = max(delay, wait + seconds - start)
                if delay <= seconds * self._strategy.tolerance:
                    bundle = bundles.get(job) or next(self._needed(base, [job]), None)
                    if bundle and bundle.jobs[0][0] is job:
                        return bundle
        return None

    def _wait(self, job: Job, forecast: Forecast) -> float:
        """About how long it is until a job could start."""
        schedule, wait = self._schedule, 0.0
        for resource, amount in job.cost:
            if amount > schedule.stock[resource]:
                rate = forecast.income[resource]
                wait = max(wait, (amount - schedule.stock[resource]) / rate if rate > 0 else inf)
        ends = [
            run.end
            for run in schedule.pending
            if run.job.to_level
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
        return float(self._problem.rules.visits.next_online(start) - schedule.now) if start < inf else inf
