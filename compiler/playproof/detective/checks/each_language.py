"""Runs a check on a case's words again for each of its translations."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from playproof.binding.model import Block, Model
from playproof.checking.checks import Check, Context, Finding
from playproof.detective.models import Case
from playproof.detective.translation.matching import Language, Match, languages_of
from playproof.detective.translation.passages import blocks_of
from playproof.detective.translation.word_lists import split_words
from playproof_runtime.detective.play import tables

_CHILDREN = ("suspects", "topics", "bonuses", "locations", "evidence")


def in_each_language(check: Check) -> Check:
    """What it finds in translated text stands at that text, and names the language."""

    def run(model: Model, context: Context) -> Iterator[Finding]:
        yield from check.run(model, context)
        case = model.enclosing(Case)
        for translated in context.once(_translated_cases, case) if case.translations else ():
            inner = context.once(_context_for, context, translated, context.has_table)
            inner.reported = context.reported
            for finding in check.run(translated.copies[model], inner):
                if not translated.spans.isdisjoint([finding.at, *(each.span for each in finding.related)]):
                    yield replace(
                        finding,
                        message=f"in `{translated.tag}`, {finding.message}",
                        about=translated.originals.get(finding.about),
                        fix=None,
                    )

    return replace(check, run=run)


class _TranslatedCase:
    """Copies of a case's models, with the text of one language and the places where that is written."""

    def __init__(self, case: Case, language: Language) -> None:
        self.tag = language.tag
        fields: dict[Block, list[Match]] = {}
        for match in language.current():
            if match.passage.form in ("text", "keywords"):
                fields.setdefault(match.passage.owner, []).append(match)
        self.spans = {match.span for matches in fields.values() for match in matches}
        self.copies: dict[Model, Model] = {}
        for block in reversed(list(blocks_of(case))):
            self.copies[block] = self._copy(block, fields.get(block, []))
        self.originals: dict[Model | None, Model] = {new: old for old, new in self.copies.items()}

    def _copy(self, block: Block, matches: list[Match]) -> Block:
        changes: dict[str, Any] = {
            name: tuple(self.copies[child] for child in getattr(block, name))
            for name in _CHILDREN
            if name in type(block).model_fields
        }
        if isinstance(block, Case) and block.culprit is not None:
            changes["culprit"] = culprit = copy(block.culprit)
            culprit.target = self.copies.get(culprit.target)
        spans = block.origin.spans
        for match in matches:
            name, text = match.passage.name, match.translated
            changes[name] = split_words(text) if match.passage.form == "keywords" else text
            spans = {key: span for key, span in spans.items() if not key.startswith(f"{name}.")}
            spans[name] = match.span
        return block.model_copy(update={**changes, "origin": replace(block.origin, spans=spans)})


def _translated_cases(case: Case) -> list[_TranslatedCase]:
    return [_TranslatedCase(case, language) for language in languages_of(case) if not language.is_own]


def _context_for(context: Context, translated: _TranslatedCase, has_table: bool) -> Context:
    inner = Context(context.policy, context.referrers)
    if has_table:
        inner.lowered(context.table(tables.Case).in_language(translated.tag), ())
    return inner
