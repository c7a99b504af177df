"""Checks that each translation is complete and up to date."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.checking.checks import Context, Finding, block, check
from playproof.detective.checks.examples import evening, in_german, variant
from playproof.detective.forms.languages import LANGUAGE_TAG, TAG_ADVICE
from playproof.detective.models import Case
from playproof.detective.models.translation import MAX_LANGUAGES, Translation
from playproof.detective.translation.matching import (
    Language,
    Match,
    is_inherited,
    languages_of,
    slots,
    translated_text,
)
from playproof.detective.translation.passages import SENTENCE
from playproof_dsl.diagnostics import Related, counted, listed, nearest, quoted
from playproof_dsl.limits import MAX_SEARCHES
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.languages import plain_tag

_VICTIM = 'victim: "The master"'


def languages_in(case: Case, context: Context) -> list[Language]:
    return context.once(languages_of, case, context.table(tables.Case))


def _command(language: Language) -> str:
    return f"`playproof translate --language {language.tag}`"


def _victim(*more: str) -> list[str]:
    return block("text victim", 'original: "The master"', 'translated: "Der Hausherr"', *more)


_TRANSLATED = in_german(*_victim(), rules=(_VICTIM,))


@check("bad-language", "error", on=Case, integrity=True, bad=variant("translation de {}"), good=in_german())
def bad_language(case: Case, context: Context) -> Iterator[Finding]:
    """A case with translations does not name its own language, or a translation is not named by a language tag.

    A host asks for a language by its tag, and for the case's own too.
    """
    if case.translations and not case.language:
        message = f"case `{case.id}` has a translation, but does not say which language it is written in"
        yield Finding(message, about=case.translations[0], help="add `language: ko`, or whichever it is")
    seen: dict[str, Translation] = {}
    for each in case.translations[:MAX_LANGUAGES]:
        if not LANGUAGE_TAG.fullmatch(each.id):
            yield Finding(f"{quoted(each.id)} is not a language tag", about=each, help=TAG_ADVICE)
        elif (first := seen.setdefault(plain_tag(each.id), each)).id != each.id:
            related = (Related(first.span(), "this is the first"),)
            message = f"`{each.id}` and `{first.id}` are the same language"
            yield Finding(message, about=each, related=related, help="spell both alike, or keep one")
    for each in case.translations[MAX_LANGUAGES:][:1]:
        yield Finding(f"a case may have {MAX_LANGUAGES} translations at most", about=each)


def _is_missing(match: Match) -> bool:
    """What a variant inherits and cannot use is missing in the variant. In its base it may be right."""
    is_lacking = match.entry is None or match.state == "missing" or is_inherited(match.entry)
    return is_lacking and match.state != "current" and not match.passage.is_optional


@check(
    "missing-translation",
    "warning",
    on=Case,
    needs_tables=True,
    bad=in_german(rules=(_VICTIM,)),
    good=_TRANSLATED,
)
def missing_translation(case: Case, context: Context) -> Iterator[Finding]:
    """Some of a case's text has no translation.

    Players get it in the case's own language. A variant needs translations of its own for the text that it
    changes. Sentences about facts ship in English and Korean, and need translating for any other language.
    """
    for language in languages_in(case, context):
        if missing := [match for match in language.matches if _is_missing(match)]:
            first, keys = missing[0], listed(match.passage.key for match in missing)
            is_in_a_file = first.entry is not None and not is_inherited(first.entry)
            yield Finding(
                f"case `{case.id}` lacks {counted(len(missing), 'text')} in `{language.tag}`: {keys}",
                at=first.span
                if is_in_a_file
                else case.span("language")
                if language.is_own
                else first.passage.span,
                about=language.block,
                label=f"players get this in `{'en' if language.is_own else case.language}`",
                help=f"{_command(language)} writes what is missing into a file for a translator",
            )


def _own_matches(case: Case, context: Context, *states: str) -> Iterator[tuple[Language, Match]]:
    for language in languages_in(case, context):
        for match in language.matches:
            if match.state in states and match.entry is not None and not is_inherited(match.entry):
                yield language, match


@check(
    "outdated-translation",
    "warning",
    on=Case,
    needs_tables=True,
    bad=in_german(*_victim("fuzzy: yes"), rules=(_VICTIM,)),
    good=_TRANSLATED,
)
def outdated_translation(case: Case, context: Context) -> Iterator[Finding]:
    """A text has changed since it was translated, or its translation is marked as fuzzy.

    An old translation of a clue could tell players something false, so they get the case's own text.
    """
    for language, match in _own_matches(case, context, "changed", "fuzzy"):
        assert match.entry is not None
        if match.state == "fuzzy":
            reason, advice = "it is marked as fuzzy", "review it, and remove the mark"
        elif match.entry.original:
            reason = "the original has changed"
            advice = f"{_command(language)} brings its file up to date, and marks it for review"
        else:
            reason, advice = "it does not say what it translates", "copy the case's text into `original`"
        yield Finding(
            f"the `{language.tag}` text of {quoted(match.passage.key)} is not used, because {reason}",
            at=match.span,
            about=match.entry,
            related=(Related(match.passage.span, "the case has this"),)
            if match.passage.form != "sentence"
            else (),
            help=advice,
        )


@check(
    "unused-translation",
    "warning",
    on=Case,
    needs_tables=True,
    bad=in_german(*_victim()),
    good=_TRANSLATED,
)
def unused_translation(case: Case, context: Context) -> Iterator[Finding]:
    """A translation has text for something that the case does not have.

    It was removed or renamed, or it is a rule, which is the same in every language.
    """
    for language in languages_in(case, context):
        known = {match.passage.key for match in language.matches}
        lacking = [match.passage.key for match in language.matches if match.state == "missing"]
        unused = [
            entry
            for entry in (language.block.texts if language.block else ())
            if entry.id not in known and not entry.id.startswith(SENTENCE)
            if translated_text(entry) and not is_inherited(entry)
        ]
        reason = "that is its own language" if language.is_own else "it has no such text"
        for number, entry in enumerate(unused):
            meant = nearest(entry.id, lacking) if number < MAX_SEARCHES else None
            yield Finding(
                f"case `{case.id}` does not use the `{language.tag}` text of {quoted(entry.id)}: {reason}",
                about=entry,
                label=f"did you mean `{meant}`?" if meant else "",
                help=f"remove it; in a PO file or a sheet, {_command(language)} sets it aside",
            )


def _sentence(translated: str) -> str:
    original = "the crime happened at {place}"
    text = block(f'text "{SENTENCE}{original}"', f'original: "{original}"', f'translated: "{translated}"')
    return evening("language: en", *block("translation en", *text))


@check(
    "wrong-placeholder",
    "warning",
    on=Case,
    needs_tables=True,
    bad=_sentence("the deed was done in {room}"),
    good=_sentence("the deed was done in {place}"),
)
def wrong_placeholder(case: Case, context: Context) -> Iterator[Finding]:
    """The translation of a sentence about facts has other placeholders than its original.

    It would leave out a name or a time that the player needs, so it is not used.
    """
    for language, match in _own_matches(case, context, "wrong_slots"):
        wanted, found = (listed(sorted(slots(each))) for each in (match.passage.original, match.translated))
        yield Finding(
            f"this `{language.tag}` sentence has {found or 'no placeholder'}, and needs {wanted or 'none'}",
            at=match.span,
            about=match.entry,
            help="keep each placeholder as it is spelt; their order is free",
        )


CODES = (bad_language, missing_translation, outdated_translation, unused_translation, wrong_placeholder)
