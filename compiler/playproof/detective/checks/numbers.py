"""Checks on AP, costs, chances and bonuses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from playproof.binding.forms.numbers import percentage
from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.models import (
    WEIGHTS,
    Ap,
    Bonus,
    Case,
    Chance,
    Chances,
    Evidence,
    Thresholds,
)
from playproof.detective.proof.satisfiable import can_hold, for_suspect
from playproof_runtime.detective.play.tables import DEPTHS


def uses_ap(case: Case) -> bool:
    """Whether it sets AP or has a topic to earn them with, and has something to spend them on."""
    is_mentioned = case.is_set("ap") or any(suspect.topics for suspect in case.suspects)
    has_places = not case.is_readable("locations") or bool(case.locations)
    return is_mentioned and has_places and any(case.ap.cost.values())


def _falls(values: Mapping[str, Fraction | int]) -> list[tuple[str, str]]:
    """Pairs of depths where the deeper has the lower value, neighbours first."""
    pairs = sorted(combinations(range(len(DEPTHS)), 2), key=lambda pair: pair[1] - pair[0])
    return [(DEPTHS[low], DEPTHS[high]) for low, high in pairs if values[DEPTHS[low]] > values[DEPTHS[high]]]


@check(
    "initial-over-maximum",
    "error",
    on=Ap,
    integrity=True,
    bad=variant("ap.initial: 15"),
    good=variant("ap.initial: 15", "ap.maximum: 15"),
)
def initial_over_maximum(ap: Ap, context: Context) -> Iterator[Finding]:
    """The player starts with more AP than the cap allows.

    The balance may never be above the cap, and that holds from the first moment.
    """
    if ap.initial > ap.maximum:
        yield Finding(
            f"the initial {ap.initial} AP are over the maximum of {ap.maximum}",
            at=ap.span("initial" if ap.is_set("initial") else "maximum"),
            help="lower `initial`, or raise `maximum`",
        )


@check(
    "falling-cost",
    "error",
    on=Ap,
    integrity=True,
    bad=variant("ap.cost: 2 quick, 1 thorough, 3 exhaustive"),
    good=variant("ap.cost: 1 quick, 1 thorough, 3 exhaustive"),
)
def falling_cost(ap: Ap, context: Context) -> Iterator[Finding]:
    """A deeper search costs less than a shallower one.

    A deeper search finds all that a shallower one does, so nobody would choose the shallower.
    """
    for shallow, deep in _falls(ap.cost)[:1]:
        yield Finding(
            f"the cost falls with depth: {ap.cost[shallow]} AP {shallow}, but {ap.cost[deep]} AP {deep}",
            at=ap.span(f"cost.{deep if ap.is_set(f'cost.{deep}') else shallow}"),
            help="make each depth cost at least as much as the one before",
        )


@check(
    "search-over-cap",
    "error",
    on=Ap,
    bad=variant("ap.maximum: 4", "ap.cost: 1 quick, 2 thorough, 5 exhaustive"),
    good=variant("ap.maximum: 5", "ap.cost: 1 quick, 2 thorough, 5 exhaustive"),
)
def search_over_cap(ap: Ap, context: Context) -> Iterator[Finding]:
    """A search costs more AP than a player can ever hold.

    It would be offered, and always refused.
    """
    for depth in [depth for depth in DEPTHS if ap.cost[depth] > ap.maximum][:1]:
        yield Finding(
            f"searching at the depth `{depth}` costs {ap.cost[depth]} AP, but the cap is {ap.maximum}",
            at=ap.span(f"cost.{depth}" if ap.is_set("cost") else "maximum"),
            help="lower the cost, or raise `maximum`",
        )


def _falling(values: Chance, shallow: str, deep: str) -> str:
    return f"falls with depth: {percentage(values[shallow])} {shallow}, but {percentage(values[deep])} {deep}"


@check(
    "falling-chance",
    "error",
    on=Case,
    integrity=True,
    bad=variant("evidence mud { chance: 90% quick, 60% thorough, 100% exhaustive }"),
    good=variant("evidence mud { chance: 60% quick, 90% thorough, 100% exhaustive }"),
)
def falling_chance(case: Case, context: Context) -> Iterator[Finding]:
    """A deeper search is less likely to find an item than a shallower one.

    Each item has one roll, so that a deeper search finds everything that a shallower one would.
    """
    advice = "make each chance at least as high as the one before"
    for importance in filter(case.chances.is_readable, WEIGHTS):
        usual = getattr(case.chances, importance)
        for shallow, deep in _falls(usual)[:1]:
            message = f"the chance for {importance} items {_falling(usual, shallow, deep)}"
            yield Finding(message, at=case.chances.span(f"{importance}.{deep}"), help=advice)
    for item in (item for item in _with_known_chances(case) if item.chance):
        values = item.chances()
        for shallow, deep in [pair for pair in _falls(values) if item.chance.keys() & pair][:1]:
            inherited = [depth for depth in (shallow, deep) if depth not in item.chance]
            yield Finding(
                f"the chance of finding `{item.id}` {_falling(values, shallow, deep)}",
                at=item.span(f"chance.{deep if deep in item.chance else shallow}"),
                about=item,
                notes=tuple(f"the {depth} chance is that of {item.importance} items" for depth in inherited),
                help=advice,
            )


def _with_known_chances(case: Case) -> Iterator[Evidence]:
    """Item by item, so that a fault in one does not hide a finding about the next."""
    for item in case.origin.inner:
        if (
            isinstance(item, Evidence)
            and all(map(item.is_readable, ("chance", "importance", "at")))
            and case.chances.is_readable(item.importance)
        ):
            yield item


@check(
    "elusive-clue",
    "warning",
    on=Case,
    bad=variant("evidence will { chance: 20% quick, 50% thorough, 95% exhaustive }"),
    good=variant("evidence will { chance: 20% quick, 70% thorough, 95% exhaustive }"),
)
def elusive_clue(case: Case, context: Context) -> Iterator[Finding]:
    """A critical item is too hard to find.

    A player who searches the right place well, and finds nothing, will not look there again.
    """
    lowest = context.thresholds(Thresholds).critical_chance
    searched = [item for item in _with_known_chances(case) if item.importance == "critical" and item.at]
    owners: dict[Chances | Evidence, dict[str, Fraction]] = {}
    for item in searched:
        values = item.chances()
        for depth in DEPTHS if not _falls(values) else ():
            if values[depth] < lowest.get(depth, 0):
                owners.setdefault(item if depth in item.chance else case.chances, {})[depth] = values[depth]
    for owner, low in owners.items():
        is_own = isinstance(owner, Evidence)
        subject = (
            f"the critical item `{owner.id}` is" if isinstance(owner, Evidence) else "critical items are"
        )
        found = " and ".join(f"{percentage(value)} of {depth} searches" for depth, value in low.items())
        wanted = ", ".join(f"{percentage(lowest[depth])} {depth}" for depth in low)
        yield Finding(
            f"{subject} found by only {found}",
            at=owner.span(f"{'chance' if is_own else 'critical'}.{next(iter(low))}"),
            about=owner,
            help=f"raise it to {wanted}, or set `critical_chance` in a policy",
        )


@check(
    "dead-bonus",
    "error",
    on=Bonus,
    bad=variant("bonus patience { when: length(message) > 100 and length(message) < 20 }"),
    good=variant("bonus patience { when: length(message) > 100 and length(response) < 20 }"),
)
def dead_bonus(bonus: Bonus, context: Context) -> Iterator[Finding]:
    """A bonus can never fire.

    Its condition contradicts itself, so no question and no answer can meet it.
    """
    names_suspect = any(part.op == "name" and part.value == "suspect" for part in bonus.when.walk())
    asked = bonus.enclosing(Case).suspects if names_suspect else ()
    conditions = [for_suspect(bonus.when, {"suspect": suspect.id}) for suspect in asked] or [bonus.when]
    if not any(map(can_hold, conditions)):
        yield Finding(
            f"bonus `{bonus.id}` can never fire: no message and response meet this condition",
            at=bonus.span("when"),
            help="look for parts that contradict each other, or an `and` that should be `or`"
            + ("; is the suspect's id spelt right?" if names_suspect else ""),
        )


CODES = (initial_over_maximum, falling_cost, search_over_cap, falling_chance, elusive_clue, dead_bonus)
