"""Bots at play: against each other, or against whoever else gives a role's inputs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playproof_runtime.errors import Refused
from playproof_runtime.maze.bots.bot import Player
from playproof_runtime.maze.bots.seeker import SEEKER_STYLES, SeekerBot
from playproof_runtime.maze.bots.trapper import TRAPPER_STYLES, TrapperBot
from playproof_runtime.maze.play.inputs import IDLE, SEEKER_IDLE, TRAPPER_IDLE, SeekerInput, TrapperInput
from playproof_runtime.maze.play.kit import NEVER
from playproof_runtime.maze.play.saves import Inputs, Recording
from playproof_runtime.maze.play.state import State
from playproof_runtime.maze.play.summary import Statistics, statistics
from playproof_runtime.maze.play.tables import Match, Role
from playproof_runtime.maze.play.tick import advance, set_up
from playproof_runtime.maze.play.views import SeekerView, TrapperView, seeker_view, trapper_view

STYLES: dict[Role, tuple[str, ...]] = {"seeker": SEEKER_STYLES, "trapper": TRAPPER_STYLES}
_NO_INPUTS: Inputs = (SEEKER_IDLE, TRAPPER_IDLE)


def built_in_bot(match: Match, role: Role, style: str | None, skill: str, seed: int) -> Player:
    """Without a style, the seed chooses one."""
    style = STYLES[role][seed % len(STYLES[role])] if style is None else style
    return (SeekerBot if role == "seeker" else TrapperBot)(match, style, skill, seed)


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

    def bot(self, match: Match, role: Role, seed: int) -> Player:
        if role == "seeker":
            return SeekerBot(match, self.seeker_style, self.seeker_skill, seed)
        return TrapperBot(match, self.trapper_style, self.trapper_skill, seed)

    def seats(self, match: Match, seed: int) -> Seats:
        return Seats(self.bot(match, "seeker", seed), self.bot(match, "trapper", seed))


class _Seat:
    def __init__(self, role: Role, bot: Any) -> None:
        self.role, self.bot, self._shape = role, bot, type(IDLE[role])
        self.input: Any = None
        self.due = NEVER if bot is None else 0

    def ask(self, view: SeekerView | TrapperView) -> None:
        wish = self.bot.act(view)
        self.input = wish if type(wish) is self._shape else require_input(self.role, wish)
        self.due = getattr(self.bot, "wake_at", 0)


class Seats:
    """The bots of one match. A role that has none gets its inputs from the host."""

    def __init__(self, seeker: Player | None = None, trapper: Player | None = None) -> None:
        self._seeker, self._trapper = _Seat("seeker", seeker), _Seat("trapper", trapper)
        self.roles = [seat.role for seat in (self._seeker, self._trapper) if seat.bot is not None]
        self._asked_at = -1

    def inputs(self, state: State, given: Inputs = _NO_INPUTS) -> tuple[Inputs, int]:
        """Both inputs for the coming tick, and the most ticks for which they stand if no event comes."""
        tick, seeker, trapper = state.tick, self._seeker, self._trapper
        if tick != self._asked_at:
            self._asked_at = tick
            asks_seeker, asks_trapper = tick >= seeker.due, tick >= trapper.due
            for event in state.events:
                asks_seeker = asks_seeker or event.role != "trapper"
                asks_trapper = asks_trapper or event.role != "seeker"
            if asks_seeker and seeker.bot is not None:
                seeker.ask(seeker_view(state))
            if asks_trapper and trapper.bot is not None:
                trapper.ask(trapper_view(state))
        due = seeker.due if seeker.due < trapper.due else trapper.due
        return (seeker.input or given[0], trapper.input or given[1]), due - tick if due > tick else 1

    def advance(self, recording: Recording, inputs: Inputs = _NO_INPUTS, max_ticks: int = NEVER) -> int:
        """As `Recording.advance`, with each bot's own input in place of the one given for its role."""
        state, start = recording.state, recording.state.tick
        while True:
            ignored, (both, most) = state.ignored, self.inputs(state, inputs)
            recording.advance(both, min(most, start + max_ticks - state.tick))
            if (
                state.events
                or (state.ignored and state.ignored != ignored)
                or state.tick >= start + max_ticks
            ):
                return state.tick - start

    def play_out(self, state: State, longest: int = NEVER) -> Iterator[int]:
        """Pauses at every event, and after `longest` ticks, with the ticks just played."""
        while not state.outcome:
            inputs, most = self.inputs(state)
            yield advance(state, inputs, most if most < longest else longest)


def require_input(role: Role, wish: object) -> SeekerInput | TrapperInput:
    shape = type(IDLE[role])
    if not isinstance(wish, shape):
        raise Refused(
            "bad_input", f"the {role}'s bot must give a {shape.__name__}, and gave {type(wish).__name__}"
        )
    return wish


def play_match(match: Match, seed: int, lineup: Lineup) -> Statistics:
    """The seed fixes the maze and both bots' choices."""
    state = set_up(match, seed)
    for _ in lineup.seats(match, seed).play_out(state):
        pass
    return statistics(state)
