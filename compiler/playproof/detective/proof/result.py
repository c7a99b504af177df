"""What `prove` gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.obstacles import Shortfall
from playproof.detective.proof.players import StyleResult
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof_runtime.detective.play.tables import Case

Unknown = Literal["unknown"]


@dataclass(frozen=True)
class Proof:
    """`deal` is the seed's deal number, and null if `deal: fair` finds none.

    `walkthrough` is null if that deal cannot be won, and `soft_lock` if there is no win to throw away or no
    sensible way to do so. Either may be "unknown", and `warnings` then says why.

    `hidden` are the items, of use to the proof, that this deal hides for good. `shortfall` is set if the deal
    is lost for lack of AP.
    """

    case: Case
    seed: int
    deal: int | None
    assessment: Assessment
    walkthrough: Walkthrough | Unknown | None
    soft_lock: SoftLock | Unknown | None
    hidden: tuple[str, ...]
    shortfall: Shortfall | None
    players: tuple[StyleResult, ...]
    warnings: tuple[str, ...]
