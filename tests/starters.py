"""Each game's starter without its tests: small, valid content whose played block is called `starter`."""

import re

from playproof.games import game_of


def starter(kind, *edits):
    """`edits` are pairs of old and new text."""
    text = re.split(r"^test ", game_of(kind).text("starter"), flags=re.MULTILINE)[0]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text
