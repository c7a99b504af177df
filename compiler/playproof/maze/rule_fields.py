"""Fields that a house rule sees with the value in force, not as they are written."""

from playproof.binding.types import FLAG
from playproof.contract.game import RuleFields
from playproof.maze.ability_models import Ability
from playproof.maze.lowering import has_default
from playproof.maze.models import Trapper


def _is_enabled(ability: Ability) -> bool:
    return ability.enabled and (
        type(ability) is Ability or has_default(ability.enclosing(Trapper), ability.id)
    )


FIELDS: RuleFields = {Ability: {"enabled": (FLAG, _is_enabled)}}
