"""What `Game.report` is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.contract.standing import Standing

Tone = Literal["plain", "good", "doubtful", "bad"]


@dataclass(frozen=True)
class Options:
    seed: int
    matches: int | None
    optimize: bool
    workers: int


@dataclass(frozen=True)
class Part:
    """`verdict` is one plain sentence, `headlines` are figures with their labels, and `body` is HTML."""

    verdict: str
    tone: Tone
    headlines: tuple[tuple[str, str], ...] = ()
    body: str = ""
    standing: Standing | None = None
