"""Sentences that the compiler has worked out, kept as templates so that they can be put in any language."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

# "The study" is "the study" inside a sentence.
_ARTICLE = re.compile(r"^(?:The |An? (?=[a-z]))")
_SLOT = re.compile(r"\{([a-z]+)\}")
# A Korean particle has one form after a consonant and another after a vowel. A template gives both.
_PARTICLE = re.compile(r"([가-힣])(은\(는\)|이\(가\)|을\(를\)|과\(와\))")


@dataclass(frozen=True)
class Title:
    """Stands for the title of a row."""

    kind: Literal["suspect", "location", "evidence"]
    id: str


Titles = Mapping[Title, str]


@dataclass(frozen=True)
class Phrase:
    """`template` is one of the compiler's fixed texts, such as `{who} was at {place} at {time}`."""

    template: str
    slots: dict[str, str | Title | Phrase]

    def text(self, titles: Titles) -> str:
        def filled(slot: re.Match[str]) -> str:
            value = self.slots.get(slot[1], slot[0])
            if isinstance(value, Phrase):
                return value.text(titles)
            return (
                _ARTICLE.sub(lambda the: the[0].lower(), titles[value]) if isinstance(value, Title) else value
            )

        return _SLOT.sub(filled, self.template)

    def sentence(self, titles: Titles) -> str:
        text = _PARTICLE.sub(_with_particle, self.text(titles))
        return f"{text[:1].upper()}{text[1:]}."

    def titles(self) -> Iterator[Title]:
        for value in self.slots.values():
            if isinstance(value, Phrase):
                yield from value.titles()
            elif isinstance(value, Title):
                yield value


def _with_particle(found: re.Match[str]) -> str:
    ends_in_consonant = (ord(found[1]) - ord("가")) % 28 != 0
    return found[1] + found[2][0 if ends_in_consonant else 2]
