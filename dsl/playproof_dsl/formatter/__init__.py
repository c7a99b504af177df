"""Lays out a `.play` file. Only white space changes, and lines are never joined or split.

An `# allow` comment covers a line, so keeping the lines keeps what it allows.
"""

from playproof_dsl.diagnostics import Fault
from playproof_dsl.formatter.alignment import aligned
from playproof_dsl.formatter.lines import lines_of
from playproof_dsl.formatter.meaning import meaning_of
from playproof_dsl.parser import parse
from playproof_dsl.source import Source, Span

__all__ = ["format_source"]


def format_source(source: Source) -> str:
    """The formatted text, with LF line ends. Raises `Fault` for the file's first syntax error."""
    document = parse(source)
    for diagnostic in document.diagnostics:
        if diagnostic.severity == "error":
            raise Fault.of(diagnostic)
    text = "".join(f"{line}\n" for line in aligned(lines_of(document)))
    if text != source.text and meaning_of(parse(Source(source.name, text))) != meaning_of(document):
        raise Fault(
            "syntax-error",
            "formatting would change what this file means, so it is left as it is",
            Span(source, 0, 0),
            help="this is a fault in Playproof; please report it with the file",
        )
    return text
