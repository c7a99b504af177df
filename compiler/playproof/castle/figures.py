"""What `diff` says of a castle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from playproof.castle.spelling import spelling as spelling
from playproof.castle.wording import DAY, roughly
from playproof.contract.figures import Effort, Figure, Impact, Value, Version, exact, impact_on
from playproof_runtime.castle import Plan, Rules, plan_castle
from playproof_runtime.castle.play.plan import steps
from playproof_runtime.castle.play.saves import rules_hash, save_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.planner import followed
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

_SAMPLES = 10
_MOST_EXCHANGES = 10


def _rules(version: Version) -> Rules:
    return Rules.of(version.tables, version.table.id)


def _plan(version: Version) -> Plan:
    return plan_castle(_rules(version))


def figures(old: Version | None, new: Version, effort: Effort) -> Iterator[Figure]:
    versions = [version for version in (old, new) if version]
    *earlier, after = map(
        _values, compared([_found(version) for version in versions], list(map(_rules, versions)))
    )
    before = earlier[0] if earlier else {}
    yield exact("days", "Days to finish", before.get("days"), after.get("days"), _days)
    finish, bound = (
        exact(name, label, before.get(name), after.get(name), roughly)
        for name, label in (("finish", "The planner's time"), ("lower_bound", "No plan beats"))
    )
    # An edit that helps in one way and harms in another may need an order that neither side found.
    is_doubtful = {finish.change[:1], bound.change[:1]} == {"+", "-"}
    yield replace(finish, change=f"{finish.change}: may be the planner's luck") if is_doubtful else finish
    yield bound


def _found(version: Version) -> Plan | Refused:
    try:
        return version.once(_plan)
    except Refused as refusal:
        return refusal


def compared(found: list[Plan | Refused], rules: list[Rules]) -> list[Plan | Refused]:
    """Each side takes the other's plan if that is faster under its own rules, until neither gains.

    So an edit that only helps never reads as slower, and one that only harms never as faster.
    """
    for _ in range(_MOST_EXCHANGES if len(found) == 2 else 0):
        better = [_best_of(found[side], found[1 - side], rules[side]) for side in (0, 1)]
        if better == found:
            break
        found = better
    return found


def _best_of(own: Plan | Refused, other: Plan | Refused, rules: Rules) -> Plan | Refused:
    if isinstance(other, Refused):
        return own
    plans = [own, *followed(rules, other)]
    return min(plans, key=lambda plan: plan.finish if isinstance(plan, Plan) else inf)


def _values(plan: Plan | Refused) -> dict[str, Value]:
    if isinstance(plan, Refused):
        text = "no plan found" if plan.facts.get("proved") is False else "unreachable"
        return dict.fromkeys(("days", "finish", "lower_bound"), Value(None, text))
    return {
        "days": Value(plan.finish / DAY, _days(plan.finish / DAY)),
        "finish": Value(plan.finish, roughly(plan.finish)),
        "lower_bound": Value(plan.lower_bound, roughly(plan.lower_bound)),
    }


def _days(days: float) -> str:
    return f"{days:,.2f}" if days >= 0.1 or not days else f"{days:.2g}"


def impacts(old: Version, new: Version, effort: Effort) -> Iterator[Impact]:
    rules = _rules(old)
    is_same = rules_hash(rules) == rules_hash(_rules(new))
    yield impact_on("saves", is_same, lambda: _saves_along(old.once(_plan), rules), new)
    yield impact_on("plans", is_same, lambda: [old.once(_plan).to_json()], new)


def _saves_along(plan: Plan, rules: Rules) -> Iterator[JsonObject]:
    actions, castle = plan.actions, Castle(rules)
    yield save_of(castle)
    stride = max(1, len(actions) // _SAMPLES)
    for _ in islice(steps(castle, actions), (len(actions) - 1) % stride, None, stride):
        yield save_of(castle)
