"""A castle's purchases as the search and the bound see them: from its start, and towards what its targets force."""

from collections.abc import Iterator, Sequence

from playproof_runtime.castle.play.effects import Totals
from playproof_runtime.castle.play.jobs import TRAIN, Holding, Job
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.needs import committed, needs_of


class Catalog:
    """`start` counts the jobs under way at second 0 as owned. `needed` is what every plan has by its finish."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.castle = Castle(rules)
        self.start = committed(self.castle)
        self.needs = needs_of(self.castle)
        self.needed = self.needs.goal()

    def best_totals(self, tops: Sequence[int]) -> Totals:
        """The most generous totals of any castle that lies between the start and these levels."""
        effects = self.rules.effects
        return effects.totals(
            each.gives_at(owned) if each.kind == TRAIN else effects.best_of(each.gives[owned : top + 1])
            for each, owned, top in zip(self.rules.holdings, self.castle.owned, tops, strict=True)
        )

    def purchases(self, goal: Sequence[int]) -> Iterator[tuple[Job, int]]:
        """Each job between the start and the goal, and how many times it is bought."""
        for holding, start, count in zip(self.rules.holdings, self.start, goal, strict=True):
            if holding.kind != TRAIN:
                yield from ((job, 1) for job in holding.jobs[start:count])
            elif count > start:
                yield holding.jobs[0], count - start


def count_at_level(holding: Holding, level: int, owned: Sequence[int]) -> int:
    """How many of a holding's copies are at that level or above; of a unit, how many there are."""
    if holding.kind == TRAIN:
        return owned[holding.siblings[0]]
    return sum(owned[number] >= level for number in holding.siblings)
