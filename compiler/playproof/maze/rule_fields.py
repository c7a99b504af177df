"""Fields that a house rule sees with the value in force, not as they are written."""

from functools import partial

from playproof.binding.types import FLAG, Type
from playproof.contract.game import RuleFields
from playproof.maze.lowering import has_default
from playproof.maze.models import Maze, Trapper
from playproof.maze.models.abilities import Ability
from playproof_dsl.units import PLAIN
from playproof_runtime.maze.play.maps import DRAWN_NUMBERS


def _is_enabled(ability: Ability) -> bool:
    return ability.enabled and (
        type(ability) is Ability or has_default(ability.enclosing(Trapper), ability.id)
    )


def _number(name: str, maze: Maze) -> int:
    return maze.map.numbers()[name] if maze.map else int(getattr(maze, name))


FIELDS: RuleFields = {
    Ability: {"enabled": (FLAG, _is_enabled)},
    Maze: {name: (Type("number", PLAIN), partial(_number, name)) for name in DRAWN_NUMBERS},
}
