"""How each bonus can be earned. A loss must hold with every bonus that might be, and a win use only sure ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice, product

from playproof.detective.proof.exchanges import FILLER, Exchange, exchange_of, worded
from playproof.detective.proof.satisfiable import alternatives_of, can_hold, for_suspect
from playproof_runtime.detective.play.gates import Gate, each, joined
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import failing_score, questions_of
from playproof_runtime.expression import Expression

_LONGEST_PADDING = 2000
_MOST_PHRASES = 8
_MOST_TRIALS = 600


class BonusClaims:
    """`exchanges` holds one for each bonus and each suspect from whom words were found to earn it.

    `unsure` are the bonuses that some suspect might pay, but for which no words were found. In `rules`, a bonus
    waits for a suspect who is not proved never to pay it.
    """

    def __init__(self, rules: Rules) -> None:
        self.exchanges: list[Exchange] = []
        self.unsure = 0
        payers: dict[int, list[Gate]] = {fact: [] for fact in rules.bonuses.rows}
        for suspect, facts in rules.bonuses.facts.items():
            for fact in facts.values():
                when = for_suspect(rules.bonuses.rows[fact].when, rules.bonuses.names[suspect])
                if not can_hold(when):
                    continue
                payers[fact].append(rules.suspect_gates[suspect])
                if (exchange := _earning(rules, suspect, fact, when)) is None:
                    self.unsure |= fact
                else:
                    self.exchanges.append(exchange)
        self.rules = copy(rules)
        self.rules.bonus_gates = {fact: joined(False, 0, gates) for fact, gates in payers.items()}


def bonus_that_may_block_the_emergency(luckiest: Puzzle) -> str | None:
    """One that comes with every wording of some question, where the emergency AP need a balance of 0.

    If a search costs 1 AP, the player can always waste what the bonus paid.
    """
    rules = luckiest.rules
    if not (rules.emergency_needs_zero and rules.case.ap.emergency and rules.all_bonuses) or 1 in rules.costs:
        return None
    asks = (ask for ask in questions_of(rules).simple if ask.topics & luckiest.reachable)
    earned = (rules.bonuses.rows[fact] for ask in asks for fact in each(worded(rules, ask).bonuses))
    return next((bonus.id for bonus in earned if bonus.reward), None)


def _earning(rules: Rules, suspect: str, bonus: int, when: Expression) -> Exchange | None:
    """If it can be done, an exchange that earns nothing else."""
    found = []
    names = rules.bonuses.names[suspect]
    rows = [row["name"] for key in ("other_suspects", "places") for row in names[key]]
    for message, response in islice(_trials(when, rows), _MOST_TRIALS):
        if rules.bonuses.met(suspect, message, response, ~bonus):
            found.append(exchange_of(rules, suspect, message, response, failing_score(rules)))
            if (found[-1].topics, found[-1].bonuses) == (0, bonus) or len(found) > _MOST_PHRASES:
                break
    return min(found, key=lambda each: (each.topics.bit_count(), each.bonuses.bit_count()), default=None)


def _trials(when: Expression, names: list[str]) -> Iterator[tuple[str, str]]:
    """Messages and responses made of the words and lengths in a condition: first for each way to meet it."""
    for claims in alternatives_of(when, True) or ():
        messages, responses = (
            _phrases(
                [(test, wanted) for test, wanted in claims if Expression("name", name, ()) in test.walk()]
            )
            for name in ("message", "response")
        )
        yield from product(messages, responses)
    phrases = _phrases([(when, True)], names)
    yield from ((message, response) for response, message in product(phrases, repeat=2))


def _phrases(claims: list[tuple[Expression, bool]], names: Iterable[str] = ()) -> list[str]:
    literals = [
        (part.value, wanted != (test.op == "!="))
        for test, wanted in claims
        for part in test.walk()
        if part.op == "literal"
    ]
    words = list(dict.fromkeys(value for value, wanted in literals if wanted and isinstance(value, str)))
    numbers = [value for value, _ in literals if type(value) is int and 0 <= value < _LONGEST_PADDING]
    lengths = [0, *(number + more for number in numbers[:_MOST_PHRASES] for more in (1, 0)), 1]
    texts = [" ".join(words), " ".join([*words, *names]), *words[:_MOST_PHRASES], ""]
    return list(dict.fromkeys(text.ljust(length, FILLER) for length in lengths for text in texts))
