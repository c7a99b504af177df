"""The event loop: play one strategy from the start until the targets are met."""

from __future__ import annotations

from typing import NamedTuple

from playproof_runtime.castle.classic.planner.agenda import agenda
from playproof_runtime.castle.classic.planner.dispatch import Dispatcher
from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.outlook import Outlook
from playproof_runtime.castle.classic.planner.projects import Projects
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.steps import Steps
from playproof_runtime.castle.classic.planner.strategy import Strategy
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import BUILD, HOUR, MISSION, RESEARCH, TRAIN, Amounts, Job

MAX_ACTIONS = 500_000
_MAX_FRUITLESS_DECISIONS = 1000
_LONGEST_BATCH = 25


class Claim(NamedTuple):
    """A job's hold on its queue and on the resources it will need, about `wait` seconds from now."""

    job: Job
    wait: int


class Attempt:
    """Each turn makes one decision, then sleeps until something ends or the chosen job can be paid for."""

    def __init__(self, survey: Survey, strategy: Strategy) -> None:
        self.castle = Sketch(survey.rules)
        self.decisions = 0
        self._strategy = strategy
        self._ledger = Ledger(survey)
        self._projects = Projects(self._ledger)
        self._dispatcher = Dispatcher(self.castle, survey)
        outputs = [
            by_level[level]
            for by_level, level in zip(survey.rules.outputs, survey.needed_levels, strict=True)
        ]
        self._final_rates = [
            sum(output.rates[at] for output in outputs) for at in range(len(self.castle.stock))
        ]
        self._steps = Steps(self.castle, self._ledger)
        self._look_ahead()

    def play(self, beat: int | None = None) -> bool:
        """Whether the targets were met, and before `beat`. A strategy can get stuck where another would not."""
        castle, load = self.castle, self._ledger.load
        while castle.finish is None:
            self.decisions += 1
            if beat is not None and castle.now + max(load[BUILD], load[RESEARCH]) >= beat:
                return False
            if not self._decide() or self._is_going_nowhere():
                return False
        return (beat is None or castle.finish < beat) and castle.size() <= MAX_ACTIONS

    def _look_ahead(self) -> None:
        income = self._projects.mission_income()
        self._outlook = Outlook(self.castle, self._ledger, income, self._final_rates, self._strategy)
        self._agenda = agenda(self._projects, self._outlook, self._strategy)
        self._best_stock = self.castle.stock[:]
        self._last_progress = self.decisions

    def _decide(self) -> bool:
        castle = self.castle
        if not all(self._ledger.future.rates):  # only then do the steps depend on the stock
            self._steps = Steps(castle, self._ledger)
        steps = self._steps
        claims = self._claims(steps)
        job = claims[-1].job if claims else None
        if job and job.queue != MISSION and castle.obstacle(job) is None:
            castle.start(job)
            self._ledger.note_start(job)
            self._projects.note_start(job)
            self._steps = Steps(castle, self._ledger)
            self._last_progress = self.decisions
            # Ranking is the costly part, so a batch of units is ranked once, or once in a while.
            if job.queue == TRAIN and (self._agenda.get(job, 1) - 1) % _LONGEST_BATCH:
                self._agenda[job] -= 1
            else:
                self._look_ahead()
            return True
        if not job and not any(castle.working):
            return False
        wake_ups = self._dispatcher.dispatch(
            self._outlook, job, steps.starved, lambda paid: self._pays(paid, claims)
        )
        times = [time for time in (castle.next_event(), job and self._affordable_at(job), *wake_ups) if time]
        if times:
            castle.skip_to(min(times))
        return bool(times)

    def _claims(self, steps: Steps) -> list[Claim]:
        """Down the agenda, each job that can start sooner than all better ones without holding them up."""
        claims: list[Claim] = []
        build_wait = self.castle.free_at[BUILD] - self.castle.now
        for wanted in self._agenda:
            for job in steps.towards(wanted) or ():
                if claims and job.queue == BUILD and build_wait >= claims[-1].wait:
                    continue  # the common case, so it is settled first
                wait = self._time_to_be_free(job)
                if claims and wait >= claims[-1].wait:
                    continue
                wait = max(wait, self._time_to_earn(job.cost))
                if not claims or (wait < claims[-1].wait and self._spares(job, wait, claims)):
                    claims.append(Claim(job, wait))
                    if not wait:
                        return claims
        return claims

    def _time_to_be_free(self, job: Job) -> int:
        """How long until a job's queue is free and the work that it waits for is done."""
        castle = self.castle
        if job.queue == MISSION:
            return max(1, castle.ready_at[job.index] - castle.now)
        free_at = castle.free_at
        time = free_at[job.queue]
        if free_at[BUILD] > max(time, castle.now) and not self._fits_buildings(job):
            time = free_at[BUILD]
        if job.techs and not all(castle.techs[tech] for tech in job.techs):
            time = max(time, free_at[RESEARCH])
        return max(0, time - castle.now)

    def _fits_buildings(self, job: Job) -> bool:
        castle = self.castle
        return (
            all(castle.levels[building] >= lowest for building, lowest, _ in job.levels)
            and (not job.population or castle.population + job.population <= castle.housing)
            and all((cap := castle.caps[resource]) is None or amount <= cap for resource, amount in job.cost)
        )

    def _time_to_earn(self, cost: Amounts, spent: Amounts = ()) -> int:
        """At the mean income; 0 only if the stock covers it now."""
        stock, income, wait = self.castle.stock, self._outlook.income, 0
        if spent:
            stock = stock[:]
            for resource, amount in spent:
                stock[resource] -= amount
        for resource, amount in cost:
            if amount > stock[resource]:
                wait = max(wait, (amount - stock[resource]) * HOUR // income[resource] + 1)
        return wait

    def _time_to_earn_after(self, cost: Amounts, upgrade: Job, done: int) -> int:
        """The same when an upgrade goes first, and adds to the income from `done` seconds on."""
        outputs, spent = self.castle.rules.outputs[upgrade.index], dict(upgrade.cost)
        wait = 0
        for resource, amount in cost:
            income = self._outlook.income[resource]
            lacking = (amount + spent.get(resource, 0) - self.castle.stock[resource]) * HOUR
            gain = (
                outputs[upgrade.level].rates[resource] - outputs[upgrade.level - 1].rates[resource]
            ) * HOUR
            if lacking > income * done and gain > 0:
                lacking, income = lacking + gain * done, income + gain
            wait = max(wait, lacking // income + 1)
        return wait

    def _spares(self, job: Job, wait: int, claims: list[Claim]) -> bool:
        allowed = job.seconds * self._strategy.tolerance // 100
        for better in claims:
            start = self._time_to_earn(better.job.cost, job.cost)
            if (
                start > better.wait + allowed
                and job.queue == BUILD
                and job.index in self._ledger.survey.earners
            ):
                start = self._time_to_earn_after(better.job.cost, job, wait + job.seconds)
            if better.job.queue == job.queue != MISSION:
                start = max(start, wait + job.seconds)
            if start > better.wait + allowed:
                return False
        return True

    def _pays(self, mission: Job, claims: list[Claim]) -> bool:
        """Whether to spend on a mission that nothing depends on."""
        return (
            self._strategy.paid_missions
            and not mission.population
            and mission.seconds < self._outlook.work[0]
            and self._spares(mission, 0, claims)
        )

    def _affordable_at(self, job: Job) -> int | None:
        """Sooner, when one lacking resource is covered, if units could then be sent after another."""
        castle = self.castle
        times = [castle.time_of(*cost) for cost in job.cost if castle.stock[cost[0]] < cost[1]]
        pick = min if None in times or self._dispatcher.contested else max
        return pick(filter(None, times), default=None)

    def _is_going_nowhere(self) -> bool:
        """Missions can trade resources back and forth for ever without paying for anything."""
        castle = self.castle
        if self.decisions - self._last_progress < _MAX_FRUITLESS_DECISIONS:
            return False
        rows = zip(castle.stock, self._best_stock, self._ledger.bill, strict=True)
        rising = any(best < min(stock, owed) for stock, best, owed in rows)
        self._best_stock = list(map(max, castle.stock, self._best_stock))
        self._last_progress = self.decisions
        return len(castle.runs) > MAX_ACTIONS or not (rising or any(castle.working))
