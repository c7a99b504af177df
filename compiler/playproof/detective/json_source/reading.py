"""A JSON file as the syntax tree that the same cases in `.play` would have."""

from __future__ import annotations

from pathlib import PurePath

from playproof.detective.forms.languages import LANGUAGE_TAG
from playproof.detective.json_source.conversion import Conversion
from playproof.detective.json_source.languages import add_translations
from playproof.detective.json_source.server import in_own_form, is_in_servers_shape
from playproof.detective.json_source.values import Context
from playproof.detective.models import Case
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.located_json import Located, read_json
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import clean


def read_cases(source: Source) -> tree.Document:
    document = tree.Document(source, [], [], [])
    try:
        top = read_json(source, document.diagnostics)
    except Fault as fault:
        document.diagnostics.append(fault.diagnostic)
        document.items.append(tree.Broken(Span(source, 0, len(source.text))))
        return document
    name = clean(PurePath(source.name).stem)
    cases = {name: top}
    if isinstance(top.plain, list):
        cases = {f"{name}-{index + 1}": case for index, case in top.parts.items()}
    for fallback_id, case in cases.items():
        context = Context(document.diagnostics, language=_language_of(case))
        if is_in_servers_shape(case):
            case = in_own_form(case, context)
        context.note_ids(Case, case)
        block = Conversion(context).block(Case, case, fallback_id)
        add_translations(block, context)
        document.items.append(block)
    return document


def _language_of(case: Located) -> str:
    tag = case.parts["language"].plain if "language" in case.parts else None
    return tag if isinstance(tag, str) and LANGUAGE_TAG.fullmatch(tag) else ""
