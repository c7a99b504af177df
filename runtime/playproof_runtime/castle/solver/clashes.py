"""A proof that ranges of levels shut each other out, so that no order of purchases meets all the targets."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.play.jobs import NO_LIMIT, Job
from playproof_runtime.castle.solver.reach import Reach

_MOST_STATES = 20_000

_State = tuple[frozenset[Job], frozenset[Job]]  # the jobs that have ended, and those under way


def clashing_jobs(reach: Reach) -> list[Job]:
    """The needed jobs with a closed range, if every order of them fails; otherwise, or if unknown, none.

    Costs and time are left out, and so is every holding that no such job touches.
    """
    castle, rules, needs = reach.castle, reach.rules, reach.needs
    ranged = [
        job
        for job in needs.counts
        if not job.copy and any(need.high < NO_LIMIT and len(need.holdings) == 1 for need in job.requires)
    ]
    holdings = {job.holding for job in ranged}
    holdings |= {need.holdings[0] for job in ranged for need in job.requires if len(need.holdings) == 1}
    jobs = [job for job in needs.counts if job.holding in holdings]
    if not ranged or any(castle.under_way[holding] for holding in holdings):
        return []

    def successors(ended: frozenset[Job], running: frozenset[Job]) -> Iterator[_State]:
        yield from ((ended | {job}, running - {job}) for job in running)
        owned = castle.owned[:]
        for job in ended:
            owned[job.holding] += 1
        for job in jobs:
            is_next = job not in ended and job not in running and job.to_level in (0, owned[job.holding] + 1)
            has_slot = (
                sum(other.queue_index == job.queue_index for other in running) < rules.slots[job.queue_index]
            )
            known = (
                need for need in job.requires if len(need.holdings) == 1 and need.holdings[0] in holdings
            )
            # A holding may rise past what is needed, which can only close ranges.
            if is_next and has_slot and all(need.is_met(owned) for need in known):
                yield ended, running | {job}

    stack: list[_State] = [(frozenset(), frozenset())]
    seen = set(stack)
    while stack:
        ended, running = stack.pop()
        if len(ended) == len(jobs) or len(seen) > _MOST_STATES:
            return []
        stack += (fresh := [state for state in successors(ended, running) if state not in seen])
        seen.update(fresh)
    return ranged
