"""A case in play: the typed API for a game server."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.integrity import Integrity, audit, insist_on
from playproof_runtime.detective.play.judge import heuristic_score, score_of
from playproof_runtime.detective.play.progress import Progress
from playproof_runtime.detective.play.records import Dealing, Outcome, State, Time
from playproof_runtime.detective.play.saves import record, resume, write
from playproof_runtime.detective.play.tables import Case, Depth
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject, decode
from playproof_runtime.text import nfc

if TYPE_CHECKING:
    from playproof_runtime.detective.play.view import View


class _Unscored(Enum):
    ASK_THE_JUDGE = "ask the judge"


@dataclass(frozen=True)
class Answer:
    """`found` is evidence that the exchange gave, and `forfeited` the AP lost to the cap."""

    ap: int
    topics: tuple[str, ...]
    bonus: str | None
    found: tuple[str, ...]
    forfeited: int


@dataclass(frozen=True)
class Finding:
    ap: int
    found: tuple[str, ...]


class Investigation:
    """One player's game. Begin with `start` or `load`.

    An action that the rules refuse raises `Refused` and changes nothing, with one exception: the refusal
    `emergency_provided` has granted the emergency AP.
    """

    def __init__(self, progress: Progress, dealing: Dealing) -> None:
        self._progress = progress
        self._rules = progress.rules
        self._dealing = dealing

    @classmethod
    def start(cls, case: Case, seed: int) -> Investigation:
        rules = case.rules
        number = deal_number(rules, decode(int, seed, "the seed", "bad_message"))
        return cls(Progress(rules, rules.deal(seed, number)), Dealing(seed, number, rules.dealing_hash))

    @classmethod
    def load(cls, case: Case, document: Json) -> Investigation:
        """Resume by replaying. Refused as `forged`, or as `content_changed` if the rules are other ones."""
        return cls(*resume(case.rules, document))

    @property
    def ap(self) -> int:
        return self._progress.ap

    @property
    def outcome(self) -> Outcome | None:
        return self._progress.outcome

    def ask(
        self,
        suspect: str,
        message: str,
        response: str | None = None,
        *,
        quality: float | _Unscored | None = _Unscored.ASK_THE_JUDGE,
        time: Time = None,
    ) -> Answer:
        """Leave `quality` out to have the heuristic judge score the exchange. None never passes."""
        progress, rules, suspect = self._progress, self._rules, nfc(suspect)
        progress.check_can_ask(suspect)
        judged = quality is _Unscored.ASK_THE_JUDGE
        score = heuristic_score(message, response) if judged else score_of(quality)
        mentioned = rules.mentioned(suspect, message, response or "")
        bonus = rules.bonus_for(message, response or "", progress.facts)
        before, entries = progress.facts, len(progress.acquisitions)
        progress.ask(suspect, mentioned, score, bonus, time)
        return self._answer(before, entries, bonus)

    def present(self, suspect: str, evidence: Sequence[str], *, time: Time = None) -> Answer:
        """Show a suspect up to three held items, for no AP. If they contradict a lie, a topic may pay."""
        items = decode(list[str], evidence, "the evidence", "bad_message")
        before, entries = self._progress.facts, len(self._progress.acquisitions)
        self._progress.present(nfc(suspect), [nfc(item) for item in items], time)
        return self._answer(before, entries, None)

    def _answer(self, before: int, entries: int, bonus: str | None) -> Answer:
        """What has been gained since the game had these facts, and this many acquisitions."""
        progress, rules = self._progress, self._rules
        gained = progress.facts & ~before
        topics = tuple(name.topic for name in rules.topic_ids(gained))
        forfeited = sum(entry.forfeited for entry in progress.acquisitions[entries:])
        return Answer(progress.ap, topics, bonus, rules.item_ids(gained), forfeited)

    def search(self, location: str, depth: Depth, *, time: Time = None) -> Finding:
        before, balance = self._progress.facts, self.ap
        if self._progress.search(nfc(location), depth, time).emergency:
            detail = f"you could not afford this search, and get {self.ap - balance} emergency AP, this once"
            raise Refused("emergency_provided", detail, ap=self.ap)
        return Finding(self.ap, self._rules.item_ids(self._progress.facts & ~before))

    def accuse(self, suspect: str, *, time: Time = None) -> Outcome:
        insist_on(self.integrity())
        return self._progress.accuse(nfc(suspect), time).outcome

    def view(self) -> View:
        """All that may be sent to the player."""
        from playproof_runtime.detective.play.view import view_of

        return view_of(self._progress)

    def state(self) -> State:
        """The balance and its histories, for the host."""
        return self._progress.state()

    def integrity(self) -> Integrity:
        return audit(self._rules, record(self._progress, self._dealing))[0]

    def save(self) -> JsonObject:
        """For the host to keep. It holds the seed, so it is not for the player."""
        return write(self._progress, self._dealing)


def rules_hash(case: Case) -> str:
    """The hash that saves carry. While it stays the same, every honest save loads."""
    return case.rules.hash
