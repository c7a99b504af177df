"""Stands in for the host's language model: suspects answer from their topics' `reply`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.judge import heuristic_score, score_of
from playproof_runtime.detective.play.tables import MILLION, Topic
from playproof_runtime.json_codec import JsonObject

if TYPE_CHECKING:
    from playproof.detective.model_judge import ModelJudge


@dataclass(frozen=True)
class Exchange:
    """`repeated` are topics that have paid before, and `evaded` says that one wanted a better question."""

    message: JsonObject
    repeated: tuple[Topic, ...]
    evaded: bool
    judge_problem: str


def _facts(game: Investigation) -> int:
    rules, state = game.case.rules, game.state()
    return rules.facts_of(state.evidence) | sum(rules.topic_facts[topic] for topic in state.topics)


def _rows(case: Case, topics: int) -> tuple[Topic, ...]:
    return tuple(case.rules.topics[fact].row for fact in each(topics))


def _replies(case: Case, topics: int) -> str:
    return "\n".join(topic.reply for topic in _rows(case, topics) if topic.reply)


def topics_called(case: Case, suspect: str, ids: Collection[str]) -> list[Topic]:
    return [
        row for name, row, _ in case.rules.topics.values() if name.suspect == suspect and name.topic in ids
    ]


def open_topics(game: Investigation, suspect: str) -> list[Topic]:
    case, facts = game.case, _facts(game)
    return [
        row
        for fact, (name, row, gate) in case.rules.topics.items()
        if name.suspect == suspect and row.can_fire and not fact & facts and holds(gate, facts)
    ]


def exchange(game: Investigation, suspect: str, question: str, judge: ModelJudge | None) -> Exchange:
    """Only a topic that pays is answered, so a locked one gives nothing away."""
    case, rules, facts = game.case, game.case.rules, _facts(game)
    mentioned = rules.mentioned(suspect, question)
    at_stake = rules.paying(mentioned, facts)
    answer = _replies(case, at_stake) or None
    if judge is not None and at_stake & rules.needing_quality:
        verdict = judge.judge(question, answer)
        quality, problem = verdict.score, verdict.problem
    else:
        quality, problem = _offline_score(question, answer) / MILLION, ""
    earned = rules.earned(mentioned, score_of(quality))
    response = _replies(case, rules.paying(earned, facts))
    message = {"do": "ask", "suspect": suspect, "message": question, "quality": quality}
    message.update({"response": response} if response else {})
    return Exchange(message, _rows(case, mentioned & facts), bool(at_stake & ~earned), problem)


def _offline_score(question: str, answer: str | None) -> int:
    """The player did not write the reply, so it neither holds a good question back nor carries a bare keyword."""
    alone = heuristic_score(question, None)
    return max(alone, heuristic_score(question, answer)) if question.split()[1:] else alone
