"""A plan in the size that a person can follow: repeats folded into steps, or only what starts first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from playproof_runtime.castle.play.jobs import MISSION, NOWHERE
from playproof_runtime.castle.play.plan import Action, Plan, job_of
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Run

# Repeats with pauses of up to this part of the whole plan still read as one step.
_PAUSES_IN_A_PLAN = 50


@dataclass(frozen=True)
class Step:
    """Levels of one building, a tech, a batch of one unit, or runs of one mission."""

    runs: tuple[Run, ...]

    @property
    def is_unbroken(self) -> bool:
        return all(run.end + run.job.cooldown >= after.start for run, after in pairwise(self.runs))


def fold(runs: Sequence[Run], finish: int) -> list[Step]:
    """In order of start. Levels fold only if they follow at once, with nothing else bought between them."""
    groups: list[list[Run]] = []
    latest: dict[tuple[int, int], list[Run]] = {}
    last_purchase = None
    for run in runs:
        lane = (run.job.queue_index, run.position if run.kind == MISSION else 0)
        group = latest.get(lane)
        if group and _continues(group[-1], run, last_purchase, finish):
            group.append(run)
        else:
            latest[lane] = [run]
            groups.append(latest[lane])
        if run.kind != MISSION:
            last_purchase = run
    return [Step(tuple(group)) for group in groups]


def _continues(before: Run, run: Run, last_purchase: Run | None, finish: int) -> bool:
    if before.position != run.position:
        return False
    if run.job.shows_level:
        return before is last_purchase and before.end == run.start
    pause = run.start - before.end - run.job.cooldown
    return pause <= max(run.job.seconds, finish // _PAUSES_IN_A_PLAN)


def first_actions(rules: Rules, plan: Plan) -> list[Action]:
    """The first action of each queue, in order of start, with any that fill its other slots or leave with it."""
    first: dict[int, list[Action]] = {}
    for action in plan.actions:
        queue = job_of(rules, action).queue_index
        taken = first.setdefault(queue, [])
        has_room = queue == NOWHERE or len(taken) < rules.slots[queue]
        if not taken or (has_room and action.start == taken[0].start):
            taken.append(action)
    chosen = {id(action) for taken in first.values() for action in taken}
    return [action for action in plan.actions if id(action) in chosen]


def total_cost(runs: Iterable[Run]) -> list[tuple[int, int]]:
    """In grains, by resource."""
    cost: Counter[int] = Counter()
    for job, count in Counter(run.job for run in runs).items():
        for resource, amount in job.cost:
            cost[resource] += amount * count
    return sorted(cost.items())
