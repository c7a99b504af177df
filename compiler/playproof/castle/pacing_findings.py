"""The kinds of pacing finding. Each has its figures, a `code`, and a `message` that ends with what to change."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from playproof.castle.wording import percent, roughly
from playproof_dsl.diagnostics import joined

_MOST_NAMED = 3


def _hourly(rate: Fraction) -> str:
    return f"{round(rate):,}" if rate >= 10 else f"{float(rate):.2g}"


def _some(phrases: list[str]) -> str:
    more = len(phrases) - _MOST_NAMED
    return joined([*phrases[:_MOST_NAMED], f"{more:,} more"] if more > 1 else phrases)


@dataclass(frozen=True)
class LongWait:
    """A queue stood idle for `seconds` from `start`, for want of a resource, before it could start `job`."""

    queue: str
    job: str
    start: int
    seconds: int
    resource: str
    store_too_small: bool

    def __str__(self) -> str:
        cause = f"a larger {self.resource} store" if self.store_too_small else self.resource
        when = f"{roughly(self.start)} in" if self.start else "at the start"
        return f"{roughly(self.seconds)} for {cause} before {self.job} ({when})"


@dataclass(frozen=True)
class LongWaits:
    code: ClassVar[str] = "long-waits"

    waits: tuple[LongWait, ...]

    @property
    def message(self) -> str:
        resources = joined(dict.fromkeys(wait.resource for wait in self.waits))
        return (
            f"Longest waits: {joined(map(str, self.waits))}. "
            f"To shorten them, lower those costs or give more {resources} by then."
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

    @property
    def message(self) -> str:
        return (
            f"Lost to full stores: {joined(map(str, self.losses))}. "
            "Add something to spend it on, or lower that income."
        )


@dataclass(frozen=True)
class Dominance:
    """On its first run a mission earns a multiple of what the buildings produce; both rates are by the hour."""

    mission: str
    crew: tuple[tuple[int, str], ...]
    resource: str
    hourly: Fraction
    hourly_production: Fraction
    outearns: tuple[str, int]  # the best building level that produces less than the mission earns

    def __str__(self) -> str:
        crew = joined(f"{count:,} {name}" for count, name in self.crew) or "no units"
        building, level = self.outearns
        return (
            f"{self.mission} with {crew} earns {_hourly(self.hourly)} {self.resource} an hour, more than a "
            f"level {level} {building}, when buildings produce {_hourly(self.hourly_production)}"
        )


@dataclass(frozen=True)
class DominantMissions:
    """The missions that dwarf production, the greatest multiple first."""

    code: ClassVar[str] = "dominant-missions"

    missions: tuple[Dominance, ...]

    @property
    def message(self) -> str:
        first, *rest = self.missions
        others = [f"{each.mission} ({round(each.hourly / each.hourly_production):,}x)" for each in rest]
        also = f" The same goes for {_some(others)}." if rest else ""
        return (
            f"A mission dwarfs production: {first}.{also} "
            "Lower the reward, or add a cooldown or a higher requirement."
        )


@dataclass(frozen=True)
class Shortfall:
    """What something costs, and what it earns by the finish: in the plan, or at best if the plan omits it."""

    id: str
    cost: int
    earned: int
    in_plan: bool

    def __str__(self) -> str:
        if not self.earned:
            return f"{self.id} (earns nothing)"
        return f"{self.id} ({'' if self.in_plan else 'at best '}{self.earned:,} back on {self.cost:,})"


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
        return f"{self.kind.capitalize()}s that never pay back: {named}. {_REMEDIES[self.kind]}"


_REMEDIES = {
    "mission": "Raise their rewards or shrink their crews.",
    "unit": "If they should, make them cheaper or give them missions.",
    "tech": "If they should, make them cheaper or raise their bonuses.",
}

Finding = LongWaits | DominantMissions | LostProduction | NoPayback
