"""Times, shares, names and amounts, as a plan shows them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from playproof.display.escaping import one_line
from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.play.plan import Plan
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.tables import Building, Mission, Queue, Tech, Unit
from playproof_runtime.castle.play.visits import DAY as DAY
from playproof_runtime.castle.play.wording import amount


def time_of_day(seconds: int) -> str:
    minutes, second = divmod(seconds % DAY, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def clock(seconds: int) -> str:
    """Exact: `3d 04:05:06`."""
    return f"{seconds // DAY:,}d {time_of_day(seconds)}" if seconds >= DAY else time_of_day(seconds)


@dataclass(frozen=True)
class Calendar:
    """The days and times of a plan. `offset` is the time of day at second 0, which is the start of the first visit."""

    finish: int
    offset: int = 0

    def moment(self, second: int) -> str:
        """`Day 3, 04:05:06`. A plan that ends on its first day has no day numbers."""
        time = second + self.offset
        day = f"Day {time // DAY + 1:,}, " if max(second, self.finish) + self.offset > DAY else ""
        return day + time_of_day(time)


def roughly(seconds: int) -> str:
    """The largest unit and the next: `3d 4h`, `12min 30s`."""
    parts = [
        (seconds // DAY, "d"),
        (seconds // 3600 % 24, "h"),
        (seconds // 60 % 60, "min"),
        (seconds % 60, "s"),
    ]
    first = next((place for place, (count, _) in enumerate(parts) if count), len(parts))
    return " ".join(f"{count:,}{unit}" for count, unit in parts[first : first + 2] if count) or "0s"


def percent(part: int, whole: int) -> str:
    share = 100 * part / whole if whole else 0
    return "<0.1%" if 0 < share < 0.05 else f"{share:,.1f}%"


def has_useful_bound(plan: Plan) -> bool:
    """Whether the bound is near enough for the gap to say what a better plan could save."""
    return 2 * plan.lower_bound >= plan.finish


def title_of(rules: Rules, job: Job) -> str:
    return one_line(rules.rows[job.kind][job.index].title) + (f" #{job.copy}" if job.copy else "")


@dataclass(frozen=True)
class Names:
    """What sentences call things: their ids, as source does, or their `titles`."""

    rules: Rules
    titles: bool = False

    def of(self, kind: int, id: str) -> str:
        """A class of units has no title."""
        return self._among(self.rules.rows[kind], id)

    def job(self, job: Job) -> str:
        name = title_of(self.rules, job) if self.titles else job.id
        return f"{name} {job.level}" if job.shows_level else name

    def queue(self, id: str) -> str:
        return self._among(self.rules.economy.queues, id)

    def _among(self, rows: Iterable[Building | Tech | Unit | Mission | Queue], id: str) -> str:
        return next((row.title for row in rows if row.id == id), id) if self.titles else id


def amounts(rules: Rules, grains: Iterable[tuple[int, int]], population: int = 0) -> str:
    """`31 wood, 26 stone, 2 food`."""
    parts = [
        f"{'-' if count < 0 else ''}{amount(rules, abs(count))} {rules.resources[resource]}"
        for resource, count in grains
        if count
    ]
    return one_line(
        ", ".join([*parts, f"{population:,} {rules.economy.population}"] if population else parts)
    )
