"""A castle's rows under the names, and with the units, that a designer writes. `diff` shows edits so."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from playproof.binding.forms.numbers import decimal
from playproof.binding.spelling import duration
from playproof.contract.figures import Spelt, fields_of
from playproof_runtime.castle.play.tables import Copy, Crew, LevelRange, PlannerSettings, Price, Ratio, Tech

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


def spelling(row: Any) -> dict[str, Any]:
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
    return Spelt(decimal(Fraction(*ratio)).replace(",", "") + unit)
