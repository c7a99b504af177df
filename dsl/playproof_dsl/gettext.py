"""A gettext PO file, read as `text` blocks: each `msgctxt` is an id."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from playproof_dsl.diagnostics import Fault, too_long
from playproof_dsl.limits import MAX_PO_LINES, MAX_VALUE_LENGTH
from playproof_dsl.sheets import SHEET_SUFFIXES
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import clean
from playproof_dsl.tree import Block, Document, Field, Item, Word

if TYPE_CHECKING:
    from polib import POEntry, POFile

PO_SUFFIX = ".po"
TRANSLATION_SUFFIXES = (PO_SUFFIX, *SHEET_SUFFIXES)

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_PART = re.compile(rf"(msgctxt|msgid|msgstr)[ \t]+({_STRING}(?:\s*\n[ \t]*{_STRING})*+)[ \t]*(?=\n|\Z)")
_BETWEEN_PARTS = re.compile(r"(?:\s++|#.*+)*+")
_TRANSLATORS_COMMENT = re.compile(r"^# .*", re.MULTILINE)
_FOLLOWERS = {"msgstr": ("msgctxt", "msgid"), "msgctxt": ("msgid",), "msgid": ("msgstr",)}
_QUOTING = 'text stands between two `"` on one line, and a quote inside it is written `\\"`'


class _Lines(str):
    """polib cuts a text with `splitlines`, which would also cut at a U+2028 inside a message."""

    def splitlines(self, keepends: bool = False) -> list[str]:
        return self.split("\n")


def read_po(source: Source) -> Document:
    """An entry with no translation sets no field, so it hides nothing that a variant inherits."""
    entries = (entry for entry in po_catalog(source) if not entry.obsolete)
    messages = (parts for parts in _messages(source) if "msgctxt" in parts or parts["msgid"].text != '""')
    comments = [Span(source, *found.span()) for found in _TRANSLATORS_COMMENT.finditer(source.text)]
    return Document(source, [_block(*pair) for pair in zip(entries, messages, strict=False)], comments, [])


def refuse_misplaced_po(path: Word, kind: str) -> None:
    """`kind` is that of the block around the `use`. In any other, each entry would be an error of its own."""
    if path.text.lower().endswith(PO_SUFFIX) and kind != "translation":
        advice = f"write `translation TAG {{ use {path.span.text} }}`, with the language's tag"
        raise Fault("unreadable-file", "a PO file belongs in a `translation` block", path.span, help=advice)


def po_catalog(source: Source) -> POFile:
    """The file with its comments and obsolete entries. Raises `Fault`."""
    import polib

    if len(source.line_starts) > MAX_PO_LINES:
        raise Fault(
            "limit-exceeded", f"a PO file may have {MAX_PO_LINES:,} lines at most", Span(source, 0, 0)
        )
    for number, parts in enumerate(_messages(source)):
        if "msgctxt" not in parts and (number or parts["msgid"].text != '""'):
            advice = "it says which text this is; `playproof translate` writes a file that has them"
            raise Fault("syntax-error", "this entry has no `msgctxt`", parts["msgid"], help=advice)
    # Without a header, polib takes any entry whose `msgid` is empty for one.
    has_header = "msgctxt" not in next(_messages(source), {"msgctxt": None})
    header = "" if has_header else 'msgid "" \nmsgstr ""\n'
    try:
        # The last line break also keeps polib from taking the text for a file's name.
        return polib.pofile(_Lines(f"{header}{source.text}\n"), encoding="utf-8", wrapwidth=0)
    except (OSError, IndexError) as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        line = int(found[1]) - header.count("\n") if found else 1
        start = source.line_starts[min(line, len(source.line_starts)) - 1]
        advice = "a comment starts with `# `, and stands above its entry"
        raise Fault(
            "syntax-error", "this line cannot stand here", _line(source, start), help=advice
        ) from None


def _messages(source: Source) -> Iterator[dict[str, Span]]:
    """The place of each part of each entry, which polib does not keep. It also lets a lost quote pass."""
    text, last, parts = source.text, "msgstr", dict[str, Span]()
    position = _next_part(text, 0)
    while position < len(text) or parts:
        part = _PART.match(text, position)
        if part is None or part[1] not in _FOLLOWERS[last]:
            raise _misread(_line(source, position), _FOLLOWERS[last])
        last, parts[part[1]] = part[1], Span(source, *part.span(2))
        if len(part[2]) > MAX_VALUE_LENGTH:
            raise too_long(parts[last])
        position = _next_part(text, part.end())
        if last == "msgstr":
            yield parts
            parts = {}


def _next_part(text: str, position: int) -> int:
    between = _BETWEEN_PARTS.match(text, position)
    assert between is not None
    return between.end()


def _line(source: Source, start: int) -> Span:
    end = source.text.find("\n", start)
    return Span(source, start, end if end >= 0 else len(source.text))


def _misread(line: Span, expected: tuple[str, ...]) -> Fault:
    if line.text.startswith(("msgid_plural", "msgstr[")):
        return Fault("syntax-error", "no text of a case has plural forms", line, help="write one `msgstr`")
    if line.text.startswith((*expected, '"')):
        return Fault("syntax-error", "this text cannot be read", line, help=_QUOTING)
    advice = "an entry is a `msgctxt`, a `msgid` and a `msgstr`, in that order"
    return Fault("syntax-error", f"`{expected[0]}` is expected here", line, help=advice)


def _block(entry: POEntry, places: dict[str, Span]) -> Block:
    def field(key: str, text: str, part: str) -> Field:
        return Field((Word(key, False, places[part]),), Word(clean(text), True, places[part]), places[part])

    fields: list[Item] = []
    if entry.msgstr.strip():
        fields += [field("original", entry.msgid, "msgid"), field("translated", entry.msgstr, "msgstr")]
        fields += [field("fuzzy", "yes", "msgstr")] if entry.fuzzy else []
    key = places["msgctxt"]
    id = Word(clean(entry.msgctxt or ""), True, key)
    return Block((Word("text", False, key),), id, None, fields, key.to(places["msgstr"]))
