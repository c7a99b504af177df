"""If a plan is to end by some second: by when each needed purchase must start, and which seconds to look at."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from math import isqrt

from playproof.castle.optimize.bound.relaxation import Deadline, Setting
from playproof.castle.visiting import last_online, visits_between
from playproof_runtime.castle.play.visits import DAY

_LAST_ROUNDS = 4  # of a unit that is needed many times, only the last few have deadlines of their own


def deadlines_for(setting: Setting, finish: int) -> list[Deadline]:
    """Backwards from the finish, along requirements, with every job at its shortest."""
    lots, needs = setting.lots, setting.lots.catalog.needs
    ends = dict.fromkeys(needs.counts, finish)
    deadlines = []
    for job in reversed(list(TopologicalSorter(needs.earlier).static_order())):
        seconds, slots = setting.earliest.shortest(job, finish), lots.rules.slots[job.queue_index]
        left, end, rounds = needs.counts[job], ends[job], 0
        while left:
            rounds += 1
            start = last_online(lots.rules.visits, end - seconds)
            times = left if rounds == _LAST_ROUNDS else min(left, slots)
            deadlines.append(Deadline(lots.of(job), start, end, times))
            left, end = left - times, start
            if rounds == _LAST_ROUNDS:
                end -= (times - 1) // slots * seconds
        for earlier in needs.earlier[job]:
            ends[earlier] = min(ends[earlier], end)
    return sorted(deadlines, key=lambda each: each.start)


def ticks_for(
    setting: Setting, deadlines: Sequence[Deadline], lasts: int, finish: int, count: int
) -> list[int]:
    """About `count` seconds up to the finish. They lie closer at first, where growth is quickest."""
    rules = setting.lots.rules
    ticks = {finish * tick * isqrt(tick * count << 20) // (count * count << 10) for tick in range(count)}
    by_cost = sorted(deadlines, key=lambda each: -each.times * sum(amount for _, amount in each.lot.job.cost))
    ticks |= {each.start for each in by_cost[: count // 4]}
    if rules.visits.windows:
        ticks = {last_online(rules.visits, second) for second in ticks}
        if len(rules.visits.windows) * finish <= count * DAY:
            visits = visits_between(rules.visits, 0, finish)
            ticks |= {second for first, last in visits for second in (first - 1, last)}
    if rules.has_upkeep:
        ticks.add(lasts)
    return [0, *sorted(second for second in ticks if 0 < second < finish), finish]
