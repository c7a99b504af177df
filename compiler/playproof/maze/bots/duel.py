"""One match between two bots."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from playproof.maze.bots.seeker import SEEKER_STYLES, SeekerBot
from playproof.maze.bots.trapper import TRAPPER_STYLES, TrapperBot
from playproof_runtime.maze import Match, Statistics, advance, seeker_view, set_up, statistics, trapper_view
from playproof_runtime.maze.play.state import NEVER, State


@dataclass(frozen=True)
class Lineup:
    seeker_style: str
    trapper_style: str
    seeker_skill: str = "regular"
    trapper_skill: str = "regular"

    @classmethod
    def mixed(cls, number: int, seeker_skill: str = "regular", trapper_skill: str = "regular") -> Lineup:
        """The styles for a match of that number: any six in a row hold each pairing once."""
        turn, seeker = divmod(number, len(SEEKER_STYLES))
        return cls(
            SEEKER_STYLES[seeker], TRAPPER_STYLES[turn % len(TRAPPER_STYLES)], seeker_skill, trapper_skill
        )


def play_match(match: Match, seed: int, lineup: Lineup) -> Statistics:
    """The seed fixes the maze and both bots' choices."""
    state = set_up(match, seed)
    for _ in play_out(state, lineup, seed):
        pass
    return statistics(state)


def play_out(state: State, lineup: Lineup, seed: int, longest: int = NEVER) -> Iterator[int]:
    """Pauses at every event, and after `longest` ticks, with the ticks just played.

    A bot is asked only on its own role's events.
    """
    seeker = SeekerBot(state.rules, lineup.seeker_style, lineup.seeker_skill, seed)
    trapper = TrapperBot(state.rules, lineup.trapper_style, lineup.trapper_skill, seed)
    while not state.outcome:
        stirred = [event.role for event in state.events]
        if "seeker" in stirred or None in stirred or state.tick >= seeker.wake_at:
            seeker.act(seeker_view(state))
        if "trapper" in stirred or None in stirred or state.tick >= trapper.wake_at:
            trapper.act(trapper_view(state))
        quiet = min(seeker.wake_at, trapper.wake_at) - state.tick
        yield advance(state, (seeker.input, trapper.input), min(quiet, longest))
