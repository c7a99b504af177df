"""Content that comes as text, from standard input or from a program, in the place of a file."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from playproof.project.entries import TOP_LEVEL_KINDS
from playproof.project.files import Reader
from playproof_dsl.diagnostics import Fault
from playproof_dsl.encoding import decode

_COMMENTS = re.compile(r"\A(?:\s*+#.*)*+")
# Nothing at all counts too: it is what a generator leaves when it fails.
_LOOKS_LIKE_JSON = re.compile(r'\A\s*+(?:[{\[]|\Z)|\A[^{]*+\{\s*+"[^"\n]*+"\s*+:')
_OPENS_A_BLOCK = re.compile(rf"^[ \t]*+(?:{'|'.join(TOP_LEVEL_KINDS)})\b[^{{\n]*+\{{", re.MULTILINE)


def as_file(data: bytes, name: str, root: Path | None) -> tuple[Path, Reader]:
    """It stands in the root or else the working folder, so it has that project's policy and can `use` its files."""
    is_json = False
    with suppress(Fault):
        text = _COMMENTS.sub("", decode(name, data).text)
        opening = text[: text.find("{") + 1]
        is_json = _LOOKS_LIKE_JSON.match(text) is not None and not _OPENS_A_BLOCK.search(opening)
    path = (root or Path()) / f"{name}.{'json' if is_json else 'play'}"
    return path, Reader({path: data})
