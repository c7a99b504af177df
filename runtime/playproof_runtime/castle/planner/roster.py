"""Which missions an army should run side by side, and which units it lacks for one more."""

from __future__ import annotations

from collections.abc import Sequence

from playproof_runtime.castle.planner.survey import Survey
from playproof_runtime.castle.rules import Amounts, Job
from playproof_runtime.castle.staffing import fill, staff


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


def recruits(survey: Survey, missions: Sequence[Job], army: Sequence[int]) -> dict[Job, int] | None:
    """The units to train so that all these missions can run at once; None if they cannot be trained."""
    places = tuple(place for job in missions for place in job.places)
    wanted: dict[Job, int] = {}
    for (_, units), empty in zip(places, fill(places, army)[1], strict=True):
        if empty:
            trainable = [job for unit in units if (job := survey.rules.units[unit]) in survey.reach.possible]
            if not trainable:
                return None
            unit = min(
                trainable, key=lambda job: (len(survey.chain(job).techs), sum(dict(job.cost).values()))
            )
            wanted[unit] = wanted.get(unit, 0) + empty
    return wanted
