"""What a game writes down. Ids within one record are sorted, so that reordering content changes none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from playproof_runtime.detective.play.rows import Depth, TopicId
from playproof_runtime.json_codec import Json, since

Outcome = Literal["solved", "guessed", "wrong"]
Time = str | int | float | None


@dataclass(frozen=True)
class AskAction:
    """`more_bonuses` are those that it paid after `bonus`."""

    do: Literal["ask"]
    suspect: str
    score: int | None
    topics: tuple[str, ...]
    bonus: str | None
    found: tuple[str, ...]
    ap: int
    time: Json
    more_bonuses: tuple[str, ...] = since(2, ())

    @property
    def bonuses(self) -> tuple[str, ...]:
        return self.more_bonuses if self.bonus is None else (self.bonus, *self.more_bonuses)


@dataclass(frozen=True)
class PresentAction:
    do: Literal["present"]
    suspect: str
    topics: tuple[str, ...]
    found: tuple[str, ...]
    ap: int
    time: Json
    evidence: tuple[str, ...] = since(2, ())


@dataclass(frozen=True)
class SearchAction:
    """With `emergency`, the search could not be paid for, and the emergency AP were granted instead."""

    do: Literal["search"]
    location: str
    depth: Depth
    emergency: bool
    found: tuple[str, ...]
    ap: int
    time: Json


@dataclass(frozen=True)
class AccuseAction:
    do: Literal["accuse"]
    suspect: str
    outcome: Outcome
    time: Json


Action = AskAction | PresentAction | SearchAction | AccuseAction


@dataclass(frozen=True)
class Acquisition:
    """`amount` is what fitted under the cap, and `forfeited` the rest."""

    amount: int
    forfeited: int
    source: Literal["interrogation", "bonus", "emergency"]
    suspect: str | None
    topics: tuple[str, ...]
    bonus: str | None
    time: Json


@dataclass(frozen=True)
class Spending:
    amount: int
    location: str
    depth: Depth
    evidence_found: int
    time: Json


@dataclass(frozen=True)
class State:
    """Where a game stands. `searches` counts the searches of each location visited."""

    initial: int
    current: int
    total: int
    spent: int
    acquisitions: tuple[Acquisition, ...]
    spendings: tuple[Spending, ...]
    topics: tuple[TopicId, ...]
    bonuses: tuple[str, ...]
    emergency_used: bool
    evidence: tuple[str, ...]
    searches: dict[str, int]
    outcome: Outcome | None


class Dealing(NamedTuple):
    """Which rolls a game has. `under` is the hash of all that chose the number."""

    seed: int
    number: int
    under: str


@dataclass(frozen=True)
class Save:
    """`rules` is the hash of the rules when saved, and `dealt_under` that of all that chose the deal."""

    id: str
    seed: int
    deal: int
    rules: str
    dealt_under: str
    opening_evidence: tuple[str, ...]
    actions: tuple[Action, ...]
    state: State
    checksum: str
