"""Proofs that a castle's targets cannot be met, each as a chain from a target down to its root cause."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.solver.needs import Needs, target_jobs
from playproof_runtime.castle.solver.reach import Blocker, Reach
from playproof_runtime.castle.solver.starvation import Starvation

Chain = tuple[Blocker, ...]


def dead_ends(reach: Reach) -> list[Chain]:
    """One chain for each root cause. An empty list proves nothing: only a plan does."""
    if reach.castle.finish is not None:
        return []
    by_root: dict[Hashable, Chain] = {}
    for chain in _impossible_targets(reach):
        by_root.setdefault(root_cause(chain), chain)
    return list(by_root.values()) or _shortfalls(reach) or _starvations(reach)


def chain_of(reach: Reach, job: Job | None) -> Chain:
    """Follows an impossible job's remedies until one has none, or they lead back to an earlier one."""
    chain: dict[Job, Blocker] = {}
    while job and job not in chain and (blocker := reach.blocker(job)):
        chain[job] = blocker
        job = blocker.remedy
    return tuple(chain.values())


def root_blocker(chain: Chain) -> Blocker:
    """The last of a chain. Of a loop, the first that lacks something, or else the last that has a requirement."""
    loop = loop_of(chain)
    lacking = [blocker for blocker in loop if blocker.cause not in ("requirement", "crew")]
    return next(iter(lacking or [blocker for blocker in reversed(loop) if blocker.need]), loop[-1])


def root_cause(chain: Chain) -> Hashable:
    """Equal for chains that one change would fix, in any castle: the same full store, the same loop, and so on."""
    last = chain[-1]
    if last.cause == "queue" and last.job:
        return last.cause, last.job.queue_index
    if last.remedy is None and last.cause != "range":
        return last.cause, None if last.cause == "power" else last.resource
    jobs = [blocker.job for blocker in loop_of(chain) if blocker.job]
    # Castles that start at different levels meet one loop at different levels.
    return frozenset((job.kind, job.id if len(jobs) > 1 else job.name) for job in jobs)


def loop_of(chain: Chain) -> Chain:
    """The blockers that lead round to each other; without such, the last one."""
    remedy = chain[-1].remedy
    first = next((place for place, blocker in enumerate(chain) if remedy and blocker.job is remedy), -1)
    return chain[first:]


def _impossible_targets(reach: Reach) -> Iterator[Chain]:
    for need in reach.rules.target_needs:
        if job := reach.lacking(need):
            yield chain_of(reach, job)
    for resource, wanted in reach.rules.target_stock:
        if blocker := reach.too_much(None, resource, wanted, "the target is"):
            yield blocker, *chain_of(reach, blocker.remedy)


def _shortfalls(reach: Reach) -> list[Chain]:
    """Each target is possible alone, but together they take more than there will ever be."""
    for needs in (Needs(reach.prerequisites, target_jobs(reach.prerequisites)), reach.needs):
        found = []
        for resource, cost in enumerate(needs.bill_with_targets()):
            if needs.counts and not reach.is_renewable(resource):
                job = max(needs.counts, key=lambda job: -job.net(resource) * needs.counts[job])
                found.append(reach.short_of(job, resource, cost, "the targets cost"))
        if needs.population():
            job = max(needs.counts, key=lambda job: job.population * needs.counts[job])
            found.append(reach.crowded(job, reach.castle.population + needs.population(), "the targets take"))
        if blockers := [blocker for blocker in found if blocker]:
            return [(first, *chain_of(reach, first.remedy)) for first in blockers]
    return []


def _starvations(reach: Reach) -> list[Chain]:
    blockers = Starvation(reach).blockers() if reach.rules.has_upkeep else ()
    return list({blocker.resource: (blocker,) for blocker in blockers}.values())
