"""A case in another language: the same rules, with other text and other keywords."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from playproof_runtime.detective.play.phrases import Phrase, Title
from playproof_runtime.detective.play.rows import CaseRows, Suspect, Topic, Translation
from playproof_runtime.errors import Refused
from playproof_runtime.expression import is_operation

Row = TypeVar("Row")
CaseT = TypeVar("CaseT", bound=CaseRows)

# All that `Translation.texts` can replace, so that it never reaches a rule.
TEXT_FIELDS = {
    "case": ("title", "description", "victim"),
    "suspect": ("title", "description"),
    "topic": ("title", "description", "reply"),
    "bonus": ("title", "description"),
    "location": ("title", "description"),
    "evidence": ("title", "description", "significance", "hint"),
}


def plain_tag(language: str) -> str:
    """`pt_BR` and `pt-br` are one language."""
    return language.lower().replace("_", "-")


def language_for(case: CaseRows, wanted: str | None) -> str:
    """The case's name for a language. `en-GB` falls back on `en`, and None is the case's own."""
    if wanted is None:
        return case.language
    known = {plain_tag(language): language for language in case.languages}
    tag = plain_tag(wanted)
    for plain in sorted(known, key=len, reverse=True):
        if tag == plain or tag.startswith(f"{plain}-"):
            return known[plain]
    offered = f"it has {', '.join(case.languages)}" if known else "it names no language"
    detail = f"`{case.id}` has no language `{wanted[:40]}`; {offered}"
    raise Refused("unknown_language", detail, languages=list(case.languages))


def translated(case: CaseT, translation: Translation) -> CaseT:
    """What the translation lacks stays as it is. The result is in that language alone."""

    def row(kind: str, name: str, original: Row, **changes: Any) -> Row:
        for field in TEXT_FIELDS[kind]:
            if (key := text_key(kind, name, field)) in translation.texts:
                changes[field] = translation.texts[key]
        return replace(original, **changes)  # type: ignore[type-var]

    def slot(value: str | Title | Phrase) -> str | Title | Phrase:
        if isinstance(value, Title):
            return translation.templates.get(f"{value.kind}.{value.id}", value)
        return phrase(value) if isinstance(value, Phrase) else value

    def phrase(said: Phrase) -> Phrase:
        template = translation.templates.get(said.template, said.template)
        return Phrase(template, {name: slot(value) for name, value in said.slots.items()})

    def topic(suspect: Suspect, each: Topic) -> Topic:
        name = f"{suspect.id}.{each.id}"
        keywords = translation.keywords.get(name, each.keywords)
        return row("topic", name, each, keywords=keywords, statement=tuple(map(phrase, each.statement)))

    return row(
        "case",
        "",
        case,
        language=translation.language,
        translations=(),
        suspects=tuple(
            row("suspect", each.id, each, topics=tuple(topic(each, one) for one in each.topics))
            for each in case.suspects
        ),
        bonuses=tuple(
            row("bonus", each.id, each, when=translation.when.get(each.id, each.when))
            for each in case.bonuses
        ),
        locations=tuple(row("location", each.id, each) for each in case.locations),
        evidence=tuple(
            row("evidence", each.id, each, shows=tuple(map(phrase, each.shows))) for each in case.evidence
        ),
        reasons=tuple(map(phrase, case.reasons)),
    )


def text_key(kind: str, name: str, field: str) -> str:
    """Such as `title`, `suspect.ines.title` or `topic.ines.alibi.reply`."""
    return field if kind == "case" else f"{kind}.{name}.{field}"


def language_faults(case: CaseRows) -> Iterator[str]:
    tags = [plain_tag(translation.language) for translation in case.translations]
    if tags and not (case.language and all(tags) and len(set(tags)) == len(tags)):
        yield "a case with translations needs a `language`, and each of them a different one"
    asked = {f"{row.id}.{topic.id}" for row in case.suspects for topic in row.topics if topic.keywords}
    for translation in case.translations:
        for name, keywords in translation.keywords.items():
            if name not in asked or not keywords:
                yield f"in `{translation.language}`, topic `{name}` cannot gain or lose its keywords"
            if not all(keyword.strip() for keyword in keywords):
                yield f"in `{translation.language}`, topic `{name}` has a blank keyword"
        for name, when in translation.when.items():
            if not all(is_operation(part.op) for part in when.walk()):
                yield f"in `{translation.language}`, bonus `{name}` uses an unknown operation"
