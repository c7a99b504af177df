"""How sentences name the things of a case: by id for its writer, or by title for its readers."""

from __future__ import annotations

from playproof.detective.proof.dependencies import Thing
from playproof_runtime.detective.play.phrases import Phrase, Title
from playproof_runtime.detective.play.tables import Case, Evidence, Location, Suspect, Topic

Row = Evidence | Location | Suspect | Topic


def rows_of(case: Case) -> dict[Thing, Row]:
    return {
        **{Thing("location", row.id): row for row in case.locations},
        **{Thing("suspect", row.id): row for row in case.suspects},
        **{Thing("topic", row.id, who.id): row for who in case.suspects for row in who.topics},
        **{Thing("evidence", row.id): row for row in case.evidence},
    }


def names_of(case: Case) -> dict[str, str]:
    """Each suspect's title, as it reads inside a sentence."""
    return {
        row.id: Phrase("{who}", {"who": Title("suspect", row.id)}).text(case.titles) for row in case.suspects
    }


class Naming:
    """By id."""

    def of(self, thing: Thing) -> str:
        return thing.name

    def with_kind(self, thing: Thing, quote: str = "") -> str:
        """For where it could be a thing of any kind."""
        return f"{thing.kind} {quote}{thing.name}{quote}"

    def topic(self, suspect: str, id: str) -> str:
        """For where the suspect has just been named."""
        return id

    def bonus(self, id: str) -> str:
        return id


IDS = Naming()


class Titles(Naming):
    def __init__(self, case: Case) -> None:
        self.rows = rows_of(case)
        self._suspects = names_of(case)
        self._bonuses = {bonus.id: bonus.title for bonus in case.bonuses}

    def of(self, thing: Thing) -> str:
        row = self.rows[thing]
        if isinstance(row, Topic):
            kind = "admission" if row.refutes else "answer"
            return f"{self._suspects[str(thing.suspect)]}’s {kind} about “{row.title}”"
        return self._suspects[row.id] if isinstance(row, Suspect) else f"“{row.title}”"

    def with_kind(self, thing: Thing, quote: str = "") -> str:
        return self.of(thing)

    def topic(self, suspect: str, id: str) -> str:
        return f"“{self.rows[Thing('topic', id, suspect)].title}”"

    def bonus(self, id: str) -> str:
        return f"“{self._bonuses[id]}”"
