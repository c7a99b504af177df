"""What both bots share: skill, chance, and deciding only when something has happened."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from playproof_runtime.errors import Refused
from playproof_runtime.maze.bots.purposes import Use
from playproof_runtime.maze.play.inputs import SeekerInput, TrapperInput
from playproof_runtime.maze.play.rules import rules_of
from playproof_runtime.maze.play.tables import Match, Milliseconds, Role
from playproof_runtime.maze.play.views import SeekerView, TrapperView
from playproof_runtime.rng import Random, derive

ViewT = TypeVar("ViewT", SeekerView, TrapperView)
InputT = TypeVar("InputT", SeekerInput, TrapperInput)

_RETHINK = 2000  # milliseconds before a bot looks again at a chance that it did not take


class Player(Protocol):
    """Any bot. It is asked at every tick, unless it has a `wake_at`: then at that tick, and on its role's events."""

    def act(self, view: Any) -> SeekerInput | TrapperInput: ...


@dataclass(frozen=True)
class Skill:
    hesitation: Milliseconds  # spent standing at a junction
    attention: int  # the percentage of sounds, or of clues to the Seeker's place, that are noticed
    quickness: int  # the percentage of chances to use an ability that are taken
    methodical: bool  # whether the Seeker searches only where an exit could be
    spots_false_sounds: bool  # whether the Seeker sees through a false sound once it has stopped


SKILLS = {
    "novice": Skill(hesitation=800, attention=55, quickness=25, methodical=False, spots_false_sounds=False),
    "regular": Skill(hesitation=350, attention=80, quickness=55, methodical=True, spots_false_sounds=False),
    "expert": Skill(hesitation=0, attention=100, quickness=100, methodical=True, spots_false_sounds=True),
}


def require_one_of(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise Refused("unknown_bot", f"`{name}` is no {what}; choose from {', '.join(names)}")


class Bot(Generic[ViewT, InputT]):
    """Its input stands until its role has an event or the tick `wake_at` comes."""

    def __init__(self, match: Match, role: Role, skill: str, seed: int, idle: InputT) -> None:
        require_one_of("skill", skill, SKILLS)
        self.rules = rules = rules_of(match)
        self.skill = SKILLS[skill]
        self.random = Random(derive("bot", role, seed))
        self.input: InputT = idle
        self.wake_at = self._distracted_until = 0
        self._rethink = rules.ticks(_RETHINK)
        self._hesitation = rules.ticks(self.skill.hesitation) if self.skill.hesitation else 0

    def act(self, view: ViewT) -> InputT:
        """The input for the coming tick. Asking at every tick gives the same play as asking when due."""
        if view.events or view.tick >= self.wake_at or self._has_missed_an_event(view):
            self.wake_at = self.rules.timer
            self.input = self._decide(view)
        return self.input

    def _has_missed_an_event(self, view: ViewT) -> bool:
        """Over a network, the snapshot that held it may have been lost."""
        return False

    def _decide(self, view: ViewT) -> InputT:
        raise NotImplementedError

    def _choose(self, view: ViewT, chances: Iterable[Use]) -> Use | None:
        """The first use that is allowed, if the bot is quick enough to take it."""
        if view.tick < self._distracted_until:
            return None
        for use in chances:
            if self._allowed(view, use):
                if self._chance(self.skill.quickness):
                    return use
                # Otherwise the next event, a moment later, would offer the same chance again.
                self._distracted_until = view.tick + self._rethink
                break
        return None

    def _allowed(self, view: ViewT, use: Use) -> bool:
        return not view.kit.objection(self.rules, view.body.cell, view.body.held, *use)

    def _wake_by(self, tick: int) -> None:
        if tick < self.wake_at:
            self.wake_at = tick

    def _chance(self, percent: int) -> bool:
        return percent >= 100 or self.random.next() % 100 < percent
