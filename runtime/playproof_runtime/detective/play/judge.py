"""How an exchange is scored, in parts per million."""

from __future__ import annotations

import re
from fractions import Fraction
from unicodedata import category

from playproof_runtime.detective.play.rows import MILLION
from playproof_runtime.text import fold

# The substance of a full question and a full answer, in Latin letters.
FULL_QUESTION = 28
FULL_ANSWER = 40
# A Hangul syllable or a Han character says about as much as three Latin letters.
WIDE_LETTER = 3
_WIDE = re.compile(
    "[\u1100-\u115f\u3005-\u3229\u3251-\ua48c\ua960-\ua97c\uac00-\ud7a3\uf900-\ufad9"
    "\U00016fe0-\U0001b2fb\U00020000-\U0003fffd]"
)
# A judge reads this much of each text, so that a huge one costs no more than a long one.
READ_CHARACTERS = 2000
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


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
    fresh = _letter_runs(text) - said
    said |= fresh
    wide = 0 if text.isascii() else len(_WIDE.findall("".join(run[-1] for run in fresh)))
    return min(len(fresh) + (WIDE_LETTER - 1) * wide, full) * MILLION // full


def _letter_runs(text: str) -> set[str]:
    """Each letter, mark or digit with the two before it. Spaces mean nothing, as many scripts have none."""
    text = fold(text[:READ_CHARACTERS])
    if text.isascii():
        letters = text.encode().translate(None, _ASCII_NON_LETTERS).decode()
    else:
        letters = "".join([character for character in text if category(character)[0] in "LMN"])
    runs = [letters[start : start + 3] for start in range(len(letters) - 2)]
    return {letters[:1], letters[:2], *runs} if letters else set()
