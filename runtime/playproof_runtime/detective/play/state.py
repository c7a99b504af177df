"""One player's way through one deal, moved by ids alone. Live play and replay both go through here."""

from __future__ import annotations

from collections.abc import Collection

from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.records import (
    AccuseAction,
    Acquisition,
    Action,
    AskAction,
    Outcome,
    PresentAction,
    SearchAction,
    Spending,
    State,
    Time,
)
from playproof_runtime.detective.play.rows import DEPTHS, MOST_PRESENTED, Depth, TopicId
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.errors import Refused


class Progress:
    def __init__(self, rules: Rules, seed: int, deal_number: int) -> None:
        self.rules = rules
        self._seed = seed
        self._deal = rules.deal(seed, deal_number)
        self.facts = rules.opening
        self.ap = self.total = rules.case.ap.initial
        self.spent = 0
        self.outcome: Outcome | None = None
        self.evidence = sorted(rules.item_ids(self.facts))
        self.searches: dict[str, int] = {}
        self.acquisitions: list[Acquisition] = []
        self.spendings: list[Spending] = []
        self.actions: list[Action] = []

    def check_can_ask(self, suspect: str) -> None:
        self._check_playing("suspect", suspect, self.rules.suspect_gates)
        if not holds(self.rules.suspect_gates[suspect], self.facts):
            raise Refused("locked", f"`{suspect}` cannot be questioned yet", ap=self.ap)

    def ask(
        self, suspect: str, mentioned: int, score: int | None, bonuses: tuple[str, ...], time: Time
    ) -> AskAction:
        """An exchange that mentioned some topics, and earned some unclaimed bonuses."""
        self.check_can_ask(suspect)
        rules = self.rules
        topics = self._pay(suspect, rules.earned(mentioned, score), time)
        for bonus in bonuses:
            earned = self._earn(rules.bonuses.facts[suspect][bonus])
            self.acquisitions.append(Acquisition(*earned, "bonus", suspect, (), bonus, time))
        first = bonuses[0] if bonuses else None
        action = AskAction("ask", suspect, score, topics, first, self._collect(0), self.ap, time, bonuses[1:])
        self.actions.append(action)
        return action

    def present(self, suspect: str, evidence: Collection[str], time: Time) -> PresentAction:
        self.check_can_ask(suspect)
        rules, items = self.rules, tuple(sorted(set(evidence)))
        if not 1 <= len(items) <= MOST_PRESENTED:
            raise Refused("bad_message", f"present from 1 to {MOST_PRESENTED} items, not {len(items)}")
        for item in items:
            # An unknown item gets the same answer, so that a player cannot learn which items exist.
            if not rules.item_facts.get(item, 0) & self.facts:
                raise Refused("not_held", f"you hold no item called `{item}`", ap=self.ap)
        topics = self._pay(suspect, rules.refuted(suspect, rules.facts_of(items)), time)
        action = PresentAction("present", suspect, topics, self._collect(0), self.ap, time, items)
        self.actions.append(action)
        return action

    def search(self, location: str, depth: Depth, time: Time) -> SearchAction:
        rules = self.rules
        self._check_playing("location", location, rules.location_gates)
        if depth not in DEPTHS:
            raise Refused("bad_message", f"the depth must be one of {', '.join(DEPTHS)}")
        if not holds(rules.location_gates[location], self.facts):
            raise Refused("locked", f"`{location}` cannot be searched yet", ap=self.ap)
        level = DEPTHS.index(depth)
        cost = rules.costs[level]
        if cost <= self.ap:
            number = self.searches[location] = self.searches.get(location, 0) + 1
            deal = rules.rolled_again(self._seed, location, number) if rules.rolls_again else self._deal
            found = self._collect(rules.finds(location, level, deal, self.facts))
            self.ap -= cost
            self.spent += cost
            self.spendings.append(Spending(cost, location, depth, len(found), time))
            action = SearchAction("search", location, depth, False, found, self.ap, time)
        elif rules.grants_emergency(self.facts, self.ap):
            self.acquisitions.append(
                Acquisition(*self._earn(rules.emergency), "emergency", None, (), None, time)
            )
            action = SearchAction("search", location, depth, True, (), self.ap, time)
        else:
            raise Refused("insufficient", f"this search costs {cost} AP, and you have {self.ap}", ap=self.ap)
        self.actions.append(action)
        return action

    def accuse(self, suspect: str, time: Time) -> AccuseAction:
        self._check_playing("suspect", suspect, self.rules.suspect_gates)
        if suspect != self.rules.case.culprit:
            self.outcome = "wrong"
        else:
            self.outcome = "solved" if holds(self.rules.proof, self.facts) else "guessed"
        action = AccuseAction("accuse", suspect, self.outcome, time)
        self.actions.append(action)
        return action

    def state(self) -> State:
        earnings = self.acquisitions
        return State(
            initial=self.rules.case.ap.initial,
            current=self.ap,
            total=self.total,
            spent=self.spent,
            acquisitions=tuple(earnings),
            spendings=tuple(self.spendings),
            topics=tuple(TopicId(str(entry.suspect), topic) for entry in earnings for topic in entry.topics),
            bonuses=tuple(entry.bonus for entry in earnings if entry.bonus is not None),
            emergency_used=bool(self.facts & self.rules.emergency),
            evidence=tuple(self.evidence),
            searches=dict(self.searches),
            outcome=self.outcome,
        )

    def _check_playing(self, kind: str, name: str, known: Collection[str]) -> None:
        if self.outcome is not None:
            raise Refused("game_over", "the accusation has been made, and the case is closed")
        if name not in known:
            listed = ", ".join(known) or "none"
            raise Refused(f"unknown_{kind}", f"there is no {kind} called `{name}`; the case has {listed}")

    def _pay(self, suspect: str, earned: int, time: Time) -> tuple[str, ...]:
        """Pays those of the suspect's topics that can pay now, and names them."""
        paid = self.rules.paying(earned, self.facts)
        topics = tuple(sorted(name.topic for name in self.rules.topic_ids(paid)))
        if paid:
            self.acquisitions.append(
                Acquisition(*self._earn(paid), "interrogation", suspect, topics, None, time)
            )
        return topics

    def _earn(self, facts: int) -> tuple[int, int]:
        """The AP gained and forfeited."""
        reward = self.rules.reward(facts)
        gained = self.rules.credited(self.ap, reward) - self.ap
        self.facts |= facts
        self.ap += gained
        self.total += gained
        return gained, reward - gained

    def _collect(self, found: int) -> tuple[str, ...]:
        before, self.facts = self.facts, self.rules.settled(self.facts | found)
        if self.facts == before:
            return ()
        items = tuple(sorted(self.rules.item_ids(self.facts & ~before)))
        self.evidence += items
        return items
