"""A translation as a designer writes it. Its texts mostly come from a PO file or a sheet."""

from __future__ import annotations

from typing import ClassVar

from playproof.binding.model import Block, Flag, Text, field

MAX_LANGUAGES = 100


class TranslatedText(Block):
    """One text in another language. Its id says which: `suspect.ines.title`, or `topic.ines.alibi.keywords`."""

    kind: ClassVar[str] = "text"

    original: Text = field("The text that was translated. If the case's differs, this one is outdated.", "")
    translated: Text = field("The text in this language. Keywords have commas between them.", "")
    fuzzy: Flag = field("Whether it waits for a translator's review. Until then it is not used.", "no")


class Translation(Block):
    """The case's text and keywords in another language. Its id is the language's tag, such as `en`."""

    kind: ClassVar[str] = "translation"

    texts: tuple[TranslatedText, ...] = field(
        "What is translated. The rest stays in the case's own language."
    )
