"""What `Game.report` is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from playproof.contract.standing import Standing

Tone = Literal["plain", "good", "doubtful", "bad"]
TONE_OF_STANDING: dict[Standing | None, Tone] = {
    None: "plain",
    "inside": "good",
    "undecided": "doubtful",
    "outside": "bad",
}


@dataclass(frozen=True)
class Options:
    """The page fills in `source` for each part, from `Game.report_source`."""

    seed: int
    matches: int | None
    optimize: bool
    workers: int
    source: Any = None


@dataclass(frozen=True)
class Part:
    """`verdict` is one plain sentence, `headlines` are figures with their labels, and `body` is HTML.

    `word` stands before the verdict. Without it, the page takes one from `tone`.
    """

    verdict: str
    tone: Tone
    headlines: tuple[tuple[str, str], ...] = ()
    body: str = ""
    standing: Standing | None = None
    word: str = ""
