"""Words for the solver's questions: each message is tried on the rules before it is used."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof_runtime.detective.play.gates import each
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import DEPTHS, MILLION
from playproof_runtime.detective.solver.moves import Ask, Search
from playproof_runtime.json_codec import JsonObject

# The last is a private-use character, for when a keyword spans the others.
_SEPARATORS = (", ", "\n", "\U0010fffd")
FILLER = "…"


class Exchange(NamedTuple):
    """`topics` and `bonuses` are all that it could pay, whichever of them are still open.

    With `presented`, nothing is said: those items are shown.
    """

    suspect: str
    message: str
    response: str
    score: int | None
    topics: int
    bonuses: int
    presented: tuple[str, ...] = ()


def message_for(move: Exchange | Search) -> JsonObject:
    if isinstance(move, Search):
        return {"do": "search", "location": move.location, "depth": DEPTHS[move.depth]}
    if move.presented:
        return {"do": "present", "suspect": move.suspect, "evidence": list(move.presented)}
    said = {
        "message": move.message,
        "response": move.response,
        "quality": move.score and move.score // MILLION,
    }
    return {"do": "ask", "suspect": move.suspect, **said}


def exchange_of(rules: Rules, suspect: str, message: str, response: str, score: int | None) -> Exchange:
    topics = rules.earned(rules.mentioned(suspect, message, response), score)
    return Exchange(suspect, message, response, score, topics, rules.bonuses.met(suspect, message, response))


def worded(rules: Rules, ask: Ask) -> Exchange:
    """An exchange that earns exactly the question's topics and, if that can be avoided, no bonus."""
    if ask.presented:
        return Exchange(ask.suspect, "", "", None, ask.topics, 0, rules.item_ids(ask.presented))
    exact = []
    for message, response in _wordings(rules, ask):
        exchange = exchange_of(rules, ask.suspect, message, response, ask.score)
        if exchange.topics == ask.topics:
            if not exchange.bonuses:
                return exchange
            exact.append(exchange)
    return min(exact, key=lambda exchange: exchange.bonuses.bit_count())


def as_one_exchange(rules: Rules, first: Exchange, second: Exchange) -> Exchange:
    """Two exchanges with one suspect, as one."""
    message, response = (
        _SEPARATORS[0].join(filter(None, texts))
        for texts in ((first.message, second.message), (first.response, second.response))
    )
    return exchange_of(rules, first.suspect, message, response, first.score or second.score)


def _wordings(rules: Rules, ask: Ask) -> Iterator[tuple[str, str]]:
    texts = [separator.join(ask.keywords) for separator in _SEPARATORS]
    texts += [keyword for topic in each(ask.topics) for keyword in rules.topics[topic].row.keywords]
    yield from ((text, "") for text in texts)
    yield from ((FILLER, text) for text in texts)
    yield from ((text, text) for text in texts)
