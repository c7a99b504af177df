"""A plan for other programs: JSON and CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from playproof.castle.pacing import pacing_of
from playproof.castle.plans.pace import pace_of
from playproof.castle.plans.solving import Solution
from playproof.display.escaping import csv_cell
from playproof_runtime.castle import Action, Plan, Rules
from playproof_runtime.castle.play.jobs import NOWHERE
from playproof_runtime.castle.play.plan import job_of
from playproof_runtime.castle.play.tables import STANDARD_QUEUES
from playproof_runtime.json_codec import JsonObject

_GAP_DECIMALS = 6


def plan_json(solution: Solution) -> JsonObject:
    """The stored plan, with what is known about it in front of its long list of actions."""
    plan = solution.plan
    written = plan.to_json()
    actions = written.pop("actions")
    written["gap"] = round((plan.finish - plan.lower_bound) / (plan.finish or 1), _GAP_DECIMALS)
    if solution.evaluations is not None:
        written["plain_finish"] = solution.plain_finish
        written["evaluations"], written["interrupted"] = solution.evaluations, solution.interrupted
    pacing = pacing_of(solution.rules, plan)
    held = [
        {"cause": cause, "subject": subject, "seconds": seconds} for cause, subject, seconds in pacing.holdups
    ]
    written["held_back"] = {"message": pacing.sentence, "by": held}
    if band := solution.rules.castle.pace:
        written["pace"] = pace_of(band, plan).to_json()
    if visits := pacing.visits:
        counts = {"count": visits.visits, "empty": visits.empty, "longest_still": visits.longest_still}
        written["visits"] = {**counts, "overflow": dict(visits.overflow)}
    found = [{"code": each.code, "message": each.message} for each in pacing.findings]
    return {**written, "pacing": found, "actions": actions}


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


def next_json(rules: Rules, plan: Plan) -> JsonObject:
    """Not stamped as a plan, because these actions alone do not meet the targets."""
    actions = [action.to_json() for action in first_actions(rules, plan)]
    return {"id": plan.id, "finish": plan.finish, "lower_bound": plan.lower_bound, "actions": actions}


def actions_csv(rules: Rules, actions: Iterable[Action]) -> str:
    """One row an action, in seconds, with its cost. `units` is the crew, where a mission leaves a choice."""
    people = [rules.economy.population] if rules.economy.population else []
    copy = ["copy"] if any(row.copies > 1 for row in rules.economy.buildings) else []
    queue = ["queue"] if rules.queues != STANDARD_QUEUES else []
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    costs = [csv_cell(f"cost.{name}") for name in (*rules.resources, *people)]
    writer.writerow(["kind", "id", "level", "start", "end", *costs, "units", *copy, *queue])
    for action in actions:
        job = job_of(rules, action)
        cost = dict(job.cost)
        paid = [cost.get(resource, 0) // rules.grains for resource in range(len(rules.resources))]
        crew = ", ".join(f"{count} {unit}" for unit, count in (action.units or {}).items())
        what = [action.kind, csv_cell(action.id), action.level, action.start, action.end]
        more = [
            *(action.copy for _ in copy),
            *(csv_cell((*rules.queues, "")[job.queue_index]) for _ in queue),
        ]
        writer.writerow([*what, *paid, *(job.population for _ in people), csv_cell(crew), *more])
    return text.getvalue()
