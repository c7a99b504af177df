"""Measured shares, and how far they can be trusted."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

from playproof_runtime.json_codec import JsonObject

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class WinRate:
    wins: int
    matches: int

    @property
    def share(self) -> float:
        return self.wins / self.matches if self.matches else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval, which holds up near 0 and 1 and for few matches."""
        wins, losses, weight = self.wins, self.matches - self.wins, self.matches + _Z**2
        middle = (wins + _Z**2 / 2) / weight
        spread = _Z * sqrt(self.share * losses + _Z**2 / 4) / weight
        return middle - spread if wins else 0.0, middle + spread if losses else 1.0

    def to_json(self) -> JsonObject:
        return {"matches": self.matches, "seeker_wins": self.share, "interval": list(self.interval)}


@dataclass(frozen=True)
class Shift:
    """What something does to a win rate, from the same seeds played with it and without."""

    without: WinRate
    gained: int  # matches that are won only with it
    lost: int  # and only without it

    @property
    def change(self) -> float:
        return (self.gained - self.lost) / self.without.matches

    @property
    def interval(self) -> tuple[float, float]:
        """95%, for paired shares: the Wald interval after adding half a match to each of the four cases."""
        count, net = self.without.matches + 2, self.gained - self.lost
        spread = _Z * sqrt(self.gained + self.lost + 1 - net**2 / count)
        return max(-1.0, (net - spread) / count), min(1.0, (net + spread) / count)

    @property
    def is_clear(self) -> bool:
        low, high = self.interval
        return low > 0 or high < 0

    def to_json(self) -> JsonObject:
        return {
            "seeker_wins_without": self.without.share,
            "shift": self.change,
            "shift_interval": list(self.interval),
            "matches_changed": self.gained + self.lost,
        }
