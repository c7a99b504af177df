"""What stays the same through one search: the jobs in a quick form, and the work that has been spent."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from playproof_runtime.castle.play.effects import Gives
from playproof_runtime.castle.play.jobs import NO_LIMIT, TRAIN, Job
from playproof_runtime.castle.solver.best_case import BestCase
from playproof_runtime.castle.solver.planner.mission_sets import MissionSets
from playproof_runtime.castle.solver.reach import Reach


class Change(NamedTuple):
    """What the end of a job does to the totals, and what must be worked out again then."""

    gives: Gives
    moves_rates: bool
    moves_caps: bool


class Problem:
    """`tops` is the most of each holding that can be had, and `least` what every plan comes to own.

    `spent` counts work in steps of about equal cost, so that a search ends at the same point on any machine.
    """

    def __init__(self, reach: Reach, bound: int) -> None:
        self.reach, self.castle, self.bound = reach, reach.castle, bound
        self.rules = rules = reach.rules
        self.spent = 0
        self.needs = reach.needs
        self.bill = self.needs.bill()
        self.least = self.needs.goal()
        self.tops = [
            (NO_LIMIT if each.jobs[0] in reach.possible else 0) if each.kind == TRAIN else level
            for each, level in zip(rules.holdings, reach.levels, strict=True)
        ]
        self._ladders = [each.jobs for each in rules.holdings]
        self.queues = [each.jobs[0].queue_index for each in rules.holdings]
        missions = [job for job in reach.missions if job in reach.possible]
        self.mission_sets = MissionSets(rules, missions, bound - reach.castle.now)

        self.exact: dict[Job, Change] = {}
        self.floats: dict[Job, Change] = {}
        self.upkeep: dict[Job, list[tuple[int, float]]] = {}  # what a job adds, by resource
        self.jobs = [
            job for each, top in zip(rules.holdings, self.tops, strict=True) for job in each.jobs[:top]
        ]
        for job in (*self.jobs, *(run.job for run in reach.castle.pending)):
            moves_caps = any(slot in rules.effects.capacity for slot, _ in job.change.adds)
            self.exact[job] = Change(job.change, rules.effects.moves_rates(job.change), moves_caps)
            in_floats = Gives(*(tuple((slot, float(by)) for slot, by in part) for part in job.change))
            self.floats[job] = self.exact[job]._replace(gives=in_floats)
            upkeep = rules.effects.upkeep
            if rises := [
                (upkeep.index(slot), by) for slot, by in in_floats.adds if slot in upkeep and by > 0
            ]:
                self.upkeep[job] = rises

        best = BestCase(reach.castle, reach.levels, ())
        # The least that each needed job adds to the time of its queue.
        self.work = {
            job: best.duration(job) / rules.slots[job.queue_index]
            for job in self.needs.counts
            if not job.copy
        }
        # By holding: the needed jobs that it must not rise above, and that level.
        self.ceilings: dict[int, list[tuple[Job, int]]] = {}
        for job in self.needs.counts:
            for need in job.requires:
                if need.high < NO_LIMIT and len(need.holdings) == 1:
                    self.ceilings.setdefault(need.holdings[0], []).append((job, need.high))
        self.no_caps = [0 if capped else inf for capped in rules.capped]

    def next_job(self, holding: int, owned: int) -> Job | None:
        if owned >= self.tops[holding]:
            return None
        return self._ladders[holding][owned if holding < self.rules.first_unit else 0]
