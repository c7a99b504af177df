"""Whether a win rate is inside a band, outside it, or not yet decided.

Play stops at a few counts that are fixed beforehand. Each stop gets an equal part of the chance of error,
and an exact interval for that part. So the true rate is in all of them at once 95% of the time, and it is
safe to end at the first that decides.
"""

from __future__ import annotations

from dataclasses import dataclass

from playproof.contract.standing import Standing
from playproof.maze.balance.shares import ERROR, Interval, WinRate
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.tables import MILLION, Match

DEFAULT_MATCHES = 400
DEFAULT_MAX_MATCHES = 6400


@dataclass(frozen=True)
class Measurement:
    """`interval` allows for every stop at which play might have ended."""

    rate: WinRate
    interval: Interval
    band: Interval | None

    @property
    def standing(self) -> Standing | None:
        if self.band is None:
            return None
        (low, high), (least, most) = self.interval, self.band
        if least <= low and high <= most:
            return "inside"
        return "outside" if high < least or most < low else "undecided"

    def to_json(self) -> JsonObject:
        return {**self.rate.to_json(), "interval": list(self.interval)}


@dataclass(frozen=True)
class Schedule:
    stops: tuple[int, ...]  # matches played so far, at each
    band: Interval | None
    attempts: int = 1  # how many schedules share the chance of error

    @classmethod
    def doubling(cls, first: int, most: int, band: Interval, attempts: int = 1) -> Schedule:
        stops = [first]
        while stops[-1] < most:
            stops.append(min(2 * stops[-1], most))
        return cls(tuple(stops), band, attempts)

    @classmethod
    def of(cls, match: Match, asked: int | None) -> Schedule:
        """A number that was asked for is played exactly."""
        first, band = first_count(match, asked), band_in(match)
        if asked or band is None:
            return cls((first,), band)
        return cls.doubling(first, most_matches(match), band)

    def measurement(self, rate: WinRate) -> Measurement:
        parts = len(self.stops) * self.attempts
        return Measurement(
            rate, rate.exact_interval(ERROR / parts) if parts > 1 else rate.interval, self.band
        )


def band_in(match: Match) -> Interval | None:
    balance = match.balance
    return (balance.seeker_wins[0] / MILLION, balance.seeker_wins[1] / MILLION) if balance else None


def first_count(match: Match, asked: int | None) -> int:
    if asked is None:
        return match.balance.matches if match.balance else DEFAULT_MATCHES
    if asked < 1:
        raise Refused("bad_option", "a simulation needs 1 match or more")
    return asked


def most_matches(match: Match) -> int:
    return (match.balance and match.balance.max_matches) or DEFAULT_MAX_MATCHES
