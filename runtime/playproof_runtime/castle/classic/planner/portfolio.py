"""Trying several strategies, within a fixed amount of work, and keeping the best plan."""

from __future__ import annotations

from playproof_runtime.castle.classic.planner.attempt import Attempt
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.strategy import ABOUT_MISSIONS, CHANGES, FRUGAL, Strategy
from playproof_runtime.castle.classic.planner.survey import Survey


def best_attempt(survey: Survey, decisions: int, bound: int) -> Sketch | None:
    """Changes the best strategy so far, one way at a time. Work is counted in decisions, never by the clock."""
    best: Sketch | None = None
    leader = Strategy()
    tried: set[Strategy] = set()
    for change in ({}, *CHANGES, *CHANGES, *CHANGES):
        if not survey.missions:
            change = {name: value for name, value in change.items() if name not in ABOUT_MISSIONS}
        strategy = FRUGAL if best is None and len(tried) == 1 else leader._replace(**change)
        if strategy in tried:
            continue
        tried.add(strategy)
        attempt = Attempt(survey, strategy)
        if attempt.play(best.now if best else None):
            best, leader = attempt.castle, strategy
        decisions -= attempt.decisions
        if (best and best.now <= bound) or (decisions < attempt.decisions and (best or len(tried) > 1)):
            break
    return best
