"""What `Game.report` is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.binding.model import Block, Model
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
    """The page fills in the last two for each part: its source model, and its game's fields of the policy.

    Compiled tables have no model, and get the default policy.
    """

    seed: int
    matches: int | None
    optimize: bool
    workers: int
    block: Block | None = None
    thresholds: Model | None = None


@dataclass(frozen=True)
class Part:
    """`verdict` is one plain sentence, `headlines` are figures with their labels, and `body` is HTML.

    `word` stands before the verdict. Without it, the page takes one from `standing`, or else from `tone`.
    """

    verdict: str
    tone: Tone
    headlines: tuple[tuple[str, str], ...] = ()
    body: str = ""
    standing: Standing | None = None
    word: str = ""
