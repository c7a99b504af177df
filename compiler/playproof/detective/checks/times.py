"""A check that every range of times fits into the case's day."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from operator import gt

from playproof.binding.forms.times import MINUTES_IN_A_DAY
from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import evening
from playproof.detective.deduction.mystery import Mystery
from playproof.detective.facts import (
    CrimeDuring,
    Whereabouts,
    clock,
    simple_facts,
)
from playproof.detective.models import Case


@check(
    "backward-times",
    "error",
    on=Case,
    integrity=True,
    bad=evening("evidence mud { shows: maid outside study 23:00..07:00 }"),
    good=evening("evidence mud { shows: maid outside study 23:00..07:00 }", "day_starts: 12:00"),
)
def backward_times(case: Case, context: Context) -> Iterator[Finding]:
    """A range of times ends before it starts.

    A case's facts lie within one day, which begins at `day_starts`. A range may pass midnight, but not
    that time.
    """
    if not case.has_facts():
        return
    mystery = Mystery(case)
    timed = [
        (claim, fact)
        for claim in mystery.claims()
        for fact in simple_facts(claim.fact)
        if isinstance(fact, (Whereabouts, CrimeDuring))
    ]
    backward = [(claim, fact) for claim, fact in timed if gt(*mystery.day.window(fact))]
    if not backward:
        return
    swapped = {
        (fact.first, fact.last) for _, fact in backward if 0 < fact.first - fact.last < MINUTES_IN_A_DAY // 2
    }
    start = _start_of_story({(fact.first, fact.last) for _, fact in timed} - swapped)
    for claim, fact in backward:
        if (fact.first, fact.last) in swapped:
            advice = "swap the two times, or set `day_starts` to a time that no range passes"
        elif start is None:
            advice = "no `day_starts` fits all the ranges of this case, so shorten this one"
        else:
            advice = f"write `day_starts: {clock(start)}` in the case, so that no range passes the start of the day"
        yield Finding(
            f"`{clock(fact.first)}..{clock(fact.last)}` ends before it starts, "
            f"in a day that starts at {clock(case.day_starts)}",
            at=fact.span,
            about=claim.owner,
            help=advice,
        )


def _start_of_story(ranges: set[tuple[int, int]]) -> int | None:
    """The end of the longest time that no range covers, as a full hour if possible. None if they cover all."""
    day, covered = MINUTES_IN_A_DAY, set[int]()
    for first, last in ranges:
        covered.update(minute % day for minute in range(first, last + 1 + day * (last < first)))
    minutes = sorted(covered)
    gaps = [((after - before - 1) % day, after) for before, after in pairwise([*minutes[-1:], *minutes])]
    free, start = max(gaps, default=(0, 0))
    if not free:
        return None
    return start - start % 60 if start % 60 <= free else start


CODES = (backward_times,)
