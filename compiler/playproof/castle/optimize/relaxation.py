"""The time-indexed linear programme that every plan satisfies. docs/optimizer.md argues for each row."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from playproof.castle.optimize.catalog import Catalog, Need
from playproof.castle.optimize.goals import Goal, goal_of, purchases, queue_work
from playproof.castle.optimize.programme import ONE, ZERO, Allowance, Programme
from playproof_runtime.castle.classic.rules import BUILD, RESEARCH, TRAIN, Job
from playproof_runtime.castle.classic.state import Castle

Term = tuple[int, int]


class Relaxation:
    """Plans as they stand at a few *ticks* up to a horizon, with every purchase divisible.

    `starts` and `openings` hold seconds before which a purchase or a mission cannot start. A mission that
    is not in `openings` does not run.
    """

    def __init__(
        self,
        catalog: Catalog,
        goal: Goal,
        starts: Mapping[Job, int],
        openings: Mapping[Job, int],
        times: list[int],
    ) -> None:
        self._catalog, self._rules, self._goal = catalog, catalog.rules, goal
        self._starts, self._times = starts, times
        self._openings = {mission: second for mission, second in openings.items() if second < times[-1]}
        self._start = Castle(catalog.rules)
        self._programme = Programme()
        self._most = dict(purchases(catalog, self._worth_having()))
        # progress[job][tick]: the share of its time that has been worked; for a unit, summed over all trained.
        self._progress = {job: [self._new_progress(job, time) for time in times] for job in self._most}
        self._rate_gains = list(self._find_rate_gains())

    def work_left(self, allowance: Allowance) -> int:
        """Seconds of work towards the goal that some queue still has before it at the horizon, in any plan."""
        stocks = [(amount, ONE) for amount in self._start.stock]
        for tick in range(1, len(self._times)):
            self._keep_order(tick)
            self._limit_queues(tick)
            runs = {mission: self._new_runs(mission, tick) for mission in self._openings}
            self._limit_crews(runs, tick)
            stocks = [self._balance(resource, stock, runs, tick) for resource, stock in enumerate(stocks)]
        work = queue_work(self._catalog, self._goal)
        left = self._programme.variable(max(work.values()))
        done: dict[int, list[Term]] = {queue: [] for queue in work}
        for job, times in purchases(self._catalog, self._goal):
            counted = self._programme.variable(times)
            self._programme.at_most([(1, counted), (-1, self._progress[job][-1])])
            done[job.queue].append((-self._catalog.least_seconds(job), counted))
        for queue, seconds in work.items():
            self._programme.at_most([(-1, left), *done[queue]], -seconds)
        return self._programme.proven_minimum(left, allowance)

    def _worth_having(self) -> Goal:
        """The goal, and all that could add income before the horizon. Buying more only costs."""
        catalog, rules = self._catalog, self._rules
        wanted = list(enumerate(self._goal))
        for job, start in self._starts.items():
            if start + job.seconds < self._times[-1]:
                if job.queue == BUILD and any(rules.outputs[job.index][job.level].rates):
                    wanted.append((catalog.holding_of(job), job.level))
                elif job.queue == RESEARCH and rules.bonuses[job.index]:
                    wanted.append((catalog.holding_of(job), 1))
        places = [0] * len(rules.units)
        for mission in self._openings:
            wanted += [(need.holding, need.low) for need in catalog.needs(mission)]
            for count, units in mission.places:
                for unit in units:
                    places[unit] += count
        return goal_of(catalog, [*wanted, *enumerate(places)])

    def _new_progress(self, job: Job, time: int) -> int:
        # Tick 0 is the castle before anything is bought, even what takes no time.
        if time == 0 or job not in self._starts or self._starts[job] > time:
            return ZERO
        return self._programme.variable(self._most[job])

    def _having(self, number: int, count: int, tick: int) -> int:
        """The progress of a building's level or of a tech: 1 if it is complete."""
        holding = self._catalog.holdings[number]
        if count <= holding.start:
            return ONE
        progress = self._progress.get(holding.jobs[count - 1]) if count <= len(holding.jobs) else None
        return progress[tick] if progress else ZERO

    def _keep_order(self, tick: int) -> None:
        for job, progress in self._progress.items():
            if progress[tick] == ZERO:
                continue
            self._programme.at_most([(1, progress[tick - 1]), (-1, progress[tick])])
            before = [(need.holding, need.low) for need in self._catalog.needs(job)]
            if job.queue == BUILD:
                before.append((self._catalog.holding_of(job), job.level - 1))
            for holding, count in before:
                required = self._having(holding, count, tick)
                self._programme.at_most([(1, progress[tick]), (-self._most[job], required)])

    def _limit_queues(self, tick: int) -> None:
        for queue in (BUILD, RESEARCH, TRAIN):
            jobs = (job for job in self._progress if job.queue == queue)
            worked = [
                term for job in jobs for term in self._step(job, self._catalog.least_seconds(job), tick)
            ]
            self._programme.at_most(worked, self._times[tick] - self._times[tick - 1])

    def _step(self, job: Job, weight: int, tick: int) -> tuple[Term, Term]:
        """The job's progress since the tick before, times a weight."""
        return (weight, self._progress[job][tick]), (-weight, self._progress[job][tick - 1])

    def _window(self, opening: int, tick: int) -> int:
        """How many of the seconds since the tick before lie after `opening`."""
        return max(0, self._times[tick] - max(self._times[tick - 1], opening))

    def _new_runs(self, mission: Job, tick: int) -> int:
        """The seconds that the mission is out for since the tick before, in runs."""
        window = self._window(self._openings[mission], tick)
        runs = self._programme.variable(-(-window // mission.seconds))
        if runs == ZERO:
            return ZERO
        self._programme.at_most([(mission.seconds, runs)], window)
        self._programme.at_most([(mission.seconds + mission.cooldown, runs)], window + mission.cooldown)
        for need in self._catalog.needs(mission):
            opened = (-window, self._having(need.holding, need.low, tick))
            self._programme.at_most([(mission.seconds, runs), opened, *self._closing(mission, need, tick)])
        return runs

    def _closing(self, mission: Job, need: Need, tick: int) -> Iterator[Term]:
        """The seconds that the mission loses once the level above its range has been begun."""
        holding = self._catalog.holdings[need.holding]
        if not max(need.low, holding.start) <= need.high < len(holding.jobs):
            return
        # The last run starts before that level is complete, so it is back within this long of its beginning.
        grace = holding.jobs[need.high].seconds + mission.seconds
        opening = self._openings[mission]
        lost = [self._window(max(opening, time + grace), tick) for time in self._times[: tick + 1]]
        for earlier, (now, later) in enumerate(pairwise(lost)):
            if now > later:
                yield now - later, self._having(need.holding, need.high + 1, earlier)

    def _limit_crews(self, runs: dict[Job, int], tick: int) -> None:
        """No unit spends more seconds on missions than there are."""
        span = self._times[tick] - self._times[tick - 1]
        seconds_out: list[list[Term]] = [[] for _ in self._rules.units]
        for mission, variable in runs.items():
            for count, units in mission.places:
                if len(units) == 1:
                    seconds_out[units[0]].append((count * mission.seconds, variable))
                    continue
                shares = [self._programme.variable(count * span) for _ in units]
                self._programme.at_most(
                    [(count * mission.seconds, variable), *((-1, share) for share in shares)]
                )
                for unit, share in zip(units, shares, strict=True):
                    seconds_out[unit].append((1, share))
        for job, terms, owned in zip(self._rules.units, seconds_out, self._start.army, strict=True):
            self._programme.at_most([*terms, *self._seconds_owned(job, -1, tick)], owned * span)

    def _seconds_owned(self, job: Job, weight: int, tick: int) -> Iterator[Term]:
        """At least the seconds since the tick before for which the purchase was complete, times a weight."""
        if job in self._progress and job in self._starts:
            window = self._window(self._starts[job], tick)
            yield weight * window, self._progress[job][tick]
            yield from self._step(job, -weight * min(window, self._catalog.least_seconds(job)), tick)

    def _find_rate_gains(self) -> Iterator[tuple[Job, int, int]]:
        """(level, resource, gain before bonuses), where a level gives more than any since the start."""
        for job in self._progress:
            if job.queue == BUILD:
                outputs = self._rules.outputs[job.index][self._start.levels[job.index] : job.level + 1]
                for resource, (*lower, rate) in enumerate(
                    zip(*(each.rates for each in outputs), strict=True)
                ):
                    if rate > max(lower):
                        yield job, resource, (rate - max(lower)) // self._rules.bonus_scale

    def _production(self, resource: int, tick: int) -> Iterator[Term]:
        rules, programme = self._rules, self._programme
        span = self._times[tick] - self._times[tick - 1]
        known = zip(rules.bonuses, self._start.techs, strict=True)
        factor = rules.bonus_scale + sum(bonus for bonus, researched in known if researched)
        at_start = self._start.rates[resource] // factor * span
        gains = [(job, gain) for job, made, gain in self._rate_gains if made == resource]
        most = at_start + sum(gain * span for job, gain in gains if self._progress[job][tick] != ZERO)
        base = programme.variable(most)
        added = (term for job, gain in gains for term in self._seconds_owned(job, -gain, tick))
        programme.at_most([(1, base), *added], at_start)
        yield factor, base
        for job, progress in self._progress.items():
            if job.queue == RESEARCH and rules.bonuses[job.index] and progress[tick] != ZERO:
                boosted = programme.variable(most)
                programme.at_most([(1, boosted), (-1, base)])
                programme.at_most([(1, boosted), (-most, progress[tick])])
                yield rules.bonuses[job.index], boosted

    def _balance(self, resource: int, before: Term, runs: dict[Job, int], tick: int) -> Term:
        """The stock at this tick, with costs paid and rewards earned evenly as the work goes on."""
        income = [before, *self._production(resource, tick)]
        spendable = 0
        for job, most in self._most.items():
            if cost := dict(job.cost).get(resource, 0):
                income += self._step(job, -cost, tick)
                spendable += cost * most
        for mission, variable in runs.items():
            cost = dict(mission.cost).get(resource, 0)
            income.append((dict(mission.reward).get(resource, 0) - cost, variable))
            spendable += cost * (1 + self._times[-1] // mission.seconds)
        stock = self._programme.variable(spendable)
        self._programme.at_most([(1, stock), *((-weight, variable) for weight, variable in income)])
        return 1, stock
