"""Orders in which to try actions. An order decides how soon a losing line is found, never whether."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from playproof.detective.proof.exchanges import Exchange
from playproof.detective.proof.soft_lock.sensible import Action, SensiblePlay, Situation
from playproof.detective.proof.soft_lock.spending_limit import Risk
from playproof_runtime.detective.play.gates import each, holds


class Option(NamedTuple):
    """`helps` counts the facts gained that bring the proof nearer."""

    play: SensiblePlay
    before: Situation
    action: Action
    after: Situation
    helps: int
    opens_income: bool

    @property
    def is_unusual(self) -> bool:
        """A message aimed at a bonus, or a search made only to be refused. Both make a line harder to read."""
        rules, gained = self.play.rules, self.after.position.facts & ~self.before.position.facts
        return bool(gained & (rules.all_bonuses | rules.emergency))


# The option of least rank is tried first.
Order = Callable[[Option], tuple[int, ...]]


def _careless(talks_first: bool, avoids_unusual: bool) -> Order:
    """Makes short lines: the best paid questions and the most expensive searches."""

    def rank(option: Option) -> tuple[int, ...]:
        action, unusual = option.action, option.is_unusual
        if isinstance(action, Exchange):
            return (
                unusual and avoids_unusual,
                0,
                2 if unusual else not talks_first,
                -option.play.rules.reward(action.topics),
            )
        return (unusual and avoids_unusual, option.helps, talks_first, -action.depth)

    return rank


def _wasteful(avoids_progress: bool) -> Order:
    """Wastes the most: every depth in turn, and gates opened only when a repeat must follow."""

    def rank(option: Option) -> tuple[int, ...]:
        action, saved = option.action, _repeats_saved(option)
        harm = (option.helps, saved) if avoids_progress else (saved, option.helps)
        if isinstance(action, Exchange) or option.is_unusual:
            return (0, *harm, 1)
        skipped = action.depth - option.before.deepest[option.play.openable[action.location]] - 1
        return (0, *harm, 0, -action.depth) if skipped < 0 else (skipped, *harm, 2)

    return rank


def _forfeiting_most(option: Option) -> tuple[int, ...]:
    """Forfeits the most: opens every topic as cheaply as it can, and only then starts to waste."""
    action = option.action
    if isinstance(action, Exchange) or option.is_unusual:
        return (0,)
    if option.opens_income:
        return (1, option.helps, action.depth)
    return (2, *_wasteful(False)(option))


def toward(risk: Risk, keeps_repeats: bool) -> Order:
    """Gets the early items as cheaply as it can, then wastes all it can without finding a missing one."""
    wasteful = _wasteful(False)

    def rank(option: Option) -> tuple[int, ...]:
        before, action = option.before.position.facts, option.action
        gained = option.after.position.facts & ~before
        if gained & risk.lacked:
            return (3,)
        if not risk.early & ~before:
            return (0, *wasteful(option._replace(helps=0)))
        is_wanted = gained & option.play.puzzle.wanted(risk.early & ~before, before)
        if isinstance(action, Exchange) or option.is_unusual:
            return (2,) if keeps_repeats and not is_wanted and _repeats_saved(option) else (0,)
        return (1 if is_wanted else 2, action.depth)

    return rank


def _repeats_saved(option: Option) -> int:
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


CARELESS = tuple(
    _careless(talks, avoids_unusual) for avoids_unusual in (True, False) for talks in (False, True)
)
WASTEFUL = (_wasteful(False), _wasteful(True), _forfeiting_most)


def in_order(play: SensiblePlay, situation: Situation, actions: list[Action], order: Order) -> list[Option]:
    """One option for each situation that can follow."""
    facts = situation.position.facts
    for_proof, for_income = play.puzzle.for_proof(facts), play.puzzle.for_income(facts)
    options: dict[Situation, Option] = {}
    for action in actions:
        if (following := play.after(situation, action)) is not None and following not in options:
            held = following.position.facts
            helps, opens_income = (held & for_proof).bit_count(), bool(held & for_income)
            options[following] = Option(play, situation, action, following, helps, opens_income)
    return sorted(options.values(), key=order)
