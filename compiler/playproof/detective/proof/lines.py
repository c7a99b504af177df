"""Lines of play as they are shown: every figure in one comes from replaying it through the protocol."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.detective.proof.dependencies import Dependencies, Thing
from playproof_runtime import Host, Tables
from playproof_runtime.detective.play.gates import OPEN, holds
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import TopicId
from playproof_runtime.json_codec import JsonObject


class Undecided(Exception):
    """The answer is not known, for the reason given. More states would not help."""


def bonuses_in(reply: JsonObject) -> list[str]:
    return [reply["bonus"], *reply.get("more_bonuses", ())] if reply.get("bonus") else []


@dataclass(frozen=True)
class Step:
    """A message, the runtime's reply, the balance after it, and the gated things that it opened."""

    message: JsonObject
    reply: JsonObject
    ap: int
    forfeited: int
    opened: tuple[Thing, ...]


@dataclass(frozen=True)
class Line:
    """The first step is the `start` message."""

    steps: tuple[Step, ...]
    spent: int
    forfeited: int

    @property
    def messages(self) -> list[JsonObject]:
        return [step.message for step in self.steps]


class LineRecorder:
    """Plays messages on a real session, and notes what each one does."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules = rules
        self._graph = Dependencies(rules)
        self._host = Host(Tables([rules.case]))
        self._bonuses = 0
        self._steps: list[Step] = []
        self.facts = rules.opening
        self._view: JsonObject = {"forfeited": 0}
        language = {"language": rules.case.language} if rules.case.language else {}
        self.send({"do": "start", "id": rules.case.id, "seed": seed, **language})

    def send(self, message: JsonObject) -> JsonObject:
        reply = self._host.handle(message)
        if not reply["ok"] and reply["error"] != "emergency_provided":
            raise AssertionError(f"the runtime refused the prover's {message}: {reply['detail']}")
        before, forfeited = self.facts, self._view["forfeited"]
        self._view = self._host.handle({"do": "view"})["view"]
        self._bonuses |= sum(self._rules.bonuses.facts[message["suspect"]][id] for id in bonuses_in(reply))
        self.facts = self._facts_in_view()
        opened = tuple(
            self._graph.things[fact]
            for fact, gate in self._graph.requires.items()
            if gate != OPEN and holds(gate, self.facts) and not holds(gate, before) and not fact & self.facts
        )
        self._steps.append(
            Step(message, reply, self._view["ap"], self._view["forfeited"] - forfeited, opened)
        )
        return reply

    def _facts_in_view(self) -> int:
        rules, view = self._rules, self._view
        topics = (
            TopicId(suspect["id"], topic["id"]) for suspect in view["suspects"] for topic in suspect["topics"]
        )
        return (
            sum(rules.topic_facts[topic] for topic in topics)
            + sum(rules.item_facts[item["id"]] for item in view["evidence"])
            + self._bonuses
            + (rules.emergency if view["emergency_used"] else 0)
        )

    def line(self) -> Line:
        return Line(tuple(self._steps), self._view["spent"], self._view["forfeited"])
