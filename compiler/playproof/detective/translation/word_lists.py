"""Keywords as one text with commas, which is how a translator sees them."""

from __future__ import annotations

import re
from collections.abc import Iterable

_COMMAS = ",，、،\n"
_WORD = re.compile(rf'[^\S\n]*+(?:"((?:[^"]|"")*+)"[^\S\n]*+(?=[{_COMMAS}]|\Z)|([^{_COMMAS}]++))')
_NEEDS_QUOTES = re.compile(rf'[{_COMMAS}]|^["\s]|\s\Z')


def joined_words(words: Iterable[str]) -> str:
    return ", ".join(
        '"' + word.replace('"', '""') + '"' if _NEEDS_QUOTES.search(word) else word for word in words
    )


def split_words(text: str) -> tuple[str, ...]:
    """Quotes keep a comma inside a word, or a space at its end."""
    words = (inside.replace('""', '"') or bare.strip() for inside, bare in _WORD.findall(text))
    return tuple(word for word in words if word.strip())
