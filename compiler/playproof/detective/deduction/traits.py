"""How a trait's id reads in an English sentence: `key` as "had a key", and `left_handed` as "was left handed"."""

from __future__ import annotations

import re
from typing import NamedTuple

_VERBS = {"has": "had", "is": "was", "was": "was", "can": "could", "knows": "knew", "knew": "knew"}
_DETERMINED = re.compile(r"(?:an?|the|one|no|his|her|their) ")
_ADJECTIVE = re.compile(
    r"(?:.* )?(?:\w{2,}[^e ]ed|tall|short|small|thin|heavy|strong|weak|young|old|blind|deaf|lame|drunk|sober"
    r"|bald|blonde?|rich|poor|male|female|wet|dry|allergic|literate)|able to .*"
)
_COUNTED = re.compile(
    r"(?:.* )?(?:\w*key|motive|alibi|grudge|weapon|gun|knife|car|boat|\w*card|badge|limp|beard|scar|tattoo)"
    r"(?: (?:to|for|of|against) .*)?"
)


class TraitWords(NamedTuple):
    """`words` are a template of their own, as a trait has no title."""

    verb: str
    words: str


def trait_in_words(trait: str) -> TraitWords:
    words = trait.replace("_", " ")
    first, _, rest = words.partition(" ")
    if first in _VERBS and rest:
        verb, words = _VERBS[first], rest
    else:
        verb = "was" if _ADJECTIVE.fullmatch(words) and not _DETERMINED.match(words) else "had"
    if verb == "had" and _COUNTED.fullmatch(words) and not _DETERMINED.match(words):
        words = f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
    return TraitWords(verb, words)
