"""How a trait's id reads in an English sentence: `key` as "had a key", and `left_handed` as "was left handed".

An id that starts with its verb, such as `is_a_nurse`, is always read correctly. For the others it is a guess.
"""

from __future__ import annotations

import re
from typing import NamedTuple

# By the first word of an id: the verb of the sentence, and what is kept of that word.
_VERBS = {
    **dict.fromkeys(("has", "had", "owns"), ("had", "")),
    **dict.fromkeys(("is", "was"), ("was", "")),
    **dict.fromkeys(("can", "could"), ("could", "")),
    **dict.fromkeys(("knows", "knew"), ("knew", "")),
    **dict.fromkeys(("wears", "wore", "wearing"), ("was", "wearing ")),
    **dict.fromkeys(("carries", "carried", "carrying"), ("was", "carrying ")),
    **{f"{verb}s": ("could", f"{verb} ") for verb in ("speak", "read", "drive", "ride", "play", "swim")},
}
_DETERMINED = re.compile(r"(?:an?|the|one|no|his|her|their) ")
_DESCRIPTION = re.compile(
    r"(?:.* )?(?:\w{2,}[^e ]ed|tall|short|small|thin|heavy|strong|weak|young|old|blind|deaf|lame|drunk|sober"
    r"|bald|blonde?|rich|poor|male|female|wet|dry|allergic|literate|\w*sick|ill|asleep|awake)"
    r"|(?:in|on|at|under|over|able to|afraid of|allergic to|\w{2,}[^e ]ed to|(?:tall|strong) enough) .*"
)
_KIND_OF_PERSON = re.compile(r"(?:an? )?(?:\w+ )?(?:smoker|drinker|swimmer|climber|doctor|heir|man|woman)")
_COUNTED = re.compile(
    r"(?:.* )?(?:\w*key|motive|alibi|grudge|weapon|gun|pistol|knife|car|boat|\w*card|badge|licen[cs]e|ticket"
    r"|limp|beard|scar|tattoo)(?: (?:to|for|of|against) .*)?"
)


class TraitWords(NamedTuple):
    """`words` are a template of their own, as a trait has no title."""

    verb: str
    words: str


def trait_in_words(trait: str) -> TraitWords:
    words = trait.replace("_", " ")
    first, _, rest = words.partition(" ")
    verb, kept = _VERBS.get(first, ("", ""))
    if verb and (kept or rest):
        words = (kept + rest).strip()
    elif _KIND_OF_PERSON.fullmatch(words) or (_DESCRIPTION.fullmatch(words) and not _DETERMINED.match(words)):
        verb = "was"
    else:
        verb = "had"
    noun = {"had": _COUNTED, "was": _KIND_OF_PERSON}.get(verb)
    if noun and noun.fullmatch(words) and not _DETERMINED.match(words):
        words = f"{'an' if words.startswith(('a', 'e', 'i', 'o', 'u', 'heir')) else 'a'} {words}"
    return TraitWords(verb, words)
