"""Which holdings raise what, read from their effects alone."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from math import fsum

from playproof_runtime.castle.play.jobs import TRAIN
from playproof_runtime.castle.play.visits import DAY
from playproof_runtime.castle.solver.planner.problem import Problem

# By holding: the levels that improve something, in order.
Ladders = dict[int, list[int]]


class Benefits:
    """`raisers` are by slot of the totals, and `producers` by resource. `investments` raise an income or a speed.

    `useful` holds all that improves anything, and `absences` the seconds from each visit to the next.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        rules, effects = problem.rules, problem.rules.effects
        windows = rules.visits.windows
        starts = [*(first for first, _ in windows[1:]), DAY]
        self.absences = [start - last for start, (_, last) in zip(starts, windows, strict=False)]
        self._held: dict[float, float] = {}
        self.raisers: dict[int, Ladders] = {}
        self.producers: list[Ladders] = [{} for _ in rules.resources]
        self.investments: Ladders = {}
        self.useful: Ladders = {}
        settings = rules.castle.planner
        weights = ((0, 1), settings.build_weight, settings.research_weight, settings.train_weight)
        self.queue_weights = [top / bottom for top, bottom in weights]  # by kind of job
        feeds = self._resources_by_slot()
        for job in problem.jobs:
            adds, scales = problem.floats[job].gives
            better = [slot for slot, by in adds if (by > 0) != (slot in effects.burdens)]
            better += [slot for slot, by in scales if by > 1]
            ladders = [self.raisers.setdefault(slot, {}) for slot in better]
            ladders += [
                self.producers[each] for each in sorted({r for slot in better for r in feeds.get(slot, ())})
            ]
            if any(slot != effects.housing and (windows or slot not in effects.capacity) for slot in better):
                ladders.append(self.investments)
            ladders += [self.useful] if better else []
            for ladder in ladders if job.kind != TRAIN else ():
                ladder.setdefault(job.holding, []).append(job.to_level)

    def held(self, seconds: float) -> float:
        """How long a job keeps a slot. One that comes free while the player is away waits for the next visit."""
        visits = self.problem.rules.visits
        if not visits.windows:
            return seconds
        if seconds not in self._held:
            until_visit = fsum(
                visits.next_online(last + max(seconds, 1)) - last for _, last in visits.windows
            )
            online = sum(last - first + 1 for first, last in visits.windows)
            self._held[seconds] = min(until_visit / len(visits.windows), seconds * DAY / online)
        return self._held[seconds]

    def steps(self, ladders: Ladders, owned: Sequence[int]) -> list[tuple[int, int]]:
        """Each holding's next better level. Of copies that are alike, only the first."""
        holdings, steps = self.problem.rules.holdings, {}
        for holding, levels in ladders.items():
            now = owned[holding]
            if now < levels[-1]:
                key = holdings[holding].siblings, now, holdings[holding].jobs[now].requires
                if key not in steps:
                    steps[key] = holding, levels[bisect(levels, now)]
        return list(steps.values())

    def _resources_by_slot(self) -> dict[int, set[int]]:
        """The resources whose rate each slot moves, found by doubling it in the best totals that can be had."""
        effects = self.problem.rules.effects
        totals = [float(amount) or 1.0 for amount in self.problem.reach.totals]
        totals[effects.draw] = 2 * totals[effects.supply]
        rates, feeds = effects.rates(totals), {}
        for slot in range(len(totals)):
            moved = effects.rates([*totals[:slot], 2 * totals[slot], *totals[slot + 1 :]])
            feeds[slot] = {resource for resource, rate in enumerate(rates) if moved[resource] != rate}
        return feeds
