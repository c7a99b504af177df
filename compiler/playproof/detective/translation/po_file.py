"""A translator's PO file, brought up to date. Its header, comments and flags stay."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import polib

from playproof.detective.translation.drafts import Draft, Work
from playproof_dsl.encoding import decode
from playproof_dsl.gettext import po_catalog
from playproof_dsl.source import Span
from playproof_dsl.tokens import clean

_BRACES = "python-brace-format"


class PoFile:
    def __init__(self, name: str, data: bytes) -> None:
        source = decode(name, data)
        self._newline = source.newline
        self._catalog = po_catalog(source)
        # Of several entries for one text, the one in use counts.
        in_order = sorted(self._catalog, key=lambda entry: not entry.obsolete)
        self._entries = {clean(entry.msgctxt or ""): entry for entry in in_order}

    def stored(self) -> dict[str, Work]:
        return {key: Work(clean(each.msgid), each.msgstr, each.fuzzy) for key, each in self._entries.items()}

    def updated(self, drafts: Sequence[Draft], language: str, place_of: Callable[[Span], str]) -> bytes:
        catalog = self._catalog
        entries = [self._entry(draft, place_of(draft.passage.span)) for draft in drafts]
        in_use = set(map(id, entries))
        set_aside = [each for each in catalog if id(each) not in in_use and (each.msgstr or each.tcomment)]
        for entry in set_aside:
            entry.obsolete, entry.occurrences, entry.comment = True, [], ""
        catalog[:] = [*entries, *set_aside]
        usual = {"Language": language, "MIME-Version": "1.0", "Content-Transfer-Encoding": "8bit"}
        catalog.metadata = {**usual, **catalog.metadata, "Content-Type": "text/plain; charset=UTF-8"}
        return str(catalog).replace("\n", self._newline).encode()

    def _entry(self, draft: Draft, place: str) -> polib.POEntry:
        passage = draft.passage
        entry = self._entries.get(passage.key) or polib.POEntry(msgctxt=passage.key)
        entry.msgid, entry.msgstr, entry.obsolete = passage.original, draft.translated, False
        entry.comment, entry.occurrences = " ".join(passage.context.split()), [(place, "")] if place else []
        # While it waits for review, the original to compare with is the one that was really translated.
        previous = (entry.previous_msgid if entry.fuzzy else None) or draft.previous
        entry.previous_msgid = (previous or None) if draft.is_fuzzy else None
        ours = {"fuzzy": draft.is_fuzzy, _BRACES: passage.form == "sentence"}
        entry.flags = [
            *(flag for flag in ours if ours[flag]),
            *(each for each in entry.flags if each not in ours),
        ]
        return entry
