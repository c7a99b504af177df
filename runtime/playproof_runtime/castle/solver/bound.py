"""A time that no plan can beat, from queue times, the critical path and the best possible income."""

from __future__ import annotations

from collections.abc import Iterable
from graphlib import TopologicalSorter
from itertools import chain, pairwise

from playproof_runtime.castle.play.effects import Exact
from playproof_runtime.castle.play.jobs import NO_LIMIT, Job
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.best_case import BestCase
from playproof_runtime.castle.solver.needs import Needs, needs_of


def lower_bound(castle: Castle, *, missions: bool = True) -> int:
    """From this state, for targets that can be reached. It counts only what every plan must buy."""
    if castle.finish is not None:
        return castle.finish
    rules, needs = castle.rules, needs_of(castle)
    best = BestCase(castle, [each.top for each in rules.holdings], rules.missions if missions else ())
    return max(_running_bound(castle), _queue_bound(needs, best), _income_bound(needs, best))


def _running_bound(castle: Castle) -> int:
    """A level that is under way, and that a target needs of that very holding, must end."""
    needed = {need.holdings[0]: need.low for need in castle.rules.target_needs if len(need.holdings) == 1}
    ends = (run.end for run in castle.pending if 0 < run.job.to_level <= needed.get(run.job.holding, 0))
    return max(ends, default=castle.now)


def _queue_bound(needs: Needs, best: BestCase) -> int:
    """A job has a head (the first second at which it can start) and a tail (the least that must follow its end).

    Any jobs of one queue take at least their least head, plus their work for each slot, plus their least tail.
    """
    castle, rules = best.castle, needs.rules
    work = {job: count * best.duration(job) for job, count in needs.counts.items()}
    seconds = {
        job: -(-count // rules.slots[job.queue_index]) * best.duration(job)
        for job, count in needs.counts.items()
    }
    free_at = [
        castle.now
        if free
        else min((run.end for run in castle.pending if run.job.queue_index == queue), default=0)
        for queue, free in enumerate(castle.free_slots)
    ]
    order = list(TopologicalSorter(needs.earlier).static_order())
    heads, tails = dict.fromkeys(order, 0), dict.fromkeys(order, 0)
    for job in order:
        ends = (heads[before] + seconds[before] for before in needs.earlier[job])
        heads[job] = rules.visits.next_online(max([free_at[job.queue_index], *ends]))
    for job in reversed(order):
        for before in needs.earlier[job]:
            tails[before] = max(tails[before], tails[job] + seconds[job])
    bound = max((heads[job] + seconds[job] + tails[job] for job in order), default=0)
    for queue, slots in enumerate(rules.slots):
        jobs = [job for job in order if job.queue_index == queue]
        bound = max(
            bound, _one_queue(jobs, slots, heads, work, tails), _one_queue(jobs, slots, tails, work, heads)
        )
    return bound


def _one_queue(
    jobs: Iterable[Job], slots: int, first: dict[Job, int], work: dict[Job, int], last: dict[Job, int]
) -> int:
    bound = total = 0
    least_last = None
    for job in sorted(jobs, key=lambda job: -first[job]):
        total += work[job]
        least_last = last[job] if least_last is None else min(least_last, last[job])
        bound = max(bound, first[job] - (-total // slots) + least_last)
    return bound


def _income_bound(needs: Needs, best: BestCase) -> int:
    """The bill and the targets of stock must be earned, even at the best rates."""
    owed = zip(needs.bill_with_targets(), best.stock, strict=True)
    lacking = {resource: amount - stock for resource, (amount, stock) in enumerate(owed) if amount > stock}
    bound = 0
    for (now, rates), (until, _) in pairwise(chain(best.rates(), [(NO_LIMIT, list[Exact]())])):
        for resource in list(lacking):
            if (earned := rates[resource] * (until - now)) >= lacking[resource]:
                bound = max(bound, now - -lacking.pop(resource) // rates[resource])
            else:
                lacking[resource] -= earned
        if not lacking:
            break
    return bound
