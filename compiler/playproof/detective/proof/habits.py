"""Orders in which to try deeds. A habit decides how soon a losing line is found, never whether."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from playproof.detective.proof.ceiling import Stranding
from playproof.detective.proof.sensible import Deed, SensiblePlay, Standing
from playproof.detective.proof.wording import Exchange
from playproof_runtime.detective.play.gates import each, holds


class Option(NamedTuple):
    """`helps` counts the facts gained that bring the proof nearer."""

    play: SensiblePlay
    before: Standing
    deed: Deed
    after: Standing
    helps: int
    opens_income: bool

    @property
    def is_odd(self) -> bool:
        """A message aimed at a bonus, or a search made only to be refused. Both distract from the lesson."""
        rules, gained = self.play.rules, self.after.position.facts & ~self.before.position.facts
        return bool(gained & (rules.all_bonuses | rules.emergency))


# The option of least rank is tried first.
Habit = Callable[[Option], tuple[int, ...]]


def _careless(talks_first: bool, avoids_odd: bool) -> Habit:
    """Makes short lines: the best paid questions and the most expensive searches."""

    def rank(option: Option) -> tuple[int, ...]:
        deed, odd = option.deed, option.is_odd
        if isinstance(deed, Exchange):
            return (
                odd and avoids_odd,
                0,
                2 if odd else not talks_first,
                -option.play.rules.reward(deed.topics),
            )
        return (odd and avoids_odd, option.helps, talks_first, -deed.depth)

    return rank


def _spendthrift(fears_help: bool) -> Habit:
    """Wastes the most: every depth in turn, and gates opened only when a repeat must follow."""

    def rank(option: Option) -> tuple[int, ...]:
        deed, spoiled = option.deed, _repeats_spoiled(option)
        harm = (option.helps, spoiled) if fears_help else (spoiled, option.helps)
        if isinstance(deed, Exchange) or option.is_odd:
            return (0, *harm, 1)
        skipped = deed.depth - option.before.deepest[option.play.openable[deed.location]] - 1
        return (0, *harm, 0, -deed.depth) if skipped < 0 else (skipped, *harm, 2)

    return rank


def _squanderer(option: Option) -> tuple[int, ...]:
    """Forfeits the most: opens every topic as cheaply as it can, and only then starts to waste."""
    deed = option.deed
    if isinstance(deed, Exchange) or option.is_odd:
        return (0,)
    if option.opens_income:
        return (1, option.helps, deed.depth)
    return (2, *_spendthrift(False)(option))


def toward(stranding: Stranding, saves_repeats: bool) -> Habit:
    """Fetches the early items as cheaply as it can, then wastes all it can without finding a lacked one."""
    wasteful = _spendthrift(False)

    def rank(option: Option) -> tuple[int, ...]:
        before, deed = option.before.position.facts, option.deed
        gained = option.after.position.facts & ~before
        if gained & stranding.lacked:
            return (3,)
        if not stranding.early & ~before:
            return (0, *wasteful(option._replace(helps=0)))
        is_wanted = gained & option.play.puzzle.wanted(stranding.early & ~before, before)
        if isinstance(deed, Exchange) or option.is_odd:
            return (2,) if saves_repeats and not is_wanted and _repeats_spoiled(option) else (0,)
        return (1 if is_wanted else 2, deed.depth)

    return rank


def _repeats_spoiled(option: Option) -> int:
    """The items that this unlocks in a location that is still to be searched in depth anyway."""
    play, before, (after, _) = option.play, option.before.position.facts, option.after.position
    rules, last = play.rules, len(play.rules.costs) - 1
    unfinished = 0
    for location, place in play.openable.items():
        unfinished |= rules.stock[location] if option.after.deepest[place] < last else 0
    locked = each(unfinished & rules.gated_items & play.deal[-1] & ~after)
    return sum(
        holds(rules.item_gates[item], after) and not holds(rules.item_gates[item], before) for item in locked
    )


CARELESS = tuple(_careless(talks, avoids_odd) for avoids_odd in (True, False) for talks in (False, True))
SPENDTHRIFT = (_spendthrift(False), _spendthrift(True), _squanderer)


def in_order(play: SensiblePlay, standing: Standing, deeds: list[Deed], habit: Habit) -> list[Option]:
    """One option for each standing that can follow."""
    facts = standing.position.facts
    for_proof, for_income = play.puzzle.for_proof(facts), play.puzzle.for_income(facts)
    options: dict[Standing, Option] = {}
    for deed in deeds:
        if (following := play.after(standing, deed)) is not None and following not in options:
            held = following.position.facts
            helps, opens_income = (held & for_proof).bit_count(), bool(held & for_income)
            options[following] = Option(play, standing, deed, following, helps, opens_income)
    return sorted(options.values(), key=habit)
