"""Drafts orders with several strategies and improves the best, within a fixed amount of work."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from playproof_runtime.castle.solver.planner.draft import ORDERS, Draft
from playproof_runtime.castle.solver.planner.goal import Goal
from playproof_runtime.castle.solver.planner.helpers import Helpers
from playproof_runtime.castle.solver.planner.improve import FAILED, Scored, improved, pruned, score_of
from playproof_runtime.castle.solver.planner.outlook import Strategy
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule
from playproof_runtime.castle.solver.planner.survey import Survey

_EFFORT_A_PURCHASE_SQUARED = 150  # so that a short plan is soon done with
_DRAFTING_SHARE = 0.3
_MOST_DRAFTS = 40
_PATIENCE = 12  # drafts in a row that are no better
_FINALISTS = 3
_SHORT = 30  # purchases, below which buying only what is needed may well be best

# The changes that most often help come first.
_CHANGES: tuple[dict[str, Any], ...] = (
    {},
    {"caution": 0.5},
    {"tolerance": 1.5, "order": "slowest_for_its_price"},
    {"boldness": 0},
    {"impatience": 0.0},
    {"missions": 1.0},
    {"focus": 0},
    {"order": "longest_tail", "urgency": 0.5},
    {"caution": 2.0},
    {"tolerance": 0.0},
    {"focus": 2},
    {"opening": 0.3},
    {"sharpness": 2},
    {"boldness": 2},
)


def any_schedule(survey: Survey) -> Schedule | None:
    """An exact schedule that meets the targets, however slowly. None proves nothing."""
    helpers = Helpers(survey)
    order = Draft(helpers, Goal(helpers), None).order()
    return None if order is None else _exact(survey, [order])


def best_schedule(survey: Survey, effort: int, given: Iterable[Order] = ()) -> Schedule | None:
    helpers = Helpers(survey)
    goal = Goal(helpers)
    orders = [*given, []]
    found = [score_of(survey, order) for order in orders]
    found += _drafts(helpers, goal, effort, min(found))
    if min(found) is FAILED or min(found).purchases < _SHORT:
        orders += filter(None, [Draft(helpers, goal, None).order()])
        found.append(score_of(survey, orders[-1]))
    best = min(found)
    if best is not FAILED:
        found += improved(helpers, best, _allowed(effort, best))
    ranked = [each for each in sorted(found)[:_FINALISTS] if each is not FAILED]
    ranked[:1] = [pruned(survey, each, survey.spent + effort // 10) for each in ranked[:1]]
    finalists = [each.order for each in ranked]
    return _exact(survey, finalists) or _exact(survey, orders)


def _allowed(effort: int, best: Scored) -> int:
    size = max(best.purchases, 0 if best is not FAILED else 20) + 4
    return min(effort, _EFFORT_A_PURCHASE_SQUARED * size * size)


def _drafts(helpers: Helpers, goal: Goal, effort: int, given: Scored) -> Iterator[Scored]:
    """Changes the best strategy so far, first in each known way and then by chance."""
    survey, random = helpers.survey, Random(0).random
    leader, best, tried = Strategy(), FAILED, set[Strategy]()
    improved_at = 0
    for number in range(_MOST_DRAFTS):
        strategy = (
            leader._replace(**_CHANGES[number]) if number < len(_CHANGES) else _shaken(leader, survey, random)
        )
        if min(best, given).finish <= survey.bound:
            return
        if number > improved_at + _PATIENCE or (tried and survey.spent > _allowed(effort, min(best, given)) * _DRAFTING_SHARE):
            return
        if strategy in tried or (
            not survey.rosters.missions and strategy._replace(missions=leader.missions) in tried
        ):
            continue
        tried.add(strategy)
        order = Draft(helpers, goal, strategy).order(survey.spent + effort, best.finish)
        if order is not None and (found := score_of(survey, order)) is not FAILED:
            yield found
            if found < best:
                leader, best, improved_at = strategy, found, number


def _shaken(strategy: Strategy, survey: Survey, random: Any) -> Strategy:
    def shaken(value: float) -> float:
        return value * (0.5, 0.75, 1, 1, 1, 1.33, 2)[int(random() * 7)]

    loads = len(survey.rules.resources) + len(survey.rules.queues)
    return strategy._replace(
        caution=shaken(strategy.caution),
        tolerance=shaken(strategy.tolerance or 0.1),
        urgency=shaken(strategy.urgency),
        missions=shaken(strategy.missions),
        impatience=min(1.0, shaken(strategy.impatience)),
        order=list(ORDERS)[int(random() * len(ORDERS))] if random() < 0.2 else strategy.order,
        biases=tuple(map(shaken, strategy.biases or (1.0,) * loads)),
    )


def _exact(survey: Survey, orders: Iterable[Order]) -> Schedule | None:
    best = None
    for order in orders:
        for overtaking in (False, True):
            schedule = Schedule(survey, is_estimate=False, overtaking=overtaking).plan(order)
            if schedule.run(best.now - 1) if best else schedule.run():
                best = schedule
        if best and not survey.rosters.even:  # the estimate was as good as exact
            break
    return best
