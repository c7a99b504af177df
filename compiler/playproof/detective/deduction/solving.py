"""All that the tables need from a case's facts: what rules each innocent out, and what catches each lie."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from playproof.detective.deduction.minimal_sets import (
    MAX_SETS,
    TooHard,
    all_minimal_sets,
    in_order,
    small_minimal_sets,
)
from playproof.detective.deduction.mystery import Mystery
from playproof.detective.deduction.reasoning import Reasoning
from playproof.detective.deduction.story import Storyteller
from playproof.detective.deduction.wording import Wording
from playproof.detective.deduction.worlds import Worlds
from playproof.detective.facts import CulpritIs, Joined
from playproof.detective.models import Case, Topic
from playproof_runtime.detective.play.phrases import Phrase
from playproof_runtime.detective.play.tables import MOST_PRESENTED, Argument

# Where there are too many sets to find them all, those of up to this many items are still sought.
_SMALL = 3


@dataclass(frozen=True)
class ItemSets:
    """Minimal sets, the smallest first. If the budget ran out, some may be missing."""

    sets: tuple[tuple[str, ...], ...]
    is_complete: bool


class Deduction:
    """`ruling_out` is by innocent, and `catching` by each topic that `refutes` another."""

    def __init__(self, case: Case) -> None:
        self.mystery = mystery = Mystery(case)
        self.worlds = Worlds(mystery)
        self.wording = Wording(mystery)
        self.reasoning = Reasoning(mystery, self.worlds, self.wording)
        self.storyteller = Storyteller(mystery, self.worlds, self.wording)
        self._shown = [
            Joined(True, tuple(claim.fact for claim in claims)) for claims in mystery.shown.values()
        ]
        self._every_item = (1 << len(self._shown)) - 1
        self.ruling_out = {suspect.id: self._ruling_out(suspect.id) for suspect in case.innocents()}
        self.catching = {
            topic: self._catching(topic.refutes.target) for topic in mystery.topics if topic.refutes
        }
        self.reasons: list[Phrase] = []
        self._places_of_reasons: dict[str, int] = {}
        self.arguments = tuple(
            self._argument(suspect, items)
            for suspect, found in self.ruling_out.items()
            for items in found.sets
        )

    def may_be_true(self, lie: Topic) -> bool:
        return self.worlds.allow([*(claim.fact for claim in self.mystery.true_claims()), *lie.lies])

    def _ruling_out(self, suspect: str) -> ItemSets:
        test = self.worlds.test(self._shown, [CulpritIs(suspect)])
        sets, is_complete = all_minimal_sets(test, self._every_item)
        if not is_complete:
            sets += small_minimal_sets(test, self._every_item, _SMALL).sets[:MAX_SETS]
        return self._named(sets, is_complete)

    def _catching(self, lie: Topic) -> ItemSets:
        test = self.worlds.test(self._shown, lie.lies)
        sets, is_complete = small_minimal_sets(test, self._every_item, MOST_PRESENTED)
        if sets == [0]:
            # The lie contradicts itself, so it does not matter what is presented.
            return ItemSets(tuple((item.id,) for item in self.mystery.case.evidence), True)
        return self._named(sets, is_complete)

    def _named(self, sets: list[int], is_complete: bool) -> ItemSets:
        items = list(self.mystery.shown)
        return ItemSets(
            tuple(tuple(items[place] for place in chosen) for chosen in in_order(sets)), is_complete
        )

    def _argument(self, suspect: str, items: tuple[str, ...]) -> Argument:
        facts = [claim.fact for claim in self.mystery.shown_by(items)]
        steps = self.reasoning.ruling_out(suspect, facts, is_minimal=len(facts) == len(items))
        return Argument(suspect, items, tuple(map(self._place_of, steps)))

    def _place_of(self, reason: Phrase) -> int:
        """Arguments share most of their sentences, and each is kept once."""
        place = self._places_of_reasons.setdefault(repr(reason), len(self.reasons))
        if place == len(self.reasons):
            self.reasons.append(reason)
        return place


@lru_cache(maxsize=1)
def solved(case: Case) -> Deduction | None:
    """Shared by a case's checks and its lowering, which follow each other. None if the facts are too hard."""
    try:
        return Deduction(case)
    except TooHard:
        return None
