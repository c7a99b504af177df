"""From the fast model's actions to a plan by the exact rules."""

from collections.abc import Iterable
from dataclasses import replace

from playproof_runtime.castle.play.plan import Action, Plan, action_of, begin, job_of, replay
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.errors import Refused


def exact_plan(rules: Rules, plan: Plan, actions: list[Action]) -> Plan:
    """These actions in place of the plan's, if the rules find them legal and faster."""
    if not (rules.target_stock or rules.has_upkeep):
        last = max((each.start for each in actions if each.kind != "mission"), default=0)
        actions = [each for each in actions if each.kind != "mission" or each.end <= last]
    try:
        finish = _finish(rules, actions := _retimed(rules, actions))
        finish = _finish(rules, actions := [each for each in actions if each.end <= finish])
    except Refused:
        return plan
    actions = [each for each in actions if each.start <= finish]
    return replace(plan, finish=finish, actions=tuple(actions)) if finish < plan.finish else plan


def _finish(rules: Rules, actions: list[Action]) -> int:
    return replay(rules, actions).finish or 0


def _retimed(rules: Rules, actions: Iterable[Action]) -> list[Action]:
    """Where floats and exact numbers fall on different sides of a second, an action starts that much later."""
    castle = Castle(rules)
    for action in actions:
        job = job_of(rules, action)
        castle.advance(max(castle.now, action.start))
        while obstacle := castle.obstacle(job):
            seconds = [castle.pending[0].end if castle.pending else None]
            if obstacle == "offline":
                seconds = [rules.visits.next_online(castle.now)]
            elif obstacle == "insufficient":
                seconds.append(castle.time_of(job.cost))
            elif obstacle == "cooldown":
                seconds.append(castle.ready_at[job.index])
            if not any(seconds):
                break
            castle.advance(min(filter(None, seconds)))
        begin(castle, job, action.units)
    return [action_of(rules, run) for run in castle.runs]
