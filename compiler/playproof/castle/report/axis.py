"""The time axis that all of a castle's charts share. Days and times are numbered as `solve` numbers them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

from playproof.castle.wording import DAY, Calendar
from playproof.display.scales import round_steps, step_for

# The axis's units. One is about a pixel at the greatest zoom.
WIDTH = 12_000
_MOST_STOPS = 600
_TICKS = 8
_STEPS_UNDER_A_DAY = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)


@dataclass(frozen=True)
class Axis(Calendar):
    width: ClassVar[int] = WIDTH

    def position(self, second: int) -> int:
        return min(second, self.finish) * WIDTH // self.finish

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
