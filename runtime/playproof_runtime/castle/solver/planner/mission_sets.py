"""Which missions an army should run side by side, and what it then earns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import fsum
from operator import itemgetter
from typing import NamedTuple

from playproof_runtime.castle.play.jobs import Job, all_met
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.staffing import crew_from
from playproof_runtime.castle.play.visits import DAY

NONE = -1
# Counts of a mission's runs that fit in the shortest possible plan.
_RUNS_THAT_ARE_EVEN = 40  # from here on, it is estimated as an even income
_TOO_MANY_RUNS = 5_000  # from here on, it stops once it has earned enough
_WANTED = 4  # how much more the resource that an army goes after counts
_VITAL = 10**6  # the same, where nothing produces it


class Priority(NamedTuple):
    """`wanted` is the resource that is wanted most. The others are sets of resources, as bits."""

    wanted: int = NONE
    unproduced: int = 0
    covered: int = 0  # there is enough of these for all that is left to buy


class MissionSet(NamedTuple):
    """`income` is what the missions bring in a second, less the costs of those that make a profit."""

    missions: tuple[Job, ...]
    income: list[float]
    idle: list[int]
    is_contested: bool  # whether some mission that pays is left without a crew
    is_steady: bool  # whether it is the same even income whatever the priority is
    uneven: tuple[Job, ...]  # the missions that an estimate sends one by one
    even_income: list[float]  # of the others


class MissionSets:
    """`repeating` missions can start again the moment they may, and `even` ones do so often enough to be a rate."""

    def __init__(self, rules: Rules, missions: Sequence[Job], least_seconds: int) -> None:
        self._rules, resources = rules, range(len(rules.resources))
        self.missions = [job for job in missions if any(job.net(resource) > 0 for resource in resources)]
        self.rates = {job: [job.net(each) / self._period(job) for each in resources] for job in self.missions}
        free = [job for job in self.missions if job.is_free and not rules.visits.windows]
        self.even = {job for job in free if self._period(job) * _RUNS_THAT_ARE_EVEN <= least_seconds}
        self._only_if_needed = {
            job
            for job in self.missions
            if not job.is_free or self._period(job) * _TOO_MANY_RUNS <= least_seconds
        }
        # Stepping over runs is exact only for a stock that cannot fall between them.
        used_slots = {slot for each in rules.holdings for slot in each.slots}
        self.repeating = {
            job for job in free if not any(rules.effects.upkeep[each] in used_slots for each, _ in job.reward)
        }
        # By resource with an upkeep: the longest time between two rewards that an estimate takes as even.
        self.gaps = {
            resource: max(periods)
            for resource in resources
            if rules.effects.upkeep[resource] in used_slots
            and (periods := [self._period(job) for job in self.even if job.net(resource) > 0])
        }
        gates = {holding for job in self.missions for need in job.requires for holding in need.holdings}
        crews = {
            rules.first_unit + unit for job in self.missions for _, units in job.places for unit in units
        }
        self.holdings = dict.fromkeys(sorted(gates | crews))
        self._levels: Callable[[Sequence[int]], object] = (
            itemgetter(*self.holdings) if self.holdings else lambda _: ()
        )
        self._known: dict[tuple[object, ...], MissionSet] = {}

    def best(self, owned: Sequence[int], priority: Priority) -> MissionSet:
        key = priority, self._levels(owned)
        if (mission_set := self._known.get(key)) is None:
            mission_set = self._known[key] = self._choose(owned, priority)
        return mission_set

    def _period(self, job: Job) -> float:
        seconds, windows = job.seconds + job.cooldown, self._rules.visits.windows
        runs_a_day = sum((last - first) // seconds + 1 for first, last in windows)
        return max(seconds, DAY / runs_a_day) if windows else seconds

    def _choose(self, owned: Sequence[int], priority: Priority) -> MissionSet:
        """The better of two greedy choices: by worth for each unit, and by worth alone."""
        army = owned[self._rules.first_unit :]
        open_now = [
            job for job in self.missions if all_met(job.requires, owned) and crew_from(job, army) is not None
        ]
        worth = {job: value for job in open_now if (value := self._worth(job, priority)) > 0}
        by_worth = sorted(worth, key=lambda job: -worth[job])
        by_unit = sorted(worth, key=lambda job: -worth[job] / max(1, sum(count for count, _ in job.places)))
        chosen, idle = max(
            _staffed(by_unit, army),
            _staffed(by_worth, army),
            key=lambda pair: fsum(map(worth.__getitem__, pair[0])),
        )
        counted = [
            self.rates[job] if fsum(self.rates[job]) > 0 else [max(0.0, rate) for rate in self.rates[job]]
            for job in chosen
        ]
        income = [fsum(row[resource] for row in counted) for resource in range(len(self._rules.resources))]
        uneven = tuple(job for job in chosen if job not in self.even)
        even_rates = zip(*(self.rates[job] for job in chosen if job in self.even), strict=True)
        return MissionSet(
            chosen,
            income,
            idle,
            len(chosen) < len(worth),
            len(chosen) == len(open_now) and self.even.issuperset(chosen),
            uneven,
            [fsum(row) for row in even_rates] if uneven else income,
        )

    def _worth(self, job: Job, priority: Priority) -> float:
        worth = 0.0
        for resource, rate in enumerate(self.rates[job]):
            is_unproduced = priority.unproduced >> resource & 1
            if rate < 0:
                worth += rate
            elif resource == priority.wanted:
                worth += rate * (_VITAL * _VITAL if is_unproduced else _WANTED)
            elif not (priority.covered >> resource & 1 and job in self._only_if_needed):
                worth += rate * (_VITAL if is_unproduced and job.cost else 1)
        return 0 if job.population and worth < _VITAL * max(self.rates[job]) else worth


def _staffed(missions: Sequence[Job], army: Sequence[int]) -> tuple[tuple[Job, ...], list[int]]:
    left, staffed = list(army), []
    for job in missions:
        if (crew := crew_from(job, left)) is not None:
            staffed.append(job)
            for unit, count in crew:
                left[unit] -= count
    return tuple(staffed), left
