"""The kinds of pacing finding. Each has its figures, a `code`, and a `message` that ends with what to change."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from playproof.castle.wording import Calendar, percent, roughly
from playproof_dsl.diagnostics import counted, joined

_MOST_NAMED = 3


def _hourly(rate: Fraction) -> str:
    return f"{round(rate):,}" if rate >= 10 else f"{float(rate):.2g}"


def _some(phrases: list[str], last: str = "and") -> str:
    more = len(phrases) - _MOST_NAMED
    return joined([*phrases[:_MOST_NAMED], f"{more:,} more"] if more > 1 else phrases, last)


@dataclass(frozen=True)
class LongWait:
    """The plan lacked a resource for `seconds` from `start`, before it could start `job`."""

    job: str
    start: int
    seconds: int

    def text(self, calendar: Calendar) -> str:
        return f"{roughly(self.seconds)} before {self.job} (from {calendar.moment(self.start)})"


@dataclass(frozen=True)
class LongWaits:
    """The longest waits for the resource that holds the plan back most: for `seconds`, of `waited` for any."""

    code: ClassVar[str] = "long-waits"

    resource: str
    is_store_too_small: bool
    waits: tuple[LongWait, ...]
    seconds: int
    waited: int
    calendar: Calendar

    @property
    def message(self) -> str:
        resource, is_store = self.resource, self.is_store_too_small
        cause = f"a larger store of {resource}" if is_store else resource
        advice = f"lower those costs or give more {'room for ' if is_store else ''}{resource} by then"
        if 10 * self.waited < (finish := self.calendar.finish):
            advice = f"All waits for resources come to only {percent(self.waited, finish)} of the plan"
        else:
            advice = f"To shorten them, {advice}"
        waits = joined(wait.text(self.calendar) for wait in self.waits)
        return f"Longest waits for {cause} ({roughly(self.seconds)} in all): {waits}. {advice}."


@dataclass(frozen=True)
class VisitPattern:
    """Of `visits` up to the finish, `starts` holds the number of each that starts anything, and how many things.

    `overflow` is what full stores lose while the player is away. For `longest_still` seconds from `still_since`,
    no job or mission is under way.
    """

    code: ClassVar[str] = "visits"

    visits: int
    starts: tuple[tuple[int, int], ...]
    overflow: tuple[tuple[str, int], ...]
    longest_still: int
    still_since: int
    calendar: Calendar

    @property
    def empty(self) -> int:
        return self.visits - len(self.starts)

    @property
    def message(self) -> str:
        empty = (
            f"{self.empty:,} {'has' if self.empty == 1 else 'have'} nothing to do"
            if self.empty
            else "none is empty"
        )
        most = max((count for _, count in self.starts), default=0)
        busiest = f", and the busiest starts {counted(most, 'job')}" if most else ""
        lost = joined(f"{amount:,} {name}" for name, amount in self.overflow)
        overflow = (
            f"Full stores lose {lost} while the player is away."
            if lost
            else "Nothing overflows between visits."
        )
        since = self.calendar.moment(self.still_since)
        still = f"The longest time with nothing under way is {roughly(self.longest_still)} (from {since})."
        return (
            f"Of {counted(self.visits, 'visit')}, {empty}{busiest}. {overflow} "
            f"{still if self.longest_still else 'Something is always under way.'}"
        )


@dataclass(frozen=True)
class Loss:
    """Of all that was `earned` of a resource, `lost` found the stores full."""

    resource: str
    lost: int
    earned: int

    def __str__(self) -> str:
        return f"{self.lost:,} {self.resource} ({percent(self.lost, self.earned)} of all earned)"


@dataclass(frozen=True)
class LostProduction:
    code: ClassVar[str] = "lost-production"

    losses: tuple[Loss, ...]
    scarce: tuple[str, ...] = ()  # those that the plan also waits for

    @property
    def message(self) -> str:
        advice = "Add something to spend it on, or lower that income."
        if self.scarce:
            advice = f"The plan also waits for {joined(self.scarce)}, so give larger or cheaper stores."
        return f"Lost to full stores: {joined(map(str, self.losses))}. {advice}"


@dataclass(frozen=True)
class Dominance:
    """On its first run a mission earns a multiple of what the buildings produce; both rates are by the hour."""

    mission: str
    crew: tuple[tuple[int, str], ...]
    resource: str
    hourly: Fraction
    hourly_production: Fraction
    beats: tuple[str, int] | None  # the best building level that produces less than the mission earns

    def __str__(self) -> str:
        crew = joined(f"{count:,} {name}" for count, name in self.crew) or "no units"
        beats = f", more than a level {self.beats[1]} {self.beats[0]}" if self.beats else ""
        return (
            f"{self.mission} with {crew} earns {_hourly(self.hourly)} {self.resource} an hour{beats}, "
            f"when buildings produce {_hourly(self.hourly_production)}"
        )


@dataclass(frozen=True)
class DominantMissions:
    """The missions that earn far more than the buildings, the greatest multiple first."""

    code: ClassVar[str] = "dominant-missions"

    missions: tuple[Dominance, ...]

    @property
    def message(self) -> str:
        first, *rest = self.missions
        others = [f"{each.mission} ({round(each.hourly / each.hourly_production):,}x)" for each in rest]
        also = f" The same goes for {_some(others)}." if rest else ""
        return (
            f"A mission earns far more than the buildings: {first}.{also} "
            "Lower the reward, or add a cooldown or a higher requirement."
        )


@dataclass(frozen=True)
class Shortfall:
    """What something costs, and what it earns by the finish: in the plan, or at best if the plan omits it."""

    name: str
    cost: int
    earned: int
    in_plan: bool
    missions: int = 0  # that a unit can go on

    def __str__(self) -> str:
        if not self.earned:
            return f"{self.name} (earns nothing)"
        return f"{self.name} ({'' if self.in_plan else 'at best '}{self.earned:,} back on {self.cost:,})"


@dataclass(frozen=True)
class NoPayback:
    """The missions, units or techs that do not earn their cost by the finish, the nearest to it first.

    A mission's cost includes its crew's.
    """

    code: ClassVar[str] = "no-payback"

    kind: str
    shortfalls: tuple[Shortfall, ...]

    @property
    def message(self) -> str:
        named = _some([str(each) for each in self.shortfalls])
        remedy = _REMEDIES[self.kind]
        if self.kind == "unit" and (unused := [each.name for each in self.shortfalls if not each.missions]):
            remedy = remedy if len(unused) < len(self.shortfalls) else ""
            remedy = f"{remedy} No mission takes {_some(unused, 'or')}.".lstrip()
        return f"{self.kind.capitalize()}s that never pay back: {named}. {remedy}"


_REMEDIES = {
    "mission": "Raise their rewards or shrink their crews.",
    "unit": "If they should, make them cheaper or raise the rewards of their missions.",
    "tech": "If they should, make them cheaper or let them add more income.",
}

Finding = LongWaits | VisitPattern | DominantMissions | LostProduction | NoPayback
