"""How an exchange is scored, in parts per million."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from unicodedata import category, east_asian_width

from playproof_runtime.detective.tables import MILLION
from playproof_runtime.text import fold

# The substance of a full question and a full answer, in Latin letters.
FULL_QUESTION = 28
FULL_ANSWER = 40
# A Hangul syllable or a Han character says about as much as three Latin letters.
WIDE_LETTER = 3
# A judge reads this much of each text, so that a huge one costs no more than a long one.
READ_CHARACTERS = 2000


def score_of(quality: object) -> int | None:
    """A host's score, rounded down; None, which never passes, unless it is a number from 0 to 1."""
    if isinstance(quality, bool) or not isinstance(quality, (int, float, Fraction)) or not 0 <= quality <= 1:
        return None
    # By way of its decimal spelling, because the float nearest to 0.6 lies just under it.
    return int(Fraction(str(quality)) * MILLION)


def heuristic_score(message: str, response: str | None) -> int:
    """Measures substance: letters that do not repeat what the exchange has already said.

    The answer weighs three quarters. Where the host has no answer to give, the question stands alone.
    """
    said: set[str] = set()
    question = _substance(message, said, FULL_QUESTION)
    if response is None:
        return question
    return (question + 3 * _substance(response, said, FULL_ANSWER)) // 4


def _substance(text: str, said: set[str], full: int) -> int:
    weight = 0
    for run in _letter_runs(text):
        if run not in said:
            said.add(run)
            weight += WIDE_LETTER if east_asian_width(run[-1]) == "W" else 1
    return min(weight, full) * MILLION // full


def _letter_runs(text: str) -> Iterator[str]:
    """Each letter, mark or digit with the two before it. Spaces mean nothing, as many scripts have none."""
    run = ""
    for character in fold(text[:READ_CHARACTERS]):
        if category(character)[0] in "LMN":
            run = run[-2:] + character
            yield run
