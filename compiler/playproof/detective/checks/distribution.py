"""Checks on how much evidence there is, and where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.checks.wording import (
    add_or_remove,
    between,
)
from playproof.detective.models import Case, Evidence, Thresholds
from playproof.detective.placement import is_anywhere, places_of, ungated_locations
from playproof_dsl.diagnostics import counted, listed

_NOUNS_AND_THRESHOLDS = {
    "critical": ("critical clue", "critical_clues"),
    "supporting": ("supporting clue", "supporting_clues"),
    "low": ("red herring", "red_herrings"),
}


@check(
    "no-source",
    "error",
    on=Evidence,
    bad=variant("evidence report { implicates: cook }"),
    good=variant("evidence report {", "  implicates: cook", "  requires: poison", "}"),
)
def no_source(item: Evidence, context: Context) -> Iterator[Finding]:
    """Nothing gives an item to the player.

    It must lie `at` a location, come `from` a topic or the start, or be derived from what it `requires`.
    """
    if not (item.at or item.given_by or item.requires.parts):
        advice = "give it `at: LOCATION`, `at: any`, `from: SUSPECT.TOPIC`, `from: start` or `requires`"
        if item.is_from_server:
            advice = "list it under a location in `evidenceDistribution`"
        yield Finding(f"evidence `{item.id}` has no source, so it can never be found", help=advice)
    elif is_anywhere(item) and not context.once(ungated_locations, item.enclosing(Case)):
        yield Finding(
            f"`{item.id}` cannot be placed: `any` needs a location with no `requires`, and there is none",
            at=item.span("at"),
            help="name a location, or add an ungated one",
        )


@check(
    "clue-count",
    "warning",
    on=Case,
    quota=True,
    bad=variant("evidence ash { importance: supporting }"),
    good=variant("evidence dust {", "  at: any", "  importance: low", "}"),
)
def clue_count(case: Case, context: Context) -> Iterator[Finding]:
    """A case has too few or too many clues of some importance.

    The mix sets the difficulty: critical clues decide, supporting ones lead there, and red herrings lead away.
    """
    counts: Counter[str] = Counter(item.importance for item in case.evidence)
    for importance, (noun, threshold) in _NOUNS_AND_THRESHOLDS.items():
        count, wanted = counts[importance], getattr(context.thresholds(Thresholds), threshold)
        if not wanted.low <= count <= wanted.high:
            yield Finding(
                f"case `{case.id}` has {counted(count, noun)}, and should have {between(wanted)}",
                help=add_or_remove(count, wanted, threshold),
            )


@check(
    "location-size",
    "warning",
    on=Case,
    quota=True,
    bad=variant("location attic {}"),
    good=variant("location attic {}", "evidence ash { at: attic }", "evidence mud { at: attic }"),
)
def location_size(case: Case, context: Context) -> Iterator[Finding]:
    """A location holds too few or too many items.

    An empty room wastes a search, and a crowded one makes the others pointless.
    """
    wanted = context.thresholds(Thresholds).items_per_location
    places = context.once(places_of, case)
    counts = Counter(place for named in places.values() for place in named)
    # An item with no source may be the very one that a location lacks.
    unplaced = sum(not (places[item.id] or item.given_by or item.requires.parts) for item in case.evidence)
    unplaced = unplaced if "no-source" in context.reported else 0
    for location in case.locations:
        count = counts[location.id]
        if count > wanted.high or count + unplaced < wanted.low:
            yield Finding(
                f"location `{location.id}` holds {counted(count, 'item')}, and should hold {between(wanted)}",
                about=location,
                help=add_or_remove(count, wanted, "items_per_location"),
            )


def _covering(sources: list[tuple[str, ...]]) -> list[str]:
    """Places that between them hold every item, the fullest first. If one place does, it is found."""
    chosen = []
    while sources:
        chosen.append(Counter(place for places in sources for place in places).most_common(1)[0][0])
        sources = [places for places in sources if chosen[-1] not in places]
    return chosen


_TOGETHER = ("evidence will { at: kitchen }", "evidence apron { at: study }", "evidence key { at: cellar }")


@check(
    "clues-in-one-place",
    "warning",
    on=Case,
    bad=variant(*_TOGETHER, "evidence bottle { at: kitchen }"),
    good=variant(*_TOGETHER),
)
def clues_in_one_place(case: Case, context: Context) -> Iterator[Finding]:
    """The critical clues lie in too few places.

    One lucky search would end the case, and the other places would not matter.
    """
    places = context.once(places_of, case)
    critical = [item for item in case.evidence if item.importance == "critical"]
    searched = [item for item in critical if places[item.id]]
    covering = _covering([places[item.id] for item in searched])
    spread = len(covering) + len(critical) - len(searched)
    wanted = min(context.thresholds(Thresholds).critical_locations, len(critical))
    if spread < wanted:
        which = "all the critical clues" if searched == critical else "the critical clues to be searched for"
        yield Finding(
            f"{which} can be found in {listed(covering)}",
            at=searched[-1].span("at"),
            notes=(f"they are {listed(item.id for item in searched)}",),
            help=f"spread them over at least {wanted} places",
        )


CODES = (no_source, clue_count, location_size, clues_in_one_place)
