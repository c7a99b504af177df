"""What both bots share: skill, chance, and deciding only when something has happened."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from playproof_runtime.errors import Refused
from playproof_runtime.maze import SeekerInput, SeekerView, TrapperInput, TrapperView
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.tables import Milliseconds, Role
from playproof_runtime.rng import Random, derive

ViewT = TypeVar("ViewT", SeekerView, TrapperView)
InputT = TypeVar("InputT", SeekerInput, TrapperInput)


@dataclass(frozen=True)
class Skill:
    hesitation: Milliseconds  # spent standing at a junction
    attention: int  # the percentage of sounds, or of clues to the Seeker's place, that are noticed
    resource: int  # the percentage of chances to use an ability that are taken
    methodical: bool  # whether the Seeker searches only where an exit could be
    shrewd: bool  # whether the Seeker sees through a decoy once it has stopped


SKILLS = {
    "novice": Skill(hesitation=800, attention=55, resource=25, methodical=False, shrewd=False),
    "regular": Skill(hesitation=350, attention=80, resource=55, methodical=True, shrewd=False),
    "expert": Skill(hesitation=0, attention=100, resource=100, methodical=True, shrewd=True),
}


def require_one_of(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise Refused("unknown_bot", f"`{name}` is no {what}; choose from {', '.join(names)}")


class Bot(Generic[ViewT, InputT]):
    """Its input stands until its role has an event or the tick `wake_at` comes."""

    def __init__(self, rules: Rules, role: Role, skill: str, seed: int, idle: InputT) -> None:
        require_one_of("skill", skill, SKILLS)
        self.rules = rules
        self.skill = SKILLS[skill]
        self.random = Random(derive("bot", role, seed))
        self.input: InputT = idle
        self.wake_at = 0
        self._hesitation = rules.ticks(self.skill.hesitation) if self.skill.hesitation else 0

    def act(self, view: ViewT) -> InputT:
        """The input for the coming tick. Asking at every tick gives the same play as asking when due."""
        if view.tick >= self.wake_at or self._stirred_by(view):
            self.wake_at = self.rules.timer
            self.input = self._decide(view)
        return self.input

    def _stirred_by(self, view: ViewT) -> bool:
        return bool(view.events)

    def _decide(self, view: ViewT) -> InputT:
        raise NotImplementedError

    def _wake_by(self, tick: int) -> None:
        if tick < self.wake_at:
            self.wake_at = tick

    def _chance(self, percent: int) -> bool:
        return percent >= 100 or self.random.next() % 100 < percent
