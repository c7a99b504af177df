"""All that there is to translate in a case."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from playproof.binding.model import Block, members
from playproof.contract.game import BUILT_IN_TEMPLATES
from playproof.detective.deduction.traits import trait_in_words
from playproof.detective.deduction.wording import THE_PLACE
from playproof.detective.models import Bonus, Case, Topic, path_of
from playproof.detective.translation.word_lists import joined_words
from playproof_dsl.source import Span
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.languages import TEXT_FIELDS, text_key
from playproof_runtime.detective.play.phrases import Phrase
from playproof_runtime.expression import Expression

SENTENCE = "sentence."

_KEYWORDS = "The topic fires when a player types one of these. Give any number, with commas between them."
_WORDS = "The bonus looks for this in an exchange. Give any number of words, with commas between them."
_TRAIT = "A trait, in sentences such as: Ada {} {}."
_SENTENCE = "Part of a sentence about facts. Keep each {name}. The capital and the full stop are added."


@dataclass(frozen=True)
class Passage:
    """One text, under the key by which translations know it.

    `name` is the field that holds it or else the words or the template itself. An optional one is offered to
    translators, but nobody is told that it is missing.
    """

    key: str
    form: Literal["text", "keywords", "words", "trait", "sentence"]
    original: str
    owner: Block
    name: str
    span: Span
    context: str
    is_optional: bool = False


def blocks_of(case: Case) -> Iterator[Block]:
    yield case
    for suspect in case.suspects:
        yield from (suspect, *suspect.topics)
    yield from (*case.bonuses, *case.locations, *case.evidence)


def passages_of(case: Case) -> Iterator[Passage]:
    """What the designer wrote, in the order of the case."""
    for block in blocks_of(case):
        yield from _fields(block)
        if isinstance(block, Topic) and block.refutes is None:
            key, words = text_key("topic", path_of(block), "keywords"), joined_words(block.keywords)
            if words:
                yield Passage(key, "keywords", words, block, "keywords", block.span("keywords"), _KEYWORDS)
        if isinstance(block, Bonus):
            yield from _bonus_words(block)
    for trait in case.traits:
        verb, words = trait_in_words(trait)
        note = _TRAIT.format(verb, words)
        yield Passage(f"trait.{trait}", "trait", words, case, words, case.span("traits"), note)


def _fields(block: Block) -> Iterator[Passage]:
    for name in TEXT_FIELDS[block.kind]:
        written = getattr(block, name)
        if written.strip() or name == "title":
            about = members(type(block))[name].description
            context = f"The {name} of {block.kind} `{block.title or path_of(block)}`. {about}"
            # An id stands in for a missing title. One such as `alibi` was never meant as text, but `행적` is.
            is_optional = not written.strip() and block.id.isascii()
            key, original = text_key(block.kind, path_of(block), name), written or block.id
            yield Passage(key, "text", original, block, name, block.span(name), context, is_optional)


def _bonus_words(bonus: Bonus) -> Iterator[Passage]:
    span = bonus.span("when")
    # A host's template has the words that this host looks for, whatever the language.
    is_optional = span.source.name == BUILT_IN_TEMPLATES
    for words in dict.fromkeys(filter(None, map(words_sought, bonus.when.walk()))):
        key, original = f"bonus.{bonus.id}.when.{words.replace(' ', '_')}", joined_words([words])
        yield Passage(key, "words", original, bonus, words, span, _WORDS, is_optional)


def words_sought(part: Expression) -> str:
    """The `why` of `message contains "why"`. Empty for any other part of a condition."""
    if part.op != "contains":
        return ""
    whole, words = part.operands
    is_exchange = whole.op == "name" and whole.value in ("message", "response")
    return words.value if is_exchange and words.op == "literal" and isinstance(words.value, str) else ""


def sentences_of(case: Case, table: tables.Case) -> Iterator[Passage]:
    """Playproof's own templates, as far as this case uses them. They are in English."""
    pending = [
        *(said for suspect in table.suspects for topic in suspect.topics for said in topic.statement),
        *(said for item in table.evidence for said in item.shows),
        *table.reasons,
    ]
    for said in pending:
        pending += [value for value in said.slots.values() if isinstance(value, Phrase)]
    traits = {trait_in_words(trait).words for trait in case.traits}
    for template in sorted({said.template for said in pending} - traits - {THE_PLACE}):
        yield Passage(f"{SENTENCE}{template}", "sentence", template, case, template, case.span(), _SENTENCE)
