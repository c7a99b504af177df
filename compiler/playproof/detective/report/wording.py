"""Gates and the steps of a chain in words, with titles in place of ids."""

from __future__ import annotations

from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.naming import names_of
from playproof_dsl.diagnostics import joined
from playproof_runtime.detective.play.tables import (
    UNGATED,
    Case,
    Condition,
    Evidence,
    Location,
    Suspect,
    Topic,
)

Row = Evidence | Location | Suspect | Topic


class ClueWords:
    def __init__(self, case: Case) -> None:
        self._names = names_of(case)
        self.rows: dict[Thing, Row] = {
            **{Thing("location", row.id): row for row in case.locations},
            **{Thing("suspect", row.id): row for row in case.suspects},
            **{Thing("topic", row.id, who.id): row for who in case.suspects for row in who.topics},
            **{Thing("evidence", row.id): row for row in case.evidence},
        }

    def noun(self, thing: Thing) -> str:
        row = self.rows[thing]
        if isinstance(row, Topic):
            kind = "admission" if row.refutes else "answer"
            return f"{self._names[str(thing.suspect)]}’s {kind} about “{row.title}”"
        return self._names[row.id] if isinstance(row, Suspect) else f"“{row.title}”"

    def condition(self, condition: Condition, is_nested: bool = False) -> str:
        parts = [self._item(id) for id in condition.evidence]
        parts += [self.noun(Thing("topic", name.topic, name.suspect)) for name in condition.topics]
        is_single = len(parts) + len(condition.nested) == 1
        parts += [self.condition(inner, is_nested or not is_single) for inner in condition.nested]
        if condition.at_least > 1:
            return f"{condition.at_least} of ({', '.join(parts)})"
        if not parts:
            return "nothing" if condition.needs == "all" else "something that no item gives"
        text = (" and " if condition.needs == "all" else " or ").join(parts)
        return f"({text})" if is_nested and len(parts) > 1 else text

    def gate(self, thing: Thing) -> str:
        """Empty if it has none."""
        requires = self.rows[thing].requires
        return "" if requires == UNGATED else self.condition(requires)

    def step(self, thing: Thing, can_be_found: bool) -> str:
        """What the player does to get it. `can_be_found` is for an item: whether any search turns it up."""
        row, gate = self.rows[thing], self.gate(thing)
        if isinstance(row, Location | Suspect):
            state = "can be searched" if isinstance(row, Location) else "can be questioned"
            title = self.noun(thing) if isinstance(row, Location) else row.title
            return f"{title} {state} " + (f"once the player has {gate}." if gate else "from the start.")
        if isinstance(row, Evidence) and row.automatic:
            noun = self.noun(thing)
            return (
                f"{noun} arrives once the player has {gate}." if gate else f"The player starts with {noun}."
            )
        action = self._asking(thing, row) if isinstance(row, Topic) else self._getting(row, can_be_found)
        return f"{action} This needs {gate}." if gate else action

    def _asking(self, thing: Thing, topic: Topic) -> str:
        who = self._names[str(thing.suspect)]
        if topic.refutes is None:
            return f"Ask {who} about “{topic.title}”." + ("" if topic.can_fire else " It has no keyword.")
        lie = self.rows[Thing("topic", topic.refutes, thing.suspect)]
        return (
            f"Present evidence to {who} against the lie about “{lie.title}”, to hear about “{topic.title}”."
        )

    def _getting(self, item: Evidence, can_be_found: bool) -> str:
        title = self._item(item.id)
        places = joined((self.noun(Thing("location", id)) for id in item.at if can_be_found), "or")
        told = joined((self.noun(Thing("topic", name.topic, name.suspect)) for name in item.given_by), "or")
        if places:
            return f"Search {places} for {title}" + (f", or get it with {told}." if told else ".")
        if told:
            return f"{title} comes with {told}."
        return f"No search can turn up {title}." if item.at else f"{title} has no source."

    def _item(self, id: str) -> str:
        return self.noun(Thing("evidence", id))
