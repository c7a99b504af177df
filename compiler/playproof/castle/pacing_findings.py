"""The kinds of pacing finding. Each has its figures, a `code`, and a `message` that ends with what to change."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from playproof_dsl.diagnostics import joined

_MOST_NAMED = 6


def _duration(seconds: int) -> str:
    """In its two largest units."""
    parts = zip(
        (seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60),
        ("d", "h", "min", "s"),
        strict=True,
    )
    return " ".join([f"{count:,}{unit}" for count, unit in parts if count][:2]) or "0s"


def _hourly(rate: Fraction) -> str:
    return f"{round(rate):,}" if rate >= 10 else f"{float(rate):.2g}"


def _some(phrases: list[str]) -> str:
    more = len(phrases) - _MOST_NAMED
    return joined([*phrases[:_MOST_NAMED], f"{more:,} more"] if more > 1 else phrases)


@dataclass(frozen=True)
class LongWait:
    """A queue stood idle for `seconds` from `start`, for want of a resource, before it could start `job`."""

    code: ClassVar[str] = "long-wait"

    queue: str
    job: str
    start: int
    seconds: int
    resource: str
    store_too_small: bool

    @property
    def message(self) -> str:
        cause, remedy = self.resource, f"{self.resource} income"
        if self.store_too_small:
            cause, remedy = f"a larger {self.resource} store", "what the store holds"
        when = f"from {_duration(self.start)} in" if self.start else "at the start"
        return (
            f"The {self.queue} queue waits {_duration(self.seconds)} for {cause} before {self.job}, {when}. "
            f"To shorten it, lower that {self.resource} cost or raise {remedy}."
        )


@dataclass(frozen=True)
class LostProduction:
    """Of all that was `earned` of a resource, `lost` found the stores full."""

    code: ClassVar[str] = "lost-production"

    resource: str
    lost: int
    earned: int

    @property
    def message(self) -> str:
        return (
            f"{self.lost:,} {self.resource} is lost to full stores, {100 * self.lost // self.earned}% of the "
            f"{self.earned:,} earned. Give {self.resource} more to buy, or lower its income."
        )


@dataclass(frozen=True)
class DominantMission:
    """On its first run a mission earns a multiple of what the buildings produce; both rates are by the hour."""

    code: ClassVar[str] = "dominant-mission"

    mission: str
    crew: tuple[tuple[int, str], ...]
    resource: str
    hourly: Fraction
    hourly_production: Fraction
    outearns: tuple[str, int]  # the best building level that produces less than the mission earns
    percent_of_income: int

    @property
    def message(self) -> str:
        crew = joined(f"{count:,} {name}" for count, name in self.crew) or "no units"
        building, level = self.outearns
        return (
            f"{self.mission} with {crew} earns {_hourly(self.hourly)} {self.resource} an hour, more than a "
            f"level {level} {building}, and is first run when buildings produce {_hourly(self.hourly_production)}. "
            f"It brings {self.percent_of_income}% of the plan's {self.resource}. "
            "Lower its reward, or give it a cooldown or a higher requirement."
        )


@dataclass(frozen=True)
class Shortfall:
    """What something costs, and what it earns by the finish: in the plan, or at best if the plan omits it."""

    id: str
    cost: int
    earned: int
    in_plan: bool

    def __str__(self) -> str:
        earns = "earns" if self.in_plan else "earns at most"
        return f"{self.id} (costs {self.cost:,}, {earns} {self.earned:,})"


@dataclass(frozen=True)
class NoPayback:
    """The missions, units or techs that do not earn their cost by the finish. A mission's includes its crew."""

    code: ClassVar[str] = "no-payback"

    kind: str
    shortfalls: tuple[Shortfall, ...]

    @property
    def message(self) -> str:
        earning = sorted(
            (each for each in self.shortfalls if each.earned),
            key=lambda each: Fraction(each.cost, each.earned),
        )
        idle = [each.id for each in self.shortfalls if not each.earned]
        groups = [_some([str(each) for each in earning])] if earning else []
        if idle:
            groups.append(f"{_some(idle)}, which {'earns' if len(idle) == 1 else 'earn'} nothing")
        return (
            f"{self.kind.capitalize()}s that never pay back in this plan's time: {'; '.join(groups)}. "
            f"If they are meant as investments, {_REMEDIES[self.kind]}."
        )


_REMEDIES = {
    "mission": "raise their rewards or shrink their crews",
    "unit": "make them cheaper or give them better missions",
    "tech": "make them cheaper or raise their bonuses",
}

Finding = LongWait | LostProduction | DominantMission | NoPayback
