"""From the bytes that an editor saved to text, and back."""

import codecs

from playproof_dsl.diagnostics import Fault
from playproof_dsl.source import Source, Span

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_MARK = "\ufeff"
_RESAVE = "save it again as UTF-8 (in Excel: CSV UTF-8)"


def decode(name: str, data: bytes) -> Source:
    """UTF-8, or whatever a byte order mark declares. A legacy encoding is refused, never guessed."""
    encoding = next((marked for marked in _MARKED if data.startswith(_MARK.encode(marked))), "utf-8")
    if encoding == "utf-8" and data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    if encoding == "utf-8" and data.count(b"\0") * 20 > len(data):
        message = "this is not a text file, or it is UTF-16 without a byte order mark"
        raise Fault("bad-encoding", message, Span(Source(name, ""), 0, 0), help=_RESAVE)
    try:
        source = _with_plain_lines(name, data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        source = _with_plain_lines(name, data.decode(encoding, "replace"), encoding)
        start = max(source.text.find("\ufffd"), 0)
        raise Fault(
            "bad-encoding",
            f"this file is not valid {encoding[:6].upper().rstrip('-')}; "
            "it may be in a legacy encoding such as Windows-1252 or CP949, or no text at all",
            Span(source, start, start + 1),
            label=f"the byte 0x{error.object[error.start]:02X} is no character here",
            help=_RESAVE,
        ) from None
    if (start := source.text.find("\0")) >= 0:
        message = "there is an invisible NUL character (U+0000) here"
        raise Fault("bad-encoding", message, Span(source, start, start + 1), help="delete it")
    return source


def encode(source: Source, text: str) -> bytes:
    """New text for a source, saved the way that the source was, with its commonest line end."""
    mark = _MARK if source.encoding in _MARKED else ""
    return (mark + text.replace("\n", source.newline)).encode(source.encoding)


def _with_plain_lines(name: str, text: str, encoding: str) -> Source:
    text = text.lstrip(_MARK)
    if "\r" not in text:
        return Source(name, text, encoding)
    pairs = text.count("\r\n")
    counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
    newline = max(counts, key=counts.__getitem__)
    return Source(name, text.replace("\r\n", "\n").replace("\r", "\n"), encoding, newline)
