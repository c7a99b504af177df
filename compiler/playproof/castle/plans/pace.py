"""Whether the best play of a castle takes as long as its designer wants. It lies between a bound and a plan."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.binding.spelling import duration
from playproof.castle.plans.solving import best_found
from playproof.castle.wording import DAY, clock, roughly
from playproof.contract.standing import Standing
from playproof.contract.verdicts import Failure, Verdict
from playproof_runtime.castle import Plan, Rules, plan_castle
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

Band = tuple[int, int]
Side = Literal["too fast", "inside", "too slow"]


@dataclass(frozen=True)
class Pace:
    band: Band
    finish: int
    bound: int

    @property
    def side(self) -> Side:
        """Where the best plan found lies."""
        low, high = self.band
        return "too fast" if self.finish < low else "too slow" if self.finish > high else "inside"

    @property
    def standing(self) -> Standing:
        low, high = self.band
        if self.finish < low or self.bound > high:
            return "outside"
        return "inside" if low <= self.bound and self.finish <= high else "undecided"

    @property
    def summary(self) -> tuple[str, str]:
        """The verdict, and its grounds."""
        wanted = f"the pace is {self.wanted}"
        if self.standing == "undecided":
            return f"likely {self.side}", f"not proved: {self.grounds}; {wanted}"
        return self.side, f"{self.grounds}; {wanted}"

    @property
    def wanted(self) -> str:
        return " to ".join(map(roughly, dict.fromkeys(self.band)))

    @property
    def grounds(self) -> str:
        plan, bound = f"a plan takes {self._time(self.finish)}", self._time(self.bound)
        if self.standing == "outside":
            return plan if self.side == "too fast" else f"no plan takes less than {bound}"
        return f"{plan}, and none takes less than {bound}"

    @property
    def provable(self) -> str:
        """The field for the band, widened until it holds both the bound and the plan."""
        low, high = self.band
        low = low if low <= self.bound else self.bound - self.bound % _round_unit(self.bound)
        high = high if high >= self.finish else self.finish + -self.finish % _round_unit(self.finish)
        return f"pace: {duration(low)}..{duration(high)}"

    def __str__(self) -> str:
        if self.standing == "undecided":
            return f"likely {self.side}, not proved: {self.grounds}, which would prove `{self.provable}`"
        return f"{self.side}: {self.grounds}"

    def to_json(self) -> JsonObject:
        is_proved = self.standing != "undecided"
        return {"band": list(self.band), "verdict": self.standing, "side": self.side, "proved": is_proved}

    def _time(self, seconds: int) -> str:
        """In full where it would read like an end of the band that it is not."""
        is_confusing = any(roughly(seconds) == roughly(end) and seconds != end for end in self.band)
        return clock(seconds) if is_confusing else roughly(seconds)


def _round_unit(seconds: int) -> int:
    """Rounding to it changes the time by less than a tenth."""
    return next((unit for unit in (DAY, 3600, 60) if seconds >= 10 * unit), 1)


def pace_of(band: Band, plan: Plan) -> Pace:
    return Pace(band, plan.finish, plan.lower_bound)


def pace_verdict(rules: Rules, band: Band, workers: int) -> Verdict:
    """The search runs only if the planner's plan and bound leave the question open."""
    id = rules.castle.id
    try:
        plan = plan_castle(rules)
    except Refused as refusal:
        return Verdict("pace", id, "not measured", Failure("the targets can be met", refusal.detail))
    if pace_of(band, plan).standing == "undecided":
        plan = best_found(rules, plan, 0, workers)
    pace = pace_of(band, plan)
    failure = None if pace.standing == "inside" else Failure(f"the best play takes {pace.wanted}", str(pace))
    return Verdict("pace", id, str(pace), failure, standing=pace.standing)
