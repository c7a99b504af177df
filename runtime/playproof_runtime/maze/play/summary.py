"""The figures that a match ends in."""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.state import Outcome, State
from playproof_runtime.maze.play.tables import GAITS, Millimetres, Milliseconds, Role


@dataclass(frozen=True)
class Statistics:
    outcome: Outcome | None  # None while the match goes on
    winner: Role | None
    ticks: int
    duration: Milliseconds
    distances: dict[str, Millimetres]  # the Seeker's by gait and by dash, and the Trapper's
    uses: dict[str, int]  # of each ability that has separate uses
    lit_ticks: int  # with the flashlight on
    trapped: int  # times that the Seeker set an ability off
    exhausted: int  # times


def winner(outcome: Outcome | None) -> Role | None:
    if outcome is None:
        return None
    return "seeker" if outcome == "exit" else "trapper"


def statistics(state: State) -> Statistics:
    rules, tally = state.rules, state.tally
    labels = [power.label for powers in rules.powers.values() for power in powers.values()]
    return Statistics(
        outcome=state.outcome,
        winner=winner(state.outcome),
        ticks=state.tick,
        duration=state.tick * 1000 // rules.match.tick,
        distances={
            name: tally.get(f"{name}_distance", 0) // rules.millimetre for name in (*GAITS, "dash", "trapper")
        },
        uses={name: tally.get(name, 0) for name in ("dash", "vault", "slide", *RELEASED, *labels)},
        lit_ticks=tally.get("lit_ticks", 0),
        trapped=tally.get("trapped", 0),
        exhausted=tally.get("exhausted", 0),
    )
