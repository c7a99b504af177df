"""What `diff` says of a castle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import inf
from typing import Any

from playproof.binding.spelling import digits, duration
from playproof.castle.wording import DAY, roughly
from playproof.contract.figures import (
    Effort,
    Figure,
    Impact,
    Spelt,
    Value,
    Version,
    exact,
    fields_of,
    impact_on,
)
from playproof_runtime.castle import Plan, Rules, plan_castle
from playproof_runtime.castle.play.plan import steps
from playproof_runtime.castle.play.saves import rules_hash, save_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.tables import Copy, Crew, LevelRange, PlannerSettings, Price, Ratio, Tech
from playproof_runtime.castle.solver.planner import followed
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

_SAMPLES = 10
_MOST_EXCHANGES = 10
_KEYS = {
    "hourly_rates": "rate",
    "hourly_upkeep": "upkeep",
    "unbuilt": "level 0",
    "copy_requirements": "copy",
    "target_copies": "targets.copies",
    "target_stock": "targets.stock",
    "visits": "online",
    "running": "start.running",
    "capacities": "capacity",
    "training_bonus": "training",
    "production_bonus": "production",
    "unit_class": "class",
    "crews": "units",
    "stock": "start.stock",
    "population_used": "start.population",
}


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


def spelling(row: Any) -> dict[str, Any]:
    """A row under the names, and with the units, that a designer writes."""
    spelt = {_KEYS.get(name, name): _spelt(name, value) for name, value in fields_of(row).items()}
    if isinstance(row, Tech) and row.levels:
        del spelt["price"]  # the first level shows it
    for factor in spelt.pop("factors", ()):
        if factor.boost[0]:
            spelt[f"boost.{factor.id}"] = _number((100 * factor.boost[0], factor.boost[1]), "%")
        if factor.scale != (1, 1):
            spelt[f"scale.{factor.id}"] = _number(factor.scale)
    return spelt | (_price(spelt.pop("price")) if "price" in spelt else {})


def _spelt(name: str, value: Any) -> Any:
    match name:
        case "hourly_rates" | "hourly_upkeep":
            return {resource: _number(rate, "/h") for resource, rate in value.items()}
        case "training_bonus" | "production_bonus":
            return _number((100 * value[0], value[1]), "%")
        case "reward":
            return {resource: _range(*ends) for resource, ends in value.items()}
        case "crews":
            return {crew.name: _crew(crew) for crew in value}
        case "cooldown":
            return Spelt(duration(value))
        case "start" | "targets":
            return fields_of(value)
        case "copy_requirements":
            return {str(copy.number): {"requires": _requirements(copy), "meta": copy.meta} for copy in value}
        case "target_copies":
            return tuple(map(_levels, value))
        case "visits":
            return tuple(
                Spelt("..".join(f"{end // 3600:02}:{end // 60 % 60:02}" for end in visit)) for visit in value
            )
        case "running":
            return tuple(Spelt(f"{job.id} {duration(job.seconds_left)}") for job in value)
        case "pace":
            return value and Spelt("..".join(map(duration, value)))
        case "planner":
            return _planner(value)
    return value


def _price(price: Price) -> dict[str, Any]:
    return {
        "cost": price.cost,
        "population": price.population,
        "time": Spelt(duration(price.seconds)),
        "requires": _requirements(price),
    }


def _planner(settings: PlannerSettings) -> dict[str, Any]:
    weights = {name: _number(ratio) for name, ratio in fields_of(settings).items() if name != "horizon"}
    return {**weights, "horizon": None if settings.horizon is None else Spelt(duration(settings.horizon))}


def _levels(needed: LevelRange) -> Spelt:
    copies = f"{needed.copies} " if needed.copies > 1 else ""
    return Spelt(
        f"{copies}{needed.building} {needed.low}" + ("" if needed.high is None else f"..{needed.high}")
    )


def _requirements(gate: Price | Copy) -> tuple[str, ...]:
    techs = (LevelRange(each.tech, each.low, each.high) for each in gate.tech_levels)
    return (*map(_levels, (*gate.levels, *techs)), *gate.techs)


def _crew(crew: Crew) -> Spelt:
    return Spelt(f"{crew.count} {' or '.join(crew.units)}")


def _range(low: int, high: int) -> Spelt:
    return Spelt(low if low == high else f"{low}..{high}")


def _number(ratio: Ratio, unit: str = "") -> Spelt:
    return Spelt(digits(Fraction(*ratio)) + unit)
