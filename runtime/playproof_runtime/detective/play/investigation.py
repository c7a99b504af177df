"""A case in play: the typed API for a game server."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import cast

from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.integrity import Integrity, audit, refuse_if_forged
from playproof_runtime.detective.play.judge import heuristic_score, score_of
from playproof_runtime.detective.play.records import Dealing, Outcome, State, Time
from playproof_runtime.detective.play.saves import record, resume, write
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.detective.play.tables import DEPTHS, Case, Depth
from playproof_runtime.detective.play.views import View, view_of
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject, decode, since
from playproof_runtime.text import nfc


class _Unscored(Enum):
    ASK_THE_JUDGE = "ask the judge"


@dataclass(frozen=True)
class Answer:
    """`found` is evidence that the exchange gave, and `forfeited` the AP lost to the cap.

    `more_bonuses` were paid after `bonus`, in a case with `bonuses_per_exchange`.
    """

    ap: int
    topics: tuple[str, ...]
    bonus: str | None
    found: tuple[str, ...]
    forfeited: int
    more_bonuses: tuple[str, ...] = since(2, ())


@dataclass(frozen=True)
class Finding:
    """`emergency` is the AP that were granted to pay for the search, under `emergency_when: empty`."""

    ap: int
    found: tuple[str, ...]
    emergency: int = since(2, 0)


class Investigation:
    """One player's game. Begin with `start` or `load`.

    An action that the rules refuse raises `Refused` and changes nothing, with one exception: the refusal
    `emergency_provided` has granted the emergency AP.
    """

    def __init__(self, progress: Progress, dealing: Dealing, language: str | None = None) -> None:
        self._progress = progress
        self._rules = progress.rules
        self._dealing = dealing
        self._case = cast(Case, progress.rules.case)
        self._translated = self._case.in_language(language)

    @classmethod
    def start(cls, case: Case, seed: int, *, language: str | None = None) -> Investigation:
        """`language` chooses the text and the keywords. The seed gets the same deal in every language."""
        rules = case.rules
        number = deal_number(rules, decode(int, seed, "the seed", "bad_message"))
        return cls(Progress(rules, seed, number), Dealing(seed, number, rules.dealing_hash), language)

    @classmethod
    def load(cls, case: Case, document: Json, *, language: str | None = None) -> Investigation:
        """Resume by replaying. Refused as `forged`, or as `content_changed` if the rules are other ones.

        A save holds no language, so the game may go on in any.
        """
        return cls(*resume(case.rules, document), language)

    @property
    def case(self) -> Case:
        """The case in this game's language. It holds the solution, so it is not for the player."""
        return self._translated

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
        progress, rules, suspect = self._progress, self._translated.rules, nfc(suspect)
        progress.check_can_ask(suspect)
        judged = quality is _Unscored.ASK_THE_JUDGE
        score = heuristic_score(message, response) if judged else score_of(quality)
        mentioned = rules.mentioned(suspect, message, response or "")
        before, entries = progress.facts, len(progress.acquisitions)
        paid = rules.bonuses.paying(rules.bonuses.met(suspect, message, response or "", before), before)
        bonuses = rules.bonuses.ids(paid) if paid else ()
        progress.ask(suspect, mentioned, score, bonuses, time)
        return self._answer(before, entries, bonuses)

    def present(self, suspect: str, evidence: Sequence[str], *, time: Time = None) -> Answer:
        """Show a suspect up to three held items, for no AP. If they contradict a lie, a topic may pay."""
        items = decode(list[str], evidence, "the evidence", "bad_message")
        before, entries = self._progress.facts, len(self._progress.acquisitions)
        self._progress.present(nfc(suspect), [nfc(item) for item in items], time)
        return self._answer(before, entries, ())

    def _answer(self, before: int, entries: int, bonuses: tuple[str, ...]) -> Answer:
        """What has been gained since the game had these facts, and this many acquisitions."""
        progress, rules = self._progress, self._rules
        gained = progress.facts & ~before
        topics = tuple(name.topic for name in rules.topic_ids(gained))
        forfeited = sum(entry.forfeited for entry in progress.acquisitions[entries:])
        first = bonuses[0] if bonuses else None
        return Answer(progress.ap, topics, first, rules.item_ids(gained), forfeited, bonuses[1:])

    def search(self, location: str, depth: Depth, *, time: Time = None) -> Finding:
        progress, rules, location = self._progress, self._rules, nfc(location)
        before, balance, granted = progress.facts, self.ap, 0
        if progress.search(location, depth, time).emergency:
            granted = self.ap - balance
            if not rules.emergency_needs_zero or rules.costs[DEPTHS.index(depth)] > self.ap:
                detail = f"you could not afford this search, and get {granted} emergency AP, this once"
                raise Refused("emergency_provided", detail, ap=self.ap)
            progress.search(location, depth, time)
        return Finding(self.ap, rules.item_ids(progress.facts & ~before), granted)

    def accuse(self, suspect: str, *, time: Time = None) -> Outcome:
        refuse_if_forged(self.integrity())
        return self._progress.accuse(nfc(suspect), time).outcome

    def view(self, *, language: str | None = None) -> View:
        """All that may be sent to the player. A `language` holds for this one view."""
        return view_of(
            self._progress, self._translated if language is None else self._case.in_language(language)
        )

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
