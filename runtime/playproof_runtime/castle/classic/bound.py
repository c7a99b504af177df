"""A time that no plan can beat, from queue times, the critical path and the best possible income."""

from __future__ import annotations

from collections.abc import Iterable
from graphlib import TopologicalSorter
from math import ceil

from playproof_runtime.castle.classic.needs import Needs, needs_of, prerequisites
from playproof_runtime.castle.classic.rules import BUILD, RESEARCH, TRAIN, Job, Rules


def lower_bound(rules: Rules, *, missions: bool = True) -> int:
    """For targets that can be reached. It counts only what every plan must buy."""
    needs = needs_of(rules)
    return max(_queue_bound(needs), _income_bound(needs, missions))


def _queue_bound(needs: Needs) -> int:
    """A job has a head (the least time before it can start) and a tail (the least that must follow its end).

    Any jobs of one queue take at least their least head, plus their durations, plus their least tail.
    """
    rules = needs.rules
    speed = 1 + sum(max(output.training_bonus for output in by_level) for by_level in rules.outputs)
    seconds = {
        job: count * (ceil(job.seconds / speed) if job.queue == TRAIN else job.seconds)
        for job, count in needs.counts.items()
    }
    earlier = {job: list(prerequisites(rules, job)) for job in seconds}
    order = list(TopologicalSorter(earlier).static_order())
    heads, tails = dict.fromkeys(order, 0), dict.fromkeys(order, 0)
    for job in order:
        heads[job] = max((heads[before] + seconds[before] for before in earlier[job]), default=0)
    for job in reversed(order):
        for before in earlier[job]:
            tails[before] = max(tails[before], tails[job] + seconds[job])
    bound = max((heads[job] + seconds[job] + tails[job] for job in order), default=0)
    for queue in (BUILD, RESEARCH, TRAIN):
        jobs = [job for job in order if job.queue == queue]
        bound = max(bound, _one_queue(jobs, heads, seconds, tails), _one_queue(jobs, tails, seconds, heads))
    return bound


def _one_queue(
    jobs: Iterable[Job], first: dict[Job, int], seconds: dict[Job, int], last: dict[Job, int]
) -> int:
    bound = work = 0
    least_last = None
    for job in sorted(jobs, key=lambda job: -first[job]):
        work += seconds[job]
        least_last = last[job] if least_last is None else min(least_last, last[job])
        bound = max(bound, first[job] + work + least_last)
    return bound


def _income_bound(needs: Needs, missions: bool) -> int:
    """The bill must be earned, even if every producer climbs on a queue of its own and at no cost."""
    rules, bound = needs.rules, 0
    boost = rules.bonus_scale + sum(rules.bonuses)
    for resource, cost in enumerate(needs.bill()):
        paying = [job for job in rules.missions if missions and job.net(resource) > 0]
        rises = [(0, -(-job.net(resource) // job.seconds)) for job in paying]
        for building, level in enumerate(rules.start.levels):
            at = best = 0
            for reached, output in enumerate(rules.outputs[building][level:], level):
                at += rules.upgrades[building][reached - 1].seconds if reached > level else 0
                if (rate := output.rates[resource]) > best:
                    rises.append((at, (rate - best) // rules.bonus_scale * boost))
                    best = rate
        bound = max(bound, _time_to_earn(cost - rules.start_stock[resource], sorted(rises)))
    return bound


def _time_to_earn(lacking: int, rises: list[tuple[int, int]]) -> int:
    """`rises` are (second, added rate), in order."""
    now = rate = 0
    for at, rise in rises:
        if rate * (at - now) >= lacking:
            break
        lacking -= rate * (at - now)
        now, rate = at, rate + rise
    return now + -(-lacking // rate) if lacking > 0 and rate else 0
