"""All that the tables need from a case's facts: what rules each innocent out, and what catches each lie."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from playproof.detective.deduction.facts import CulpritIs, Fact, Joined
from playproof.detective.deduction.minimal_sets import TooHard, minimal_sets
from playproof.detective.deduction.mystery import Mystery
from playproof.detective.deduction.reasoning import Reasoning
from playproof.detective.deduction.story import Storyteller
from playproof.detective.deduction.wording import Wording
from playproof.detective.deduction.worlds import Worlds
from playproof.detective.models import Case, Topic
from playproof_runtime.detective.play.tables import MOST_PRESENTED, Argument


@dataclass(frozen=True)
class ItemSets:
    """Minimal sets, the smallest first. If the budget ran out, some of `cut_at` items or more may be missing."""

    sets: tuple[tuple[str, ...], ...]
    cut_at: int | None


class Deduction:
    """`ruling_out` is by innocent, and `catching` by each topic that `refutes` another."""

    def __init__(self, case: Case) -> None:
        self.mystery = mystery = Mystery(case)
        self.worlds = Worlds(mystery)
        self.wording = Wording(mystery)
        self.reasoning = Reasoning(mystery, self.worlds, self.wording)
        self.storyteller = Storyteller(mystery, self.worlds, self.wording)
        self.ruling_out = {suspect.id: self._sets(CulpritIs(suspect.id)) for suspect in case.innocents()}
        self.catching = {
            topic: self._catching(topic.refutes.target) for topic in mystery.topics if topic.refutes
        }
        self.arguments = tuple(
            self._argument(suspect, items)
            for suspect, found in self.ruling_out.items()
            for items in found.sets
        )

    def may_be_true(self, lie: Topic) -> bool:
        return self.worlds.allow([*(claim.fact for claim in self.mystery.true_claims()), *lie.lies])

    def _sets(self, against: Fact, largest: int | None = None) -> ItemSets:
        shown = self.mystery.shown
        facts = [Joined(True, tuple(claim.fact for claim in claims)) for claims in shown.values()]
        found, items = minimal_sets(self.worlds.question(facts, [against]), len(shown), largest), list(shown)
        return ItemSets(tuple(tuple(items[place] for place in places) for places in found.sets), found.cut_at)

    def _catching(self, lie: Topic) -> ItemSets:
        found = self._sets(Joined(True, lie.lies), MOST_PRESENTED)
        if found.sets == ((),):
            # The lie contradicts itself, so it does not matter what is presented.
            return ItemSets(tuple((item.id,) for item in self.mystery.case.evidence), None)
        return found

    def _argument(self, suspect: str, items: tuple[str, ...]) -> Argument:
        facts = [claim.fact for claim in self.mystery.shown_by(items)]
        steps = self.reasoning.ruling_out(suspect, facts, is_minimal=len(facts) == len(items))
        return Argument(suspect, items, tuple(steps))


@lru_cache(maxsize=1)
def solved(case: Case) -> Deduction | None:
    """Shared by a case's checks and its lowering, which follow each other. None if the facts are too hard."""
    try:
        return Deduction(case)
    except TooHard:
        return None
