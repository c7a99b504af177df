"""Measured shares, and how far they can be trusted."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, lgamma, log, log1p, sqrt

from playproof_runtime.json_codec import JsonObject

Interval = tuple[float, float]

ERROR = 0.05  # the chance that an interval misses the true rate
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

    def exact_interval(self, error: float) -> Interval:
        """Clopper and Pearson's, which misses with no more than that chance, whatever the true rate."""
        wins, matches = self.wins, self.matches
        return _least_rate(wins, matches, error / 2), 1 - _least_rate(matches - wins, matches, error / 2)

    def to_json(self) -> JsonObject:
        return {"matches": self.matches, "seeker_wins": self.share, "interval": list(self.interval)}


def _least_rate(wins: int, matches: int, chance: float) -> float:
    """The rate at which this many wins or more have just that chance."""
    low, high = 0.0, wins / matches
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _upper_tail(wins, matches, middle) < chance else (low, middle)
    return low


def _upper_tail(wins: int, matches: int, rate: float) -> float:
    """`wins` is above the mean, so the terms only shrink."""
    ways = lgamma(matches + 1) - lgamma(wins + 1) - lgamma(matches - wins + 1)
    total, term = 0.0, exp(ways + wins * log(rate) + (matches - wins) * log1p(-rate))
    while term > total * 1e-12:
        total += term
        term *= (matches - wins) / (wins + 1) * rate / (1 - rate)
        wins += 1
    return total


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
