"""The planner: the same legal plan for the same tables, on any machine.

`attempt` is the event loop, and the place to start reading. Each turn it asks

- `agenda` what is wanted: the `ledger` holds what is owed, `projects` what could be invested in, and `outlook`
  what that is worth;
- `steps` what can be started towards it;
- `dispatch` which missions to run, from a `roster`.

`portfolio` repeats that for several values of `strategy`. They share a `survey` (which `supplies` may extend), and
each plays on a `sketch`. `plod` and `backtrack` look for any plan at all, however slow.
"""

from __future__ import annotations

from playproof_runtime.castle.classic.bound import lower_bound
from playproof_runtime.castle.classic.dead_ends import dead_ends
from playproof_runtime.castle.classic.planner.attempt import MAX_ACTIONS
from playproof_runtime.castle.classic.planner.backtrack import Backtrack
from playproof_runtime.castle.classic.planner.one_at_a_time import plod
from playproof_runtime.castle.classic.planner.portfolio import best_attempt
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.supplies import with_supplies
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.reach import Reach
from playproof_runtime.castle.classic.rules import Rules
from playproof_runtime.castle.classic.state import finish_of
from playproof_runtime.castle.play.plan import Plan
from playproof_runtime.errors import Refused

__all__ = ["NO_PLAN_REASONS", "has_plan", "plan_castle"]

NO_PLAN_REASONS = (
    "in each order tried, housing or a resource runs out, a building outgrows a range that is still needed, "
    f"or the plan passes {MAX_ACTIONS:,} actions"
)

_DECISIONS_WITH_MISSIONS = 2000
_DECISIONS_WITHOUT_MISSIONS = 900


def plan_castle(rules: Rules, *, missions: bool = True) -> Plan:
    """A fast plan, already replayed. Refuses with `unreachable` and a proof, or with `no_plan`.

    The plan without missions is always a candidate, so allowing missions never makes the finish later.
    """
    reach = Reach(rules, missions=missions)
    for chain in dead_ends(reach):
        reasons = "; ".join(blocker.detail for blocker in chain)
        raise Refused("unreachable", f"the targets cannot be met{_without(missions)}: {reasons}")
    survey, bound = Survey(reach), lower_bound(rules, missions=missions)
    best = _best_sketch(survey, bound)
    if best is None:
        failure = f"no order of purchases was found that meets the targets{_without(missions)}"
        raise Refused("no_plan", f"{failure}: {NO_PLAN_REASONS}")
    actions = best.actions()
    finish = finish_of(rules, actions)
    return Plan(rules.castle.id, finish, bound, actions)


def has_plan(reach: Reach) -> bool:
    """Whether `plan_castle` succeeds for targets without dead ends, with no work spent on a fast finish."""
    survey = Survey(reach)
    return bool(plod(survey) or best_attempt(survey, 0, 0) or _best_sketch(survey, 0))


def _without(missions: bool) -> str:
    return "" if missions else " without missions"


def _best_sketch(survey: Survey, bound: int) -> Sketch | None:
    if not survey.missions:
        return _best_attempt(survey, _DECISIONS_WITHOUT_MISSIONS, bound) or _any_sketch(survey)
    best = _best_attempt(survey, _DECISIONS_WITH_MISSIONS, bound)
    if best and best.finish == bound:
        return best
    reach = Reach(survey.rules, missions=False)
    plain = None if dead_ends(reach) else _best_sketch(Survey(reach), bound)
    if plain and (best is None or _finish(plain) < _finish(best)):
        busy = _with_free_missions(survey, plain)
        return busy if busy.size() <= MAX_ACTIONS else plain
    return best or _any_sketch(survey)


def _any_sketch(survey: Survey) -> Sketch | None:
    return plod(survey) or Backtrack(survey).search()


def _best_attempt(survey: Survey, decisions: int, bound: int) -> Sketch | None:
    """Where a resource has no source yet, both with one chosen ahead and with sources opened on demand."""
    surveys = [survey, *filter(None, [with_supplies(survey)])]
    return min(
        filter(None, (best_attempt(each, decisions, bound) for each in surveys)), key=_finish, default=None
    )


def _finish(sketch: Sketch) -> int:
    return sketch.finish or 0


def _with_free_missions(survey: Survey, plain: Sketch) -> Sketch:
    """The same purchases at the same seconds, with no unit idle that could be earning."""
    castle = Sketch(survey.rules)
    free = [job for job in survey.missions if job.is_free and not job.cooldown]
    for until, purchase in [*((run.start, run.job) for run in plain.runs), (_finish(plain), None)]:
        while castle.now < until:
            for job in free:
                if castle.obstacle(job) is None:
                    castle.start(job, castle.crew_for(job) or ())
            castle.standing = [job for job in free if castle.unlocked(job)]
            castle.skip_to(min(until, castle.next_event() or until))
        if purchase:
            castle.start(purchase)
    return castle
