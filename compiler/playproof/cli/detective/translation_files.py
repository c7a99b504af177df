"""Finds the case and the file that `translate` is about, and writes the one into the other."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer

from playproof.build.pipeline import Analysis, analyse
from playproof.build.reading import LANGUAGE, projects_in
from playproof.cli.printing import note_diagnostic
from playproof.detective.forms.languages import LANGUAGE_TAG, TAG_ADVICE
from playproof.detective.models import Case
from playproof.detective.models.translation import TranslatedText, Translation
from playproof.detective.translation.drafts import Draft, drafts_of
from playproof.detective.translation.matching import Language, is_inherited, language_of
from playproof.detective.translation.passages import passages_of, sentences_of
from playproof.detective.translation.po_file import PoFile
from playproof.detective.translation.sheet_file import SheetFile
from playproof.output.writing import write_file
from playproof.project.documents import Documents, resolve_use
from playproof.project.entries import find_files
from playproof.project.files import Reader, display_name
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, counted, listed, quoted
from playproof_dsl.gettext import PO_SUFFIX, TRANSLATION_SUFFIXES
from playproof_dsl.literals import write_id, write_text
from playproof_dsl.source import Source, Span
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.languages import plain_tag
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables


class _Use(NamedTuple):
    """A `use` inside a `translation` block. `file` is a path and a sheet."""

    tag: str
    file: tuple[Path, str]
    span: Span


@dataclass(frozen=True)
class _Found:
    """A case in the language that is asked for. `files` are all that its entry uses, by path and sheet."""

    case: Case
    language: Language
    files: dict[tuple[Path, str], Source]
    # Where the blocks stand that are no texts of this translation.
    other_sources: set[Source]

    def own_files(self, uses: Sequence[_Use]) -> list[tuple[Path, str]]:
        """Those that this translation uses, and does not inherit. One with no text yet is known by its `use`."""
        named = {
            use.file
            for use in uses
            if plain_tag(use.tag) == plain_tag(self.language.tag)
            and self.case.origin.node.span.covers(use.span)
        }
        sources = {entry.span().source for entry in _own_texts(self.language)}
        return [
            key
            for key, each in self.files.items()
            if (each in sources or key in named) and key[0].suffix.lower() in TRANSLATION_SUFFIXES
        ]


def update_file(
    path: Path, tag: str, output: Path | None, id: str | None, root: Path | None, only_missing: bool
) -> list[str]:
    """What to tell the designer. A mistake in the case or in the file is shown, and nothing is written."""
    if not LANGUAGE_TAG.fullmatch(tag):
        raise Refused("bad_option", f"{quoted(tag)} is not a language tag; {TAG_ADVICE}")
    if path.is_dir() or path.suffix.lower() not in (".play", ".json"):
        raise Refused(
            "bad_option", f"name the .play or JSON file that holds the case, not {display_name(path)}"
        )
    reader = Reader()
    named = output and resolve_use(reader, Path("here"), os.fspath(output))
    if named and named[0].suffix.lower() not in TRANSLATION_SUFFIXES:
        raise Refused(
            "bad_option", f"--output takes a file that ends in {listed(TRANSLATION_SUFFIXES, 'or')}"
        )
    usual = path.parent / f"{(id or path.stem).replace('/', '_')}.{tag}{PO_SUFFIX}", ""
    uses = list(_uses_in(path))
    found = _find(path, tag, id, root, _reader_with([named or usual, *(use.file for use in uses)], tag))
    target, sheet = named or next(iter(found.own_files(uses)), usual)
    linked = found.files.get((reader.real_path(target), sheet))
    if linked is not None and linked in found.other_sources:
        raise Refused(
            "bad_option",
            f"{display_name(target)} holds other content of {display_name(path)}, and is left alone",
        )
    name, data = display_name(target), reader.read(target) if reader.is_file(target) else b""
    try:
        file = _opened(target, sheet, data)
        leaves_out = only_missing or linked is not None
        drafts = list(
            drafts_of(
                found.language.matches,
                file.stored(),
                lambda entry: leaves_out and entry.span().source != linked,
            )
        )
        updated = file.updated(drafts, tag, partial(_place, target.parent))
    except Fault as fault:
        raise _showing([fault.diagnostic]) from None
    if updated != data:
        write_file(target, updated, content=target.suffix.lower(), is_update=True)
    summary = _summary(f"Wrote {name}" if updated != data else f"{name} is up to date", drafts)
    return [summary, *(() if linked else _how_to_use(found, target, sheet, drafts))]


def _opened(path: Path, sheet: str, data: bytes) -> PoFile | SheetFile:
    name = display_name(path)
    return PoFile(name, data) if path.suffix.lower() == PO_SUFFIX else SheetFile(name, data, sheet)


def _uses_in(path: Path) -> Iterator[_Use]:
    documents = Documents(Reader(), None, LANGUAGE)
    for case in documents.read(path).items:
        for block in case.items if isinstance(case, tree.Block) else ():
            if isinstance(block, tree.Block) and block.kind[0].text == Translation.kind:
                for use in (item for item in block.items if isinstance(item, tree.Use)):
                    with suppress(Fault):  # the analysis reports it
                        yield _Use(getattr(block.id, "text", ""), documents.locate(path, use.path), use.span)


def _reader_with(files: Sequence[tuple[Path, str]], tag: str) -> Reader:
    """The case may already use files that are still to be made, for this language or for others."""
    return Reader(
        {
            path: _opened(path, sheet, b"").updated([], tag, str)
            for path, sheet in files
            if path.suffix.lower() in TRANSLATION_SUFFIXES and not os.path.lexists(path)
        }
    )


def _find(path: Path, tag: str, id: str | None, root: Path | None, reader: Reader) -> _Found:
    (entry,) = find_files([path], projects_in(reader, root))
    analysis = analyse(entry)
    errors = [each for each in analysis.diagnostics if each.severity == "error"]
    cases = {block.id: block for block in analysis.blocks if isinstance(block, Case)}
    if errors and (not cases or len(analysis.tables) < len(analysis.blocks)):
        raise _showing(errors)
    table = Tables(analysis.tables).get(tables.Case, id or _only_case_of(analysis, cases))
    case = cases[table.id]
    if not case.language:
        advice = '"language": "ko"' if case.span().pointer is not None else "language: ko"
        raise Refused("bad_option", f"case `{case.id}` must name its own language first, as in `{advice}`")
    language = language_of(case, tag, [*passages_of(case), *sentences_of(case, table)])
    if not language.matches:
        raise Refused(
            "bad_option", f"case `{case.id}` is written in `{case.language}`; choose another language"
        )
    files = {key: each.source for key, each in analysis.outline.documents.items()}
    own = {entry.span().source for entry in _own_texts(language)}
    others = {model.span().source for block in analysis.blocks for model in block.walk()} - own
    return _Found(case, language, files, others)


def _own_texts(language: Language) -> list[TranslatedText]:
    return [entry for entry in (language.block.texts if language.block else ()) if not is_inherited(entry)]


def _only_case_of(analysis: Analysis, cases: dict[str, Case]) -> str | None:
    """A variant's file also uses its base, which is not the one that is meant."""
    own = [id for id, case in cases.items() if case.span().source == analysis.outline.top.span.source]
    return own[0] if len(own) == 1 else None


