"""Figures that are legal but look like mistakes: copied rows, levels that fall, and missions that lose."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from playproof.binding.forms.numbers import decimal, percentage
from playproof.binding.forms.references import Reference
from playproof.binding.model import Unreadable
from playproof.castle.checks.blocks import inside, name_of, owner_of
from playproof.castle.checks.examples import realm, tower
from playproof.castle.lowering import for_each, hourly, seconds
from playproof.castle.models import Building, Level, Mission, Thresholds, WithLevels
from playproof.castle.wording import clock
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Related, joined
from playproof_runtime.castle.play.effects import Exact, simplest

_SECOND = "| 2     | 20 wood | 5min |"
_GOOD_TOWER = tower(_SECOND, "| 3     | 30 wood | 8min |")


@dataclass(frozen=True)
class Fall:
    """`key` is the field that falls, and `change` how, as in "47 wood, down from 198"."""

    key: str
    change: str


FallFinder = Callable[[Level, Level, Exact], Iterator[Fall]]


@dataclass(frozen=True)
class SameRows:
    """Consecutive levels that are the same in every column, and an earlier level that is too."""

    levels: Sequence[Level]
    original: Level | None


def _columns(level: Level) -> object:
    """Equal for rows that are alike. A row that is incomplete is like no other."""
    with suppress(Unreadable):
        if level.time is not None:
            requires = [(item.name, item.low, item.high) for item in level.requires]
            figures = sorted(level.cost.items()), level.time, level.rate, level.capacity, level.training
            effects = level.production, level.boost, level.scale, level.upkeep, level.supplies, level.draws
            return repr((figures, effects, requires, level.title, level.meta))
    return level


def _same_rows(building: WithLevels) -> list[SameRows]:
    """The levels of one curve are written once, so they are no copies of each other."""
    found, first_of = [], dict[object, Level]()
    # A level that could not be read ends a run.
    runs = groupby(
        enumerate(inside(building, Level)), key=lambda row: (_columns(row[1]), row[1].number - row[0])
    )
    for (columns, _), run in runs:
        levels = [level for _, level in run]
        original = first_of.setdefault(columns, levels[0])
        if any(level.span() != original.span() for level in levels):
            found.append(SameRows(levels, None if original is levels[0] else original))
    return found


def _resources(cost: Mapping[Reference, int]) -> dict[Reference, int]:
    return {name: amount for name, amount in cost.items() if amount and name.kind == "resource"}


def _price_falls(before: Level, level: Level, kept: Exact) -> Iterator[Fall]:
    with suppress(Unreadable):
        old, new = _resources(before.cost), _resources(level.cost)
        # A level that brings in a new resource may well ask for less of the others.
        if new.keys() <= old.keys() or sum(new.values()) < sum(old.values()):
            for name, amount in old.items():
                if new.get(name, 0) < amount * kept:
                    yield Fall(f"cost.{name}", f"{new.get(name, 0):,} {name}, down from {amount:,}")
    with suppress(Unreadable):
        if level.time is not None and seconds(level.time) < seconds(before.time) * kept:
            yield Fall("time", f"{clock(seconds(level.time))}, down from {clock(seconds(before.time))}")


def _output_falls(before: Level, level: Level, kept: Exact) -> Iterator[Fall]:
    owner = owner_of(level)
    with suppress(Unreadable):
        produces = owner.produces if isinstance(owner, Building) else ()
        rates = for_each(level.rate, produces)
        for name, old in for_each(before.rate, produces).items() if rates else ():
            if (new := hourly(rates.get(name, Fraction(0)))) < hourly(old) * kept:
                yield Fall(f"rate.{name}", f"{decimal(new)} {name} an hour, down from {decimal(hourly(old))}")
    with suppress(Unreadable):
        holds = owner.holds if isinstance(owner, Building) else ()
        capacities = for_each(level.capacity, holds)
        for name, room in for_each(before.capacity, holds).items() if capacities else ():
            if capacities.get(name, 0) < room * kept:
                yield Fall(
                    f"capacity.{name}", f"room for {capacities.get(name, 0):,} {name}, down from {room:,}"
                )
    with suppress(Unreadable):
        if level.supplies < before.supplies * kept:
            yield Fall("supplies", f"a supply of {level.supplies:,}, down from {before.supplies:,}")
    with suppress(Unreadable):
        boosts = _boosts(level)
        for key, (old, phrase) in _boosts(before).items():
            if (new := boosts[key][0] if key in boosts else Fraction(0)) < old * kept:
                yield Fall(key, f"{phrase.format(decimal(new * 100))}, down from {percentage(old)}")
    with suppress(Unreadable):
        for name, old in before.scale.items():
            if (new := level.scale.get(name, Fraction(1))) < old * kept:
                yield Fall(f"scale.{name}", f"a scale of {decimal(new)} for {name}, down from {decimal(old)}")


def _boosts(level: Level) -> dict[str, tuple[Fraction, str]]:
    """By key: each boost above zero, and a phrase for it."""
    boosts = {
        "training": (level.training, "training {}% faster"),
        "production": (level.production, "a boost of {}% to all production"),
        **{f"boost.{name}": (boost, f"a boost of {{}}% to {name}") for name, boost in level.boost.items()},
    }
    return {key: pair for key, pair in boosts.items() if pair[0]}


def _steps(building: WithLevels) -> dict[Level, Level]:
    """Each level that has one right below it, and that one."""
    pairs = pairwise(inside(building, Level))
    return {level: before for before, level in pairs if level.number == before.number + 1}


def _kept(context: Context) -> Exact:
    """The share of a figure that the next level must keep."""
    return simplest(1 - context.thresholds(Thresholds).level_fall)


def _how_cheaper(falls: Sequence[Fall]) -> str:
    return joined(dict.fromkeys("faster" if fall.key == "time" else "cheaper" for fall in falls))


def _fallen(
    building: WithLevels, context: Context, falls_of: FallFinder
) -> Iterator[tuple[Level, list[Fall]]]:
    """Without the falls that belong to a run of copies, and only the first of a falling curve."""
    copied = {run.levels[0] for run in context.once(_same_rows, building)}
    places, kept = set(), _kept(context)
    for level, before in _steps(building).items():
        falls = list(falls_of(before, level, kept))
        if falls and level not in copied and (place := level.span(falls[0].key)) not in places:
            places.add(place)
            yield level, falls


@check(
    "copied-level",
    "warning",
    on=WithLevels,
    bad=tower(_SECOND, "| 3     | 20 wood | 5min |"),
    good=_GOOD_TOWER,
)
def copied_level(building: WithLevels, context: Context) -> Iterator[Finding]:
    """Rows of a building's or a tech's levels are identical in every column.

    A row was probably filled down, or pasted as a placeholder, and never given its own figures.
    """
    steps = _steps(building)
    for run in context.once(_same_rows, building):
        first, last, original = run.levels[0], run.levels[-1], run.original
        if first is last:
            message = f"{name_of(first)} is identical in every column to level {original and original.id}"
        else:
            message = f"{name_of(first)} to {last.id} are identical in every column"
            message += f", and are copies of level {original.id}" if original else ""
        notes = []
        if before := steps.get(first):
            if falls := list(_price_falls(before, first, _kept(context))):
                notes.append(
                    f"level {first.id} is {_how_cheaper(falls)} than level {before.id}: {_changes(falls)}"
                )
            if falls := list(_output_falls(before, first, _kept(context))):
                notes.append(f"level {first.id} gives less than level {before.id}: {_changes(falls)}")
        related = (Related(original.span(), "the same row"),) if original else ()
        yield Finding(
            message, about=first, notes=tuple(notes), related=related, help="give each level its own figures"
        )


def _changes(falls: Sequence[Fall]) -> str:
    return "; ".join(fall.change for fall in falls)


@check(
    "cheaper-level",
    "warning",
    on=WithLevels,
    bad=tower(_SECOND, "| 3     | 3 wood  | 8min |"),
    good=_GOOD_TOWER,
)
def cheaper_level(building: WithLevels, context: Context) -> Iterator[Finding]:
    """A level is cheaper or faster than the one before.

    Prices nearly always rise, so a digit has probably been lost. The policy's `level_fall` allows for small dips.
    """
    for level, falls in _fallen(building, context, _price_falls):
        yield Finding(
            f"{name_of(level)} is {_how_cheaper(falls)} than level {level.number - 1}: {_changes(falls)}",
            level.span(falls[0].key),
            level,
            help="check the figures of both levels",
        )


@check(
    "falling-output",
    "warning",
    on=WithLevels,
    bad=realm("building mill {", "  level 2 { rate: 9/h }", "}"),
    good=realm("building mill {", "  level 2 { rate: 99/h }", "}"),
)
def falling_output(building: WithLevels, context: Context) -> Iterator[Finding]:
    """A level produces, stores, houses, supplies, boosts or scales less than the one before.

    A level's figures replace those of the level below, so the upgrade would leave a player worse off.
    """
    for level, falls in _fallen(building, context, _output_falls):
        yield Finding(
            f"{name_of(level)} gives less than level {level.number - 1}: {_changes(falls)}",
            level.span(falls[0].key),
            level,
            help="a level's figure is the whole output, not what the level adds",
        )


def _trade(reward: str) -> str:
    return realm("mission trade { time: 1h", "  cost: 20 wood", f"  reward: {reward} wood }}")


@check("losing-mission", "warning", on=Mission, bad=_trade("10..25"), good=_trade("10..50"))
def losing_mission(mission: Mission, context: Context) -> Iterator[Finding]:
    """A mission's mean rewards sum to less than its costs.

    Unless it trades a common resource for a rare one, a player who runs it is worse off. The policy's
    `mission_return` sets the least that they may sum to.
    """
    cost = sum(_resources(mission.cost).values())
    mean = Fraction(sum(reward.low + reward.high for reward in mission.reward.values()), 2)
    bar = context.thresholds(Thresholds).mission_return
    if mean < cost * bar:
        yield Finding(
            f"{mission.id} costs {cost:,} in all, and its mean rewards sum to {decimal(mean)}",
            mission.span("reward"),
            notes=() if bar == 1 else (f"the policy asks for {percentage(bar)} of the cost",),
            help="raise the reward or lower the cost; if it is a trade, write `# allow losing-mission: …` above it",
        )


CODES = (copied_level, cheaper_level, falling_output, losing_mission)
