"""A castle's rows under the names, and with the units, that a designer writes. `diff` shows edits so."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from playproof.binding.forms.numbers import decimal
from playproof.binding.values import duration
from playproof.contract.figures import Spelt, fields_of
from playproof_runtime.castle.play.tables import Crew, LevelRange, PlannerSettings, Price, Ratio

_KEYS = {
    "hourly_rates": "rate",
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
    return spelt | (_price(spelt.pop("price")) if "price" in spelt else {})


def _spelt(name: str, value: Any) -> Any:
    match name:
        case "hourly_rates":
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
        case "planner":
            return _planner(value)
    return value


def _price(price: Price) -> dict[str, Any]:
    return {
        "cost": price.cost,
        "population": price.population,
        "time": Spelt(duration(price.seconds)),
        "requires": (*map(_levels, price.levels), *price.techs),
    }


def _planner(settings: PlannerSettings) -> dict[str, Any]:
    weights = {name: _number(ratio) for name, ratio in fields_of(settings).items() if name != "horizon"}
    return {**weights, "horizon": None if settings.horizon is None else Spelt(duration(settings.horizon))}


def _levels(needed: LevelRange) -> Spelt:
    return Spelt(f"{needed.building} {needed.low}" + ("" if needed.high is None else f"..{needed.high}"))


def _crew(crew: Crew) -> Spelt:
    return Spelt(f"{crew.count} {' or '.join(crew.units)}")


def _range(low: int, high: int) -> Spelt:
    return Spelt(low if low == high else f"{low}..{high}")


def _number(ratio: Ratio, unit: str = "") -> Spelt:
    return Spelt(decimal(Fraction(*ratio)).replace(",", "") + unit)