def _showing(errors: Sequence[Diagnostic]) -> typer.Exit:
    for error in errors:
        note_diagnostic(error)
    return typer.Exit(1)


def _place(folder: Path, span: Span) -> str:
    if not os.path.isfile(span.source.name):
        return ""
    name = Path(os.path.relpath(span.source.name, folder)).as_posix()
    return f"{name}:{span.line}"


def _summary(start: str, drafts: Sequence[Draft]) -> str:
    blank, fuzzy = sum(not each.translated for each in drafts), sum(each.is_fuzzy for each in drafts)
    return f"{start}: {counted(len(drafts), 'text')}, {blank:,} to translate and {fuzzy:,} to review."


def _how_to_use(found: _Found, target: Path, sheet: str, drafts: Sequence[Draft]) -> Iterator[str]:
    case, tag = found.case, found.language.tag
    name = Path(os.path.relpath(target, Path(case.span().source.name).parent)).as_posix()
    name += f"#{sheet}" if sheet else ""
    if case.span().pointer is None:
        line = f"translation {write_id(tag)} {{ use {write_text(name)} }}"
    else:
        line = f'"translations": {json.dumps([{"id": tag, "use": name}], ensure_ascii=False)}'
    yield f"To use it, add this to case `{case.id}`: {line}"
    own = {entry.id for entry in _own_texts(found.language)}
    if twice := sum(draft.passage.key in own for draft in drafts):
        yield f"The case already has {twice:,} of these texts. Remove them there, or leave them out with --missing."
