"""When the player is there to start things."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

DAY = 86_400

Time = TypeVar("Time", int, float)


class Visits:
    """`windows` are the first and last second of each visit, in order, in a day that starts with the first listed.

    With none, the player is always there.
    """

    def __init__(self, from_midnight: Sequence[tuple[int, int]]) -> None:
        self.offset = from_midnight[0][0] if from_midnight else 0
        pieces = []
        for start, end in from_midnight:
            first = (start - self.offset) % DAY
            last = first + (end - start if end >= start else end - start + DAY)
            pieces += [(first, last)] if last < DAY else [(first, DAY - 1), (0, last - DAY)]
        self.windows: list[tuple[int, int]] = []
        for first, last in sorted(pieces):
            if self.windows and first <= self.windows[-1][1] + 1:
                first, before = self.windows.pop()
                last = max(last, before)
            self.windows.append((first, last))

    def next_online(self, second: Time) -> Time:
        """That second if the player is there, or else the start of the next visit."""
        of_day = second % DAY
        for first, last in self.windows:
            if of_day <= last:
                return second if of_day >= first else second - of_day + first
        return second - of_day + DAY if self.windows else second
