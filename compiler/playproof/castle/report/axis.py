"""The time axis that all of a castle's charts share. Days and times are numbered as `solve` numbers them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

from playproof.castle.wording import DAY, time_of_day
from playproof.display.scales import round_steps, step_for

# The axis's units. One is about a pixel at the greatest zoom.
WIDTH = 12_000
_MOST_STOPS = 600
_TICKS = 8
_STEPS_UNDER_A_DAY = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)


@dataclass(frozen=True)
class Axis:
    """`offset` is the time of day at second 0, which is the start of the first visit."""

    finish: int
    offset: int = 0
    width: ClassVar[int] = WIDTH

    def position(self, second: int) -> int:
        return min(second, self.finish) * WIDTH // self.finish

    def moment(self, second: int) -> str:
        """`Day 3, 04:05:06`. A plan that ends on its first day has no day numbers."""
        time = second + self.offset
        day = f"Day {time // DAY + 1:,}, " if max(second, self.finish) + self.offset > DAY else ""
        return day + time_of_day(time)

    def stops(self) -> list[int]:
        """The seconds at which the reader's cursor can stand."""
        count = min(self.finish, _MOST_STOPS)
        return [self.finish * stop // count for stop in range(count + 1)]

    def ticks(self, zoom: int) -> list[tuple[int, str]]:
        """Seconds and their labels. The page leaves out those that do not fit the screen."""
        steps = chain(_STEPS_UNDER_A_DAY, (DAY * days for days in round_steps()))
        step = step_for(self.finish, _TICKS * zoom, steps)
        seconds = sorted({0, *range(-self.offset % step, self.finish, step)})
        return [(second, self._label(second, step)) for second in seconds]

    def _label(self, second: int, step: int) -> str:
        moment = self.moment(second)
        if step >= DAY:
            return moment.rpartition(", ")[0]
        return moment if step < 60 else moment.rpartition(":")[0]
