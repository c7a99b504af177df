"""How text is compared, the same in every game and port. docs/porting.md gives the steps."""

import re
from functools import lru_cache
from unicodedata import normalize

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("`\xb4\u02bb\u02bc\u2018\u2019\u201a\u201b\u2032\u2039\u203a\uff40", "'")
    | dict.fromkeys("\xab\xbb\u201c\u201d\u201e\u201f\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
)
_SPACES = re.compile("[\t-\r \x85\u1680\u2028\u2029]+")
# Vietnamese writes the tone of oa, oe and uy on either vowel. In other pairs its place tells words apart.
_EARLY_TONE = re.compile("(o(?=.[ae])|u(?=.y))([\u0300\u0301\u0303\u0309\u0323])(.)")
_DOTLESS_I = "\u0131"
_LONGEST_REMEMBERED = 100

# A text with its capital I read as i, and with it read as the Turkish dotless one.
Spellings = tuple[str, str]


def nfc(text: str) -> str:
    return normalize("NFC", text)


def fold(text: str) -> str:
    """Unicode's full case folding, made of steps that every language has. The result is in NFC."""
    if text.isascii():
        return text.lower()
    parts = (part.lower().upper().lower() for part in nfc(text).split(_DOTLESS_I))
    return nfc(_DOTLESS_I.join(parts).replace("\u03c2", "\u03c3"))


def spellings(text: str) -> Spellings:
    """What is left of a text without the differences that come from a keyboard."""
    if text.isascii() and text.isprintable() and "`" not in text and "  " not in text:
        usual = text.lower()
        return usual, text.replace("I", _DOTLESS_I).lower() if "I" in text else usual
    # A keyword that became empty would be in every text.
    visible = INVISIBLE.sub("", text) or text
    text = _SPACES.sub(" ", normalize("NFKC", visible.translate(_PLAIN_PUNCTUATION)))
    usual = _letters(text)
    return usual, _letters(text.replace("I", _DOTLESS_I)) if "I" in text else usual


def _letters(text: str) -> str:
    apart = normalize("NFD", fold(text)).replace("i\u0307", "i")
    return nfc(_EARLY_TONE.sub(r"\1\3\2", apart))


def occurs(part: Spellings, whole: Spellings) -> bool:
    return part[0] in whole[0] or part[1] in whole[1]


def recurring(texts: list[Spellings]) -> set[Spellings]:
    """Those of the texts that occur in another of them."""
    usual, turkish = ("\n".join(text[way] for text in texts) for way in (0, 1))
    return {text for text in texts if usual.count(text[0]) > 1 or turkish.count(text[1]) > 1}


_remembered_spellings = lru_cache(maxsize=1024)(spellings)


def contains(whole: str, part: str) -> bool:
    # A bonus looks for the same few words in every exchange. A long part may be a player's text.
    spell = _remembered_spellings if len(part) <= _LONGEST_REMEMBERED else spellings
    return occurs(spell(part), spellings(whole))
