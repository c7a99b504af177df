"""Requirements, targets and starts must name things that exist, in a way that has one meaning."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from playproof.binding.forms.references import Requirement
from playproof.binding.model import Block, Model, Unreadable
from playproof.castle.checks.common import goal, inside, name_of, realm
from playproof.castle.models import Building, Castle, Economy, Start, Unit, meaning
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Fix, Related, quoted


def _lists(model: Model) -> Iterator[tuple[str, tuple[Requirement, ...]]]:
    keys = ("levels", "units") if isinstance(model, Start) else ("requires", "targets")
    return ((key, vars(model)[key]) for key in keys if model.is_readable(key))


def flaw(item: Requirement, key: str) -> Finding | None:
    """What is wrong with the way in which an item of the list `key` is written."""
    kind, name = meaning(item), quoted(item.name)
    if kind == "tech" and (item.low not in (None, 1) or item.high is not None):
        message = f"{name} is a tech, which is researched once and has no levels"
        return Finding(message, item.span, fix=Fix(item.span, item.name.span.text))
    if kind == "building" and item.counted:
        message = f"{name} is a building, so its level comes after it"
        top = "" if item.high is None else f"..{item.high}"
        return Finding(message, item.span, fix=Fix(item.span, f"{item.name.span.text} {item.low}{top}"))
    if key != "requires" and item.high is not None:
        return Finding(f"`{key}` takes one number for {name}, not a range", item.span, help="keep one end")
    if key != "requires" and kind == "building" and item.low is None:
        return Finding(f"{name} needs a level here", item.span, help=f"write `{item.name.span.text} 2`, say")
    return None


@check(
    "bad-requirement",
    "error",
    on=Model,
    integrity=True,
    bad=realm() + goal("targets: mill"),
    good=realm() + goal("targets: mill 2"),
)
def bad_requirement(model: Model, context: Context) -> Iterator[Finding]:
    """A requirement, a target or a start is not written in a way that suits what it names.

    A building takes a level (`library 4`), a unit a count (`20 archer`), and a tech neither. Only a
    requirement can be a range of levels.
    """
    for key, items in _lists(model):
        first: dict[tuple[str, str], Requirement] = {}
        for item in items:
            earlier = first.setdefault((meaning(item), item.name), item)
            if found := flaw(item, key):
                yield found
            elif earlier is not item and key != "requires":
                related = (Related(earlier.span, "first named here"),)
                message = f"`{key}` names {quoted(item.name)} twice"
                yield Finding(message, item.span, related=related, help="keep one of the two")


def building_named(item: Requirement) -> Building | None:
    if meaning(item) != "building":
        return None
    building: Building = item.name.target  # a building is always the first kind that a name may be
    return building


def is_above_top(item: Requirement) -> bool:
    building = building_named(item)
    return building is not None and (item.low or 0) > building.top


@check(
    "no-such-level",
    "error",
    on=Model,
    integrity=True,
    bad=realm() + goal("targets: mill 20"),
    good=realm() + goal("targets: mill 2"),
)
def no_such_level(model: Model, context: Context) -> Iterator[Finding]:
    """A target, a start or a requirement names a level above a building's top level.

    No castle can ever have it.
    """
    for key, items in _lists(model):
        for item in items:
            with suppress(Unreadable):
                if (building := building_named(item)) and is_above_top(item) and not flaw(item, key):
                    yield _above_top(model, key, item, building)


def _above_top(model: Model, key: str, item: Requirement, building: Building) -> Finding:
    wanted = f"{building.id} {item.low}"
    owner = model.enclosing(Block)
    verb = {"requires": "requires", "targets": "has the target", "levels": "starts with"}[key]
    subject = f"castle {quoted(owner.id)}" if isinstance(owner, Castle) else name_of(owner)
    top = building.levels[-1] if building.levels else building
    return Finding(
        f"there is no {wanted}: its top level is {building.top}",
        item.span,
        notes=(f"{subject} {verb} {wanted}",),
        related=(Related(top.span(), f"the levels of {building.id} end here"),),
        help=f"ask for {building.id} {building.top} at most, or add levels",
    )


@check(
    "name-clash",
    "error",
    on=Economy,
    integrity=True,
    bad=realm("unit scout { class: scout }"),
    good=realm("unit scout { class: cavalry }"),
)
def name_clash(economy: Economy, context: Context) -> Iterator[Finding]:
    """The population has the name of a resource, or a class that of a unit.

    A cost or a mission's crew that uses the name could mean either.
    """
    units = inside(economy, Unit)
    ids = {unit.id for unit in units}
    for unit in units:
        if (name := vars(unit).get("unit_class")) in ids:
            ids.remove(name)
            message = f"{quoted(name)} is both a class and a unit"
            yield Finding(message, name.span, about=unit, help="rename one of the two")
    if economy.population and economy.population in economy.resources:
        yield Finding(
            f"{quoted(economy.population)} is both a resource and the population",
            economy.population.span,
            help="take it out of `resources`: population is a capacity, not a stock",
        )


CODES = (bad_requirement, no_such_level, name_clash)
