"""Fields that a house rule sees with the value in force, not as they are written."""

from playproof.binding.types import FLAG
from playproof.contract.game import RuleFields
from playproof.maze.models import Ability, Trapper


def _is_enabled(ability: Ability) -> bool:
    """Where abilities are listed, the Trapper lacks the others."""
    rows = ability.enclosing(Trapper).origin.node.children
    listed = [row.id for row in rows if row.kind == Ability.kind]
    return ability.enabled and (not listed or ability.enclosing(Trapper).is_set(ability.id))


FIELDS: RuleFields = {Ability: {"enabled": (FLAG, _is_enabled)}}
