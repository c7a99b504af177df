"""Which bonuses an exchange pays. A bonus is one fact, or with `per: suspect` one for each suspect."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from playproof_runtime.detective.play.gates import Gate, each, joined
from playproof_runtime.detective.play.rows import Bonus, CaseRows
from playproof_runtime.errors import Refused
from playproof_runtime.expression import Expression, evaluate
from playproof_runtime.json_codec import JsonObject


class Bonuses:
    def __init__(self, case: CaseRows, new_facts: Iterator[int]) -> None:
        self._case = case
        self.rows: dict[int, Bonus] = {}
        # By suspect, and then by the bonus's id.
        self.facts: dict[str, dict[str, int]] = {suspect.id: {} for suspect in case.suspects}
        for bonus in case.bonuses:
            shared = next(new_facts) if bonus.per == "game" else 0
            for facts in self.facts.values():
                fact = facts[bonus.id] = shared or next(new_facts)
                self.rows[fact] = bonus

    def gates(self, suspect_gates: Mapping[str, Gate]) -> dict[int, Gate]:
        """A bonus can be earned only while a suspect who pays it can be questioned."""
        payers: dict[int, list[Gate]] = {fact: [] for fact in self.rows}
        for suspect, facts in self.facts.items():
            for fact in facts.values():
                payers[fact].append(suspect_gates[suspect])
        return {fact: joined(False, 0, gates) for fact, gates in payers.items()}

    @cached_property
    def names(self) -> dict[str, JsonObject]:
        """For each suspect, what a `when` may name beside the message and the response."""
        case = self._case
        people = [{"id": row.id, "name": row.title} for row in case.suspects]
        places = [{"id": row.id, "name": row.title} for row in case.locations]
        return {
            id: {
                "suspect": id,
                "other_suspects": [row for row in people if row["id"] != id],
                "places": places,
            }
            for id in self.facts
        }

    def met(self, suspect: str, message: str, response: str, claimed: int = 0) -> int:
        """The bonuses whose `when` holds, apart from those already claimed."""
        unclaimed = [fact for fact in self.facts[suspect].values() if not fact & claimed]
        if not unclaimed:
            return 0
        names = {**self.names[suspect], "message": message, "response": response}
        return sum(fact for fact in unclaimed if _holds(self.rows[fact].when, names))

    def paying(self, met: int, facts: int) -> int:
        """The first declared of those that are unclaimed."""
        return met and sum(islice(each(met & ~facts), self._case.bonuses_per_exchange))

    def ids(self, facts: int) -> tuple[str, ...]:
        return tuple(bonus.id for fact, bonus in self.rows.items() if fact & facts)


def _holds(when: Expression, names: JsonObject) -> bool:
    try:
        return bool(evaluate(when, names))
    except Refused:
        # Such as a division by the length of an empty response. The player's question must still count.
        return False
