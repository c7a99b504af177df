"""Which missions an army should run side by side, and what it then earns."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from playproof_runtime.castle.classic.rules import Amounts, Job
from playproof_runtime.castle.play.staffing import staff

_LEANING = 8  # how much more the resource that an army goes after counts


def crew_from(job: Job, army: Sequence[int]) -> Amounts | None:
    if job.fixed_crew is None:
        return staff(job.places, army)
    return job.fixed_crew if all(army[unit] >= count for unit, count in job.fixed_crew) else None


def is_open(job: Job, levels: Sequence[int], techs: Sequence[bool]) -> bool:
    return all(lowest <= levels[building] <= highest for building, lowest, highest in job.levels) and all(
        techs[tech] for tech in job.techs
    )


def best_roster(worth: dict[Job, int], army: Sequence[int]) -> list[Job]:
    """The better of two greedy choices: by worth for each unit, and by worth alone."""
    paying = [job for job in worth if worth[job] > 0]
    if len(roster := _staffed(paying, army)) == len(paying):
        return roster
    by_unit = sorted(paying, key=lambda job: -worth[job] // max(1, sum(count for count, _ in job.places)))
    rosters = _staffed(by_unit, army), _staffed(sorted(paying, key=lambda job: -worth[job]), army)
    return max(rosters, key=lambda roster: sum(worth[job] for job in roster))


def _staffed(missions: Sequence[Job], army: Sequence[int]) -> list[Job]:
    left, roster = list(army), []
    for job in missions:
        if (crew := crew_from(job, left)) is not None:
            roster.append(job)
            for unit, count in crew:
                left[unit] -= count
    return roster


class Rosters:
    """What an army earns with the missions that are open. `hourly` is each mission's net, by resource."""

    def __init__(self, hourly: dict[Job, list[int]], bill: list[int], gates: Sequence[int]) -> None:
        self._hourly, self._gates, self._resources = hourly, gates, range(len(bill))
        # A mission's usual worth: the share of the whole bill that an hour of it pays.
        self.worth = {job: sum(map(mul, net, bill)) for job, net in hourly.items()}
        self._leanings = [
            {job: self.worth[job] + net[resource] * sum(bill) * _LEANING for job, net in hourly.items()}
            for resource, owed in enumerate(bill)
            if owed and any(net[resource] > 0 for net in hourly.values())
        ]
        self._known: dict[tuple[int, ...], tuple[list[Job], list[int]]] = {}

    def best(self, levels: Sequence[int], techs: Sequence[bool], army: Sequence[int]) -> list[Job]:
        return self._look_up(levels, techs, army)[0]

    def income(self, levels: Sequence[int], techs: Sequence[bool], army: Sequence[int]) -> list[int]:
        """An army that is too small for all its missions takes turns, going after each resource alike."""
        return self._look_up(levels, techs, army)[1]

    def _look_up(
        self, levels: Sequence[int], techs: Sequence[bool], army: Sequence[int]
    ) -> tuple[list[Job], list[int]]:
        key = (*[levels[building] for building in self._gates], *techs, *army)
        if key not in self._known:
            possible = [
                job
                for job, worth in self.worth.items()
                if worth > 0 and is_open(job, levels, techs) and crew_from(job, army) is not None
            ]
            turns = [best := best_roster({job: self.worth[job] for job in possible}, army)]
            if len(best) < len(possible):
                turns = [best_roster({job: worth[job] for job in possible}, army) for worth in self._leanings]
            rows = [self._hourly[job] for roster in turns for job in roster]
            self._known[key] = best, [sum([row[at] for row in rows]) // len(turns) for at in self._resources]
        return self._known[key]
