"""The planner: the same legal plan for the same tables, on any machine.

It searches over orders of purchases. A `schedule` plays an order by starting each purchase as soon as it can, while
the `dispatcher` sends idle units on missions. `search` is the place to start reading, and takes these steps:

1. `goal` is what every plan must buy: the targets, their requirements, and the stores and housing that they force.
2. `draft` chooses one job at a time. Whatever raises an income or a speed is priced as a `bundle`, with all that it
   needs first. It is bought only if the `forecast` says that it pays for itself in the time that is left.
3. Other strategies give other drafts, and `improve` then moves, adds and drops purchases of the best.
4. If no draft gets through, `backtrack` looks for any plan at all, however slow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from playproof_runtime.castle.play.jobs import KINDS
from playproof_runtime.castle.play.plan import Action, Plan, action_of, begin, chosen_job, replay
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.bound import lower_bound
from playproof_runtime.castle.solver.clashes import clashing_jobs
from playproof_runtime.castle.solver.dead_ends import dead_ends
from playproof_runtime.castle.solver.planner.backtrack import Backtrack
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule
from playproof_runtime.castle.solver.planner.search import any_schedule, best_schedule, exact_schedule
from playproof_runtime.castle.solver.reach import Reach
from playproof_runtime.errors import Refused

__all__ = ["MAX_ACTIONS", "followed", "plan_castle", "some_plan"]

MAX_ACTIONS = 500_000
_MOST_QUICK_ACTIONS = 100_000  # beyond these, a search for a shorter plan is quicker than the replay

_EFFORT = 110_000
_EFFORT_WITH_MISSIONS = 260_000
# A search without the economy's missions is a part of every search with them.
_EFFORT_WITHOUT_MISSIONS = 30_000


def plan_castle(
    rules: Rules,
    *,
    missions: bool = True,
    start: Castle | None = None,
    orders: Iterable[Sequence[Action]] = (),
) -> Plan:
    """A fast plan, already replayed. Refuses with `unreachable` and a proof, or with `no_plan` if the search ran out.

    The plan without missions is always a candidate, so allowing missions never makes the finish later. With `start`,
    the plan goes on from that state. The purchases of each of `orders`, which may be plans for other rules, are tried
    in their order.
    """
    castle = start or Castle(rules)
    if castle.finish is not None:
        return Plan(rules.castle.id, castle.finish, castle.finish, ())
    problem = _problem(Reach(castle, missions=missions))
    given = [list(_order_of(rules, each)) for each in orders]
    effort = (
        _EFFORT if not rules.missions else _EFFORT_WITH_MISSIONS if missions else _EFFORT_WITHOUT_MISSIONS
    )
    plans = [_attempt(problem, effort, given)]
    if missions and rules.missions:
        with suppress(Refused):
            plain = _problem(Reach(castle, missions=False))
            if not isinstance(plans[0], Plan) or plain.bound < plans[0].finish:
                plans.append(_attempt(plain, _EFFORT_WITHOUT_MISSIONS, given))
    found = [plan for plan in plans if isinstance(plan, Plan)]
    if not found and isinstance(plans[0], Refused):
        raise plans[0]
    return _replayed(castle, replace(min(found, key=lambda plan: plan.finish), lower_bound=problem.bound))


def some_plan(reach: Reach) -> Plan:
    """As `plan_castle` from the state of `reach.castle`, with no work spent on a fast finish."""
    castle = reach.castle
    if castle.finish is None:
        problem = _problem(reach)
        if (schedule := any_schedule(problem)) and schedule.size() <= _MOST_QUICK_ACTIONS:
            return _replayed(castle, _plan_of(schedule))
    return plan_castle(castle.rules, start=castle)


def followed(rules: Rules, plan: Plan) -> Iterator[Plan]:
    """What a plan for other rules comes to under these, with no search: at the same seconds, and in the same order."""
    with suppress(Refused):
        problem = _problem(Reach(castle := Castle(rules)))
        yield from filter(None, [_at_same_times(problem, plan)])
        schedule = exact_schedule(problem, [list(_order_of(rules, plan.actions))])
        if schedule and schedule.size() <= MAX_ACTIONS:
            yield _replayed(castle, _plan_of(schedule))


def _at_same_times(problem: Problem, plan: Plan) -> Plan | None:
    rules = problem.rules
    castle = Castle(rules)
    with suppress(Refused):
        for action in plan.actions:
            castle.advance(action.start)
            if castle.finish is None:
                job = chosen_job(castle, KINDS.index(action.kind), action.id, action.level, action.copy)
                with suppress(Refused):  # a mission may have closed, and a level may be owned from the start
                    begin(castle, job, action.units)
        actions = tuple(action_of(rules, run) for run in castle.runs)
        return Plan(rules.castle.id, replay(rules, actions).finish or 0, problem.bound, actions)
    return None


def _problem(reach: Reach) -> Problem:
    """Refuses targets that are proved impossible."""
    for chain in dead_ends(reach):
        reasons = "; ".join(blocker.detail for blocker in chain)
        raise Refused("unreachable", f"the targets cannot be met{_without_missions(reach)}: {reasons}")
    if jobs := clashing_jobs(reach):
        names = ", ".join(job.name for job in jobs)
        detail = f"no order of purchases meets the targets: in each, a range closes that one of these needs: {names}"
        raise Refused("no_plan", detail, proved=True)
    return Problem(reach, lower_bound(reach.castle, missions=bool(reach.missions)))


def _without_missions(reach: Reach) -> str:
    return " without missions" if reach.rules.missions and not reach.missions else ""


def _order_of(rules: Rules, actions: Sequence[Action]) -> Iterator[int]:
    for action in actions:
        with suppress(Refused, IndexError):
            if action.kind != "mission":
                yield rules.holdings_of(KINDS.index(action.kind), action.id)[(action.copy or 1) - 1]


def _attempt(problem: Problem, effort: int, given: Sequence[Order]) -> Plan | Refused:
    rules = problem.rules
    if schedule := best_schedule(problem, effort, given):
        if (size := schedule.size()) <= MAX_ACTIONS:
            return _plan_of(schedule)
        detail = f"the plan that was found has {size:,} actions, and the planner's limit is {MAX_ACTIONS:,}"
        return Refused("no_plan", detail, proved=False)
    if (castle := Backtrack(problem).search()) and castle.finish is not None:
        return Plan(
            rules.castle.id, castle.finish, problem.bound, tuple(action_of(rules, run) for run in castle.runs)
        )
    detail = "the search gave up before it found an order of purchases that meets the targets"
    return Refused("no_plan", detail + _without_missions(problem.reach), proved=False)


def _plan_of(schedule: Schedule) -> Plan:
    return Plan(schedule.problem.rules.castle.id, schedule.now, schedule.problem.bound, schedule.actions())


def _replayed(castle: Castle, plan: Plan) -> Plan:
    return replace(plan, finish=replay(castle.rules, plan.actions, castle).finish or 0)
