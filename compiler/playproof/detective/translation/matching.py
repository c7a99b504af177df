"""Which of a translation's texts can be used, and why the others cannot."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from playproof.binding.model import Block
from playproof.detective.models import Case
from playproof.detective.models.translation import TranslatedText, Translation
from playproof.detective.translation.passages import Passage, passages_of, sentences_of
from playproof.detective.translation.sentences import built_in_sentences, is_english
from playproof.detective.translation.word_lists import split_words
from playproof_dsl.source import Span
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.languages import plain_tag

State = Literal["current", "missing", "changed", "fuzzy", "wrong_slots"]

_SLOT = re.compile(r"\{[^{}]*\}")


@dataclass(frozen=True)
class Match:
    """A passage, and what one language has for it."""

    passage: Passage
    entry: TranslatedText | None
    state: State

    @property
    def translated(self) -> str:
        return translated_text(self.entry) if self.entry else ""

    @property
    def span(self) -> Span:
        """Where it is translated, or should be."""
        return self.entry.span("translated") if self.entry else self.passage.span


@dataclass(frozen=True)
class Language:
    """`block` is None for the case's own language, unless that has a translation for Playproof's sentences."""

    tag: str
    block: Translation | None
    is_own: bool
    matches: tuple[Match, ...]

    def current(self) -> Iterator[Match]:
        return (match for match in self.matches if match.state == "current")


def languages_of(case: Case, table: tables.Case | None = None) -> list[Language]:
    """Its own first, if it names one. Playproof's sentences are known only from the table."""
    tags = {plain_tag(block.id): block.id for block in case.translations}
    if case.language:
        tags.pop(plain_tag(case.language), None)
    elif not tags:
        return []
    passages = [*passages_of(case), *(sentences_of(case, table) if table else ())]
    return [language_of(case, tag, passages) for tag in (case.language, *sorted(tags.values())) if tag]


def language_of(case: Case, tag: str, passages: Iterable[Passage]) -> Language:
    block = next((each for each in case.translations if plain_tag(each.id) == plain_tag(tag)), None)
    entries = {entry.id: entry for entry in block.texts} if block else {}
    is_own = plain_tag(tag) == plain_tag(case.language)

    def is_wanted(passage: Passage) -> bool:
        if passage.form != "sentence":
            return not is_own
        return passage.key in entries or not (is_english(tag) or passage.name in built_in_sentences(tag))

    matches = (
        Match(passage, entries.get(passage.key), _state(passage, entries.get(passage.key)))
        for passage in filter(is_wanted, passages)
    )
    return Language(tag, block, is_own, tuple(matches))


def _state(passage: Passage, entry: TranslatedText | None) -> State:
    text = translated_text(entry) if entry else ""
    if entry is None or not (split_words(text) if passage.form in ("keywords", "words") else text.strip()):
        return "missing"
    if not is_same_text(entry.original, passage.original):
        return "changed"
    if is_fuzzy(entry):
        return "fuzzy"
    return (
        "wrong_slots" if passage.form == "sentence" and slots(text) != slots(passage.original) else "current"
    )


def is_same_text(one: str, other: str) -> bool:
    """Editors and sheets change white space, and a translator need not look again for that."""
    return one.split() == other.split()


def slots(template: str) -> set[str]:
    return set(_SLOT.findall(template))


def translated_text(entry: TranslatedText) -> str:
    """A variant's row with an original and no translation must not get that of the base's other original."""
    is_for_another = _inherits(entry, "translated") and not _inherits(entry, "original")
    return "" if is_for_another else entry.translated


def is_fuzzy(entry: TranslatedText) -> bool:
    """A variant's own translation is not fuzzy because that of its base is."""
    return entry.fuzzy and (_inherits(entry, "translated") or not _inherits(entry, "fuzzy"))


def is_inherited(entry: TranslatedText) -> bool:
    return is_from_base(entry, "translated")


def is_from_base(block: Block, key: str) -> bool:
    """Whether this case is a variant, and has this field from its base."""
    around = [each for each in block.outwards() if isinstance(each, Block)]
    return _inherits(block, key) or any(
        _inherits(outer, inner.kind, inner.id) for inner, outer in pairwise(around)
    )


def _inherits(block: Block, key: str, id: str | None = None) -> bool:
    return (key, id) in block.origin.node.inherited
