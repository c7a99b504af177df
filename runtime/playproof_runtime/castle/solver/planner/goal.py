"""What a draft sets out to buy: what every plan needs, and a source of each resource that the bill lacks."""

from __future__ import annotations

from graphlib import TopologicalSorter
from operator import sub

from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.solver.needs import needs_of
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.bundle import Bundle
from playproof_runtime.castle.solver.planner.timeline import Timeline


class Goal:
    """`later` are the jobs that wait for each, and `tails` the seconds from its start to the end of those.

    `inputs` says what missions take for each amount of a resource that only they make: (made, taken, amount).
    """

    def __init__(self, benefits: Benefits) -> None:
        problem = benefits.problem
        rules, self.needs = problem.rules, needs_of(problem.castle)
        start = Bundle.after(benefits, Timeline(problem, is_estimate=True))
        self.inputs: list[tuple[int, int, float]] = []
        for _ in rules.resources:  # a source may cost something else that has none
            for resource, amount in enumerate(self.needs.bill_with_targets()):
                if amount > start.stock[resource] and (bundle := start.copy()).supply(resource):
                    added = list(map(sub, bundle.owned, start.owned))
                    self.needs.add({job: 1 if job.to_level else added[job.holding] for job, _ in bundle.jobs})
                    self._note_inputs(bundle, resource)
        self.owned = self.needs.goal()
        self.later: dict[Job, list[Job]] = {job: [] for job in self.needs.counts}
        self.tails: dict[Job, float] = {}
        for job in reversed(list(TopologicalSorter(self.needs.earlier).static_order())):
            own = benefits.held(job.seconds) * -(-self.needs.counts[job] // rules.slots[job.queue_index])
            self.tails[job] = own + max((self.tails[after] for after in self.later[job]), default=0)
            for before in dict.fromkeys(self.needs.earlier[job]):
                self.later[before].append(job)

    def _note_inputs(self, bundle: Bundle, resource: int) -> None:
        givers = [job for job in bundle.missions() if job.net(resource) > 0]
        if givers and bundle.rates()[resource] <= 0 and all(made != resource for made, _, _ in self.inputs):
            job = givers[0]
            for taken, _ in job.cost:
                if job.net(taken) < 0:
                    self.inputs.append((resource, taken, -job.net(taken) / job.net(resource)))
                    self._note_inputs(bundle, taken)
