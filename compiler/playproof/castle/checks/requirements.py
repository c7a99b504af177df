"""Requirements, targets and starts must name things that exist, in a way that has one meaning."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from playproof.binding.model import Block, Model, Unreadable
from playproof.castle.checks.blocks import inside, name_of
from playproof.castle.checks.examples import goal, realm
from playproof.castle.forms import Wanted
from playproof.castle.lowering import lowest
from playproof.castle.models import Building, Castle, Economy, Start, Tech, Unit, meaning
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Fix, Related, quoted


def _lists(model: Model) -> Iterator[tuple[str, tuple[Wanted, ...]]]:
    keys = ("levels", "techs", "units") if isinstance(model, Start) else ("requires", "targets")
    return ((key, vars(model)[key]) for key in keys if model.is_readable(key))


def with_levels(item: Wanted) -> Building | Tech | None:
    """The building, or the tech, that an item names."""
    kind, named = meaning(item), item.name.target
    if kind == "tech" and not isinstance(named, Tech):  # a building has the same id
        return next(tech for tech in inside(named.enclosing(Economy), Tech) if tech.id == item.name)
    return named if kind in ("building", "tech") else None


def flaw(item: Wanted, key: str) -> Finding | None:
    """What is wrong with the way in which an item of the list `key` is written."""
    kind, name, named = meaning(item), quoted(item.name), with_levels(item)
    written = item.name.span.text
    is_once = isinstance(named, Tech) and vars(named).get("levels") == ()
    if is_once and (item.low not in (None, 1) or item.high is not None):
        message = f"{name} is a tech, which is researched once and has no levels"
        return Finding(message, item.span, fix=Fix(item.span, written))
    copies = vars(named).get("copies", item.copies or 1) if isinstance(named, Building) else 1
    if named and item.counted and copies > 1:
        return Finding(
            f"{name} needs a level here", item.span, help=f"write it like `{item.low} {written} 1`"
        )
    if named and item.counted and not is_once:
        message = f"{name} is a {kind}, so its level comes after it"
        top = "" if item.high is None else f"..{item.high}"
        return Finding(message, item.span, fix=Fix(item.span, f"{written} {item.low}{top}"))
    if item.copies and (kind != "building" or key not in ("requires", "targets")):
        reason = "a start sets all copies alike" if kind == "building" else f"a {kind} has no copies"
        return Finding(f"{name} takes one number here: {reason}", item.span, help="remove one of the two")
    if item.copies and item.copies > copies:
        message = (
            f"{name} has {'one copy' if copies == 1 else f'{copies} copies'}, and this asks for {item.copies}"
        )
        return Finding(message, item.span, help="ask for fewer, or raise its `copies`")
    if key != "requires" and item.high is not None:
        return Finding(f"`{key}` takes one number for {name}, not a range", item.span, help="keep one end")
    if key != "requires" and kind == "building" and item.low is None:
        return Finding(f"{name} needs a level here", item.span, help=f"write it like `{written} 2`")
    if kind == "resource" and item.low is None:
        return Finding(f"{name} needs an amount here", item.span, help=f"write it like `100 {written}`")
    return None


def _may_repeat(item: Wanted, earlier: Wanted, key: str) -> bool:
    """The first release let a start name a tech twice, which has one meaning if the levels agree."""
    return key == "requires" or (key == "techs" and lowest(item) == lowest(earlier))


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

    A building takes a level (`library 4`) and perhaps a number of copies (`6 farm 4`), a unit or a resource a count
    (`20 archer`), and a tech a level if it has levels. Only a requirement can be a range of levels.
    """
    first: dict[tuple[str, str, int], Wanted] = {}
    for key, items in _lists(model):
        for item in items:
            earlier = first.setdefault((meaning(item), item.name, item.copies or 1), item)
            if found := flaw(item, key):
                yield found
            elif earlier is not item and not _may_repeat(item, earlier, key):
                related = (Related(earlier.span, "first named here"),)
                message = f"`{key if earlier in items else 'start'}` names {quoted(item.name)} twice"
                yield Finding(message, item.span, related=related, help="keep one of the two")


def is_above_top(item: Wanted) -> bool:
    named = with_levels(item)
    return named is not None and (item.low or 0) > named.top


@check(
    "no-such-level",
    "error",
    on=Model,
    integrity=True,
    bad=realm() + goal("targets: mill 20"),
    good=realm() + goal("targets: mill 2"),
)
def no_such_level(model: Model, context: Context) -> Iterator[Finding]:
    """A target, a start or a requirement names a level above the top level of a building or a tech.

    No castle can ever have it.
    """
    for key, items in _lists(model):
        for item in items:
            with suppress(Unreadable):
                if (building := with_levels(item)) and is_above_top(item) and not flaw(item, key):
                    yield _above_top(model, key, item, building)


def _above_top(model: Model, key: str, item: Wanted, building: Building | Tech) -> Finding:
    wanted = f"{building.id} {item.low}"
    owner = model.enclosing(Block)
    verb = {"requires": "requires", "targets": "has the target"}.get(key, "starts with")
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
