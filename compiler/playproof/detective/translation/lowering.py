"""Adds a case's languages to its table. Only texts that are up to date reach it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from playproof.detective import models
from playproof.detective.deduction.wording import THE_PLACE, needs_article
from playproof.detective.translation.matching import Language, languages_of
from playproof.detective.translation.passages import sentences_of, words_sought
from playproof.detective.translation.sentences import built_in_sentences, is_english
from playproof.detective.translation.word_lists import split_words
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.languages import text_key
from playproof_runtime.expression import Expression


def with_languages(table: tables.Case, case: models.Case) -> tables.Case:
    own, *others = languages_of(case, table)
    used = [sentence.name for sentence in sentences_of(case, table)]
    usual = _translation(table, own, used, {})
    translations = [_translation(table, language, used, usual.templates) for language in others]
    if usual.templates:
        translations.insert(0, usual)
    return replace(table, language=own.tag, translations=tuple(translations))


def _translation(
    table: tables.Case, language: Language, used: list[str], fallback: Mapping[str, str]
) -> tables.Translation:
    texts, keywords, templates, words = {}, {}, {}, dict[str, dict[str, tuple[str, ...]]]()
    for match in language.current():
        passage, text = match.passage, match.translated
        if passage.form == "text":
            texts[passage.key] = text
        elif passage.form == "keywords":
            keywords[models.path_of(passage.owner)] = split_words(text)
        elif passage.form == "words":
            words.setdefault(passage.owner.id, {})[passage.name] = split_words(text)
        else:
            templates[passage.name] = text.strip()
    if used:
        templates = {**_usual_templates(table, language, used, texts, fallback), **templates}
    when = {bonus.id: _reworded(bonus.when, words[bonus.id]) for bonus in table.bonuses if bonus.id in words}
    return tables.Translation(language.tag, texts, keywords, when, templates)


def _usual_templates(
    table: tables.Case,
    language: Language,
    used: list[str],
    texts: Mapping[str, str],
    fallback: Mapping[str, str],
) -> dict[str, str]:
    """The compiler put "the" before a place by its original title, so each language must decide that again."""
    bare = {THE_PLACE: "{place}"}
    if not is_english(language.tag):
        built_in = built_in_sentences(language.tag)
        known = {template: built_in[template] for template in used if template in built_in}
        return {**fallback, **known, **bare} if known or fallback or language.block else {}
    if language.is_own:
        return {}
    titles = {row.id: texts.get(text_key("location", row.id, "title"), row.title) for row in table.locations}
    return {
        **bare,
        **{f"location.{id}": f"the {title}" for id, title in titles.items() if needs_article(title)},
    }


def _reworded(when: Expression, words: Mapping[str, tuple[str, ...]]) -> Expression:
    """Any of a word's translations will do in its place."""
    if (sought := words_sought(when)) not in words:
        return replace(when, operands=tuple(_reworded(part, words) for part in when.operands))
    tests = (
        replace(when, operands=(when.operands[0], Expression("literal", each, ()))) for each in words[sought]
    )
    return Expression("or", None, tuple(tests))
