"""What the planner works out once for a castle, and shares between the strategies that it tries."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from playproof_runtime.castle.classic.needs import Needs, needs_of
from playproof_runtime.castle.classic.planner.roster import Rosters
from playproof_runtime.castle.classic.reach import Reach
from playproof_runtime.castle.classic.rules import HOUR, Job
from playproof_runtime.castle.play.staffing import fill


class Chain(NamedTuple):
    """The building levels and techs that a job needs, stores included. An upgrade or tech counts itself."""

    levels: tuple[tuple[int, int], ...]
    techs: tuple[int, ...]


class Survey:
    """Only jobs within reach appear here. Stores, producers and houses are buildings whose output can rise.

    `expected` is the hourly income, by resource, of sources that `needs` has been extended to open.
    """

    def __init__(self, reach: Reach, needs: Needs | None = None, expected: Sequence[int] = ()) -> None:
        self.reach = reach
        self.rules = rules = reach.rules
        self.needs = needs or needs_of(rules)
        self.expected = expected or [0] * len(rules.resources)
        self.needed_levels = self.needs.levels()
        self.needed_techs = self.needs.techs()
        self.missions = [job for job in reach.missions if job in reach.possible and job.reward]
        self.bonus_techs = [job for job in rules.techs if rules.bonuses[job.index] and job in reach.possible]
        resources = range(len(rules.resources))
        rates = [list(zip(*(output.rates for output in by_level), strict=True)) for by_level in rules.outputs]
        self.stores = [self._rises([row[resource] for row in rules.capacities]) for resource in resources]
        self.producers = [self._rises([row[resource] for row in rates]) for resource in resources]
        self.houses = self._rises(rules.housing)
        self.earners = self._rises(
            [
                [sum(output.rates) + int(output.training_bonus * HOUR) for output in by_level]
                for by_level in rules.outputs
            ]
        )
        self.gates = sorted({building for job in self.missions for building, _, _ in job.levels})
        self.hourly = {
            job: [job.net(resource) * HOUR // (job.seconds + job.cooldown) for resource in resources]
            for job in self.missions
        }
        # Needed jobs that must start before an upgrade takes a building out of their range.
        self.due_before: dict[Job, list[Job]] = {}
        for job in self.needs.counts:
            for building, _, highest in job.levels:
                for closing in rules.upgrades[building][highest : highest + 1]:
                    if closing is not job:
                        self.due_before.setdefault(closing, []).append(job)
        self.rosters = Rosters(self.hourly, self.needs.bill(), self.gates)
        self._chains: dict[Job, Chain] = {}

    def chain(self, job: Job) -> Chain:
        if job not in self._chains:
            needs = Needs(self.rules, {job: 1}).with_room()
            levels = zip(needs.levels(), self.rules.start.levels, strict=True)
            raised = tuple(
                (building, level) for building, (level, start) in enumerate(levels) if level > start
            )
            self._chains[job] = Chain(raised, tuple(needs.techs()))
        return self._chains[job]

    def recruits(self, missions: Sequence[Job], army: Sequence[int]) -> dict[Job, int] | None:
        """The units to train so that all these missions can run at once; None if they cannot be trained."""
        places = tuple(place for job in missions for place in job.places)
        wanted: dict[Job, int] = {}
        for (_, units), empty in zip(places, fill(places, army)[1], strict=True):
            if empty:
                trainable = [job for unit in units if (job := self.rules.units[unit]) in self.reach.possible]
                if not trainable:
                    return None
                unit = min(
                    trainable, key=lambda job: (len(self.chain(job).techs), sum(dict(job.cost).values()))
                )
                wanted[unit] = wanted.get(unit, 0) + empty
        return wanted

    def _rises(self, figures: Iterable[Sequence[int]]) -> dict[int, list[Job | None]]:
        """For each building whose figure can rise: by level, the first upgrade that gives more."""
        found = {}
        for building, by_level in enumerate(figures):
            upgrades = self.rules.upgrades[building][: self.reach.levels[building]]
            if any(by_level):
                found[building] = [
                    next((job for job in upgrades[level:] if by_level[job.level] > figure), None)
                    for level, figure in enumerate(by_level)
                ]
        return found
