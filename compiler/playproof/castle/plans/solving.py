"""`solve`, as a function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.times import TimesOfDay
from playproof.binding.options import read_option
from playproof_runtime.castle import Plan, Rules, plan_castle
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, PlannerSettings, Ratio
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables

if TYPE_CHECKING:
    from playproof.castle.optimize import Progress

MAX_WEIGHT = 1000
_MINUTE = 60


@dataclass(frozen=True)
class Solution:
    """`evaluations` is None unless the plan was optimised, and `note` says why a search could not run."""

    rules: Rules
    missions: bool
    plan: Plan
    plain_finish: int
    evaluations: int | None = None
    interrupted: bool = False
    note: str | None = None

    @property
    def leaves_out_missions(self) -> bool:
        return bool(self.rules.missions) and not self.missions

    @property
    def band(self) -> tuple[int, int] | None:
        """The pace to judge it by. A pace is about the best play, which may use missions."""
        return None if self.leaves_out_missions else self.rules.castle.pace


def solve(
    tables: Tables,
    id: str | None = None,
    *,
    missions: bool = True,
    build_weight: float | None = None,
    research_weight: float | None = None,
    train_weight: float | None = None,
    horizon: int | None = None,
    optimize: bool = False,
    effort: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    online: str | None = None,
) -> Plan:
    """A replayed plan for a castle, with its lower bound. Raises `Refused` if the targets cannot be met.

    The weights and the `horizon` (in seconds) replace those of the castle's `planner` section. With `optimize`,
    a search of `effort` evaluations goes on from the planner's plan; its result depends on `seed` but not on
    `workers`. `online` replaces the castle's visits: `"08:00..08:15, 19:00..21:00"`, or `"always"`.
    """
    rules = rules_with(tables, id, (build_weight, research_weight, train_weight), horizon, online)
    solution = planned(rules, missions)
    return (optimized(solution, effort, seed, workers) if optimize else solution).plan


def rules_with(
    tables: Tables, id: str | None, weights: tuple[float | None, ...], horizon: int | None, online: str | None
) -> Rules:
    """A castle's rules, with its visits and some of its planner's settings replaced."""
    castle = tables.get(CastleTable, id)
    if online is not None:
        castle = replace(castle, visits=_visits(online))
    if horizon is not None and horizon < 0:
        raise Refused("bad_option", f"the horizon must be 0 s or more, not {horizon}")
    own = castle.planner
    build, research, train = map(_weight, weights, (own.build_weight, own.research_weight, own.train_weight))
    settings = PlannerSettings(build, research, train, own.horizon if horizon is None else horizon)
    return Rules(tables.get(EconomyTable, castle.economy), replace(castle, planner=settings))


def planned(rules: Rules, missions: bool) -> Solution:
    plan = plan_castle(rules, missions=missions)
    return Solution(rules, missions, plan, plan.finish)


def optimized(
    plain: Solution,
    effort: int | None,
    seed: int,
    workers: int | None,
    progress: Callable[[Progress], None] | None = None,
) -> Solution:
    from playproof.castle.optimize import optimize

    found = optimize(
        plain.rules,
        plain.plan,
        missions=plain.missions,
        effort=effort,
        seed=seed,
        workers=workers,
        progress=progress,
    )
    return replace(
        plain, plan=found.plan, evaluations=found.evaluations, interrupted=found.interrupted, note=found.note
    )


def best_found(rules: Rules, plain: Plan, seed: int, workers: int | None, *, quick: bool = False) -> Plan:
    """For a verdict, which a search that Ctrl-C cut short must not give."""
    from playproof.castle.optimize import optimize

    found = optimize(rules, plain, seed=seed, workers=workers, quick=quick)
    if found.interrupted:
        raise KeyboardInterrupt
    return found.plan


def _visits(text: str) -> tuple[tuple[int, int], ...]:
    visits = () if text.strip() == "always" else read_option("--online", text, ListOf(TimesOfDay()))
    return tuple((visit.low * _MINUTE, visit.high * _MINUTE) for visit in visits)


def _weight(given: float | None, own: Ratio) -> Ratio:
    if given is None:
        return own
    if not 0 <= given <= MAX_WEIGHT:
        raise Refused("bad_option", f"a queue's weight must be from 0 to {MAX_WEIGHT:,}, not {given}")
    return Fraction(given).limit_denominator(1_000_000).as_integer_ratio()
