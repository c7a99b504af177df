"""A plan for other programs: JSON and CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from playproof.castle.pacing import findings
from playproof.castle.solving import Solution
from playproof.display.escaping import csv_cell
from playproof_runtime.castle import Action, Plan, Rules
from playproof_runtime.castle.play.plan import job_of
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
    pacing = [{"code": found.code, "message": found.message} for found in findings(solution.rules, plan)]
    return {**written, "pacing": pacing, "actions": actions}


def first_actions(plan: Plan) -> list[Action]:
    """The first action of each queue, in order of start. Missions that leave together all count."""
    first: dict[str, Action] = {}
    for action in plan.actions:
        first.setdefault(action.kind, action)
    return [
        action
        for action in plan.actions
        if action is first[action.kind]
        or (action.kind == "mission" and action.start == first["mission"].start)
    ]


def next_json(plan: Plan) -> JsonObject:
    """Not stamped as a plan, because these actions alone do not meet the targets."""
    actions = [action.to_json() for action in first_actions(plan)]
    return {"id": plan.id, "finish": plan.finish, "lower_bound": plan.lower_bound, "actions": actions}


def actions_csv(rules: Rules, actions: Iterable[Action]) -> str:
    """One row an action, in seconds, with its cost. `units` is the crew, where a mission leaves a choice."""
    people = [rules.economy.population] if rules.economy.population else []
    copy = ["copy"] if any(row.copies > 1 for row in rules.economy.buildings) else []
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    costs = [csv_cell(f"cost.{name}") for name in (*rules.resources, *people)]
    writer.writerow(["kind", "id", "level", "start", "end", *costs, "units", *copy])
    for action in actions:
        job = job_of(rules, action)
        cost = dict(job.cost)
        paid = [cost.get(resource, 0) // rules.grains for resource in range(len(rules.resources))]
        crew = ", ".join(f"{count} {unit}" for unit, count in (action.units or {}).items())
        what = [action.kind, csv_cell(action.id), action.level, action.start, action.end]
        writer.writerow(
            [*what, *paid, *(job.population for _ in people), csv_cell(crew), *(action.copy for _ in copy)]
        )
    return text.getvalue()
