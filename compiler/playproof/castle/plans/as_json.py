"""A plan as JSON."""

from __future__ import annotations

from playproof.castle.pacing import pacing_of
from playproof.castle.plans.build_order import first_actions
from playproof.castle.plans.pace import pace_of
from playproof.castle.plans.solving import Solution
from playproof_runtime.castle import Plan, Rules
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
        {"cause": each.cause, "subject": each.subject, "seconds": each.seconds} for each in pacing.holdups
    ]
    written["held_back"] = {"message": pacing.sentence, "by": held}
    if band := solution.band:
        written["pace"] = pace_of(band, plan).to_json()
    if visits := pacing.visits:
        counts = {"count": visits.visits, "empty": visits.empty, "longest_still": visits.longest_still}
        written["visits"] = {**counts, "overflow": dict(visits.overflow)}
    found = [{"code": each.code, "message": each.message} for each in pacing.findings]
    return {**written, "pacing": found, "actions": actions}


def next_json(rules: Rules, plan: Plan) -> JsonObject:
    """Not stamped as a plan, because these actions alone do not meet the targets."""
    actions = [action.to_json() for action in first_actions(rules, plan)]
    return {"id": plan.id, "finish": plan.finish, "lower_bound": plan.lower_bound, "actions": actions}
