"""Proofs that a castle's targets cannot be met, each as a chain from a target down to its root cause."""

from __future__ import annotations

from playproof_runtime.castle.needs import Needs, needs_of, target_jobs
from playproof_runtime.castle.reach import Blocker, Reach
from playproof_runtime.castle.rules import Job

Chain = tuple[Blocker, ...]


def dead_ends(reach: Reach) -> list[Chain]:
    """One chain for each root cause. An empty list proves nothing: only a plan does."""
    targets = target_jobs(reach.rules)
    by_root: dict[object, Chain] = {}
    for target in targets:
        if target not in reach.possible:
            chain = chain_of(reach, target)
            by_root.setdefault(root_cause(chain), chain)
    return list(by_root.values()) or _shortfalls(reach, targets)


def chain_of(reach: Reach, job: Job) -> Chain:
    """Follows an impossible job's remedies until one has none, or they lead back to an earlier one."""
    chain: dict[Job, Blocker] = {}
    step: Job | None = job
    while step and step not in chain and (blocker := reach.blocker(step)):
        chain[step] = blocker
        step = blocker.remedy
    return tuple(chain.values())


def root_cause(chain: Chain) -> object:
    """Equal for chains that one change would mend: the same full store, the same loop, and so on."""
    last = chain[-1]
    if last.remedy is None:
        return last.job if last.cause == "range" else (last.cause, last.resource)
    jobs = [blocker.job for blocker in chain]
    return frozenset(jobs[jobs.index(last.remedy) :] if last.remedy in jobs else [last.job])


def _shortfalls(reach: Reach, targets: dict[Job, int]) -> list[Chain]:
    """Each target is possible alone, but together they take more than there will ever be."""
    for needs in (Needs(reach.rules, targets), needs_of(reach.rules)):
        found = []
        for resource, cost in enumerate(needs.bill()):
            if job := max(needs.counts, key=lambda job: -job.net(resource) * needs.counts[job], default=None):
                found.append(reach.short_of(job, resource, cost, "the targets cost"))
        job = max(needs.counts, key=lambda job: job.population * needs.counts[job], default=None)
        if job and job.population:
            found.append(reach.crowded(job, needs.population(), "the targets take"))
        if blockers := [blocker for blocker in found if blocker]:
            return [(first, *(chain_of(reach, first.remedy) if first.remedy else ())) for first in blockers]
    return []
