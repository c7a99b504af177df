"""What `Game.report` is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.binding.model import Block, Model
from playproof.contract.standing import Standing

Tone = Literal["plain", "good", "doubtful", "bad"]


@dataclass(frozen=True)
class Written:
    """What the source has and the tables lack: the block's model, and its game's fields of the policy."""

    block: Block
    thresholds: Model


@dataclass(frozen=True)
class Options:
    """`written` is None for compiled tables."""

    seed: int
    matches: int | None
    optimize: bool
    workers: int
    written: Written | None = None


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
