"""What a goal forces a plan to buy, and how soon requirements and queue times alone allow each purchase."""

from collections.abc import Iterable, Iterator, Sequence

from playproof.castle.optimize.catalog import Catalog
from playproof_runtime.castle.classic.rules import BUILD, RESEARCH, TRAIN, Job

Goal = tuple[int, ...]  # a count for each holding, never below its start


def goal_of(catalog: Catalog, counts: Iterable[tuple[int, int]]) -> Goal:
    """These counts of these holdings, with all that they require."""
    goal = [holding.start for holding in catalog.holdings]
    pending = list(counts)
    while pending:
        number, count = pending.pop()
        holding = catalog.holdings[number]
        if count > goal[number]:
            jobs = holding.jobs if holding.queue == TRAIN else holding.jobs[goal[number] : count]
            goal[number] = count
            pending += [(need.holding, need.low) for job in jobs for need in catalog.needs(job)]
    return tuple(goal)


def needed_goal(catalog: Catalog) -> Goal:
    """What every plan has by its finish."""
    return tuple(max(holding.start, holding.needed) for holding in catalog.holdings)


def mission_goal(catalog: Catalog, mission: Job) -> Goal:
    """What must be complete before a mission can first start."""
    crew: dict[int, int] = {}
    for count, units in mission.places:
        if len(set(units)) == 1:
            crew[units[0]] = crew.get(units[0], 0) + count
    return goal_of(catalog, [*crew.items(), *((need.holding, need.low) for need in catalog.needs(mission))])


def purchases(catalog: Catalog, goal: Sequence[int]) -> Iterator[tuple[Job, int]]:
    """Each job between the start and the goal, and how many times it is bought."""
    for holding, count in zip(catalog.holdings, goal, strict=True):
        if holding.queue != TRAIN:
            yield from ((job, 1) for job in holding.jobs[holding.start : count])
        elif count > holding.start:
            yield holding.jobs[0], count - holding.start


def queue_work(catalog: Catalog, goal: Sequence[int]) -> dict[int, int]:
    """The seconds that each queue must work to reach the goal."""
    work = dict.fromkeys((BUILD, RESEARCH, TRAIN), 0)
    for job, times in purchases(catalog, goal):
        work[job.queue] += times * catalog.least_seconds(job)
    return work


def earliest_starts(catalog: Catalog) -> dict[Job, int]:
    """By the longest chain of requirements. A purchase that can never start, or is owned, is left out."""
    starts: dict[Job, int] = {}
    # owned_at[holding][count], for the counts reached so far.
    owned_at = [[0] * (1 if each.queue == TRAIN else each.start + 1) for each in catalog.holdings]
    growing = True
    while growing:
        growing = False
        for holding, times in zip(catalog.holdings, owned_at, strict=True):
            for job in holding.jobs[len(times) - 1 :]:
                needs = catalog.needs(job)
                if any(need.low >= len(owned_at[need.holding]) for need in needs):
                    break
                starts[job] = max([times[-1], *(owned_at[need.holding][need.low] for need in needs)])
                times.append(starts[job] + job.seconds)
                growing = True
    return starts
