"""Proofs that a castle's targets cannot be met, each as a chain from a target down to its root cause."""

from __future__ import annotations

from collections.abc import Hashable

from playproof_runtime.castle.classic.needs import Needs, needs_of, target_jobs
from playproof_runtime.castle.classic.reach import Blocker, Reach
from playproof_runtime.castle.classic.rules import Job

Chain = tuple[Blocker, ...]


def dead_ends(reach: Reach) -> list[Chain]:
    """One chain for each root cause. An empty list proves nothing: only a plan does."""
    targets = target_jobs(reach.rules)
    by_root: dict[Hashable, Chain] = {}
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


def root_blocker(chain: Chain) -> Blocker:
    """The last of a chain. Where it ends in a loop, the first there that does more than lead to the next."""
    loop = _loop(chain)
    return next((blocker for blocker in loop if blocker.cause not in ("requirement", "crew")), loop[-1])


def root_cause(chain: Chain) -> Hashable:
    """Equal for chains that one change would mend, in any castle: the same full store, the same loop, and so on."""
    last = chain[-1]
    if last.remedy is None and last.cause != "range":
        return last.cause, last.resource
    return frozenset((blocker.job.queue, blocker.job.name) for blocker in _loop(chain))


def _loop(chain: Chain) -> Chain:
    """The blockers that lead round to each other; without such, the last one."""
    first = next((place for place, blocker in enumerate(chain) if blocker.job is chain[-1].remedy), -1)
    return chain[first:]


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
