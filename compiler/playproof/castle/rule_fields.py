"""Fields that a house rule sees with the value in force, not as they are written."""

from typing import Any

from playproof.binding.types import NUMBER, WORD, Type, list_of
from playproof.castle.models import Level, Start
from playproof.contract.game import RuleFields
from playproof_dsl.units import RATE, TIME


def _total(figure: Any) -> Any:
    return sum(figure.values()) if isinstance(figure, dict) else figure or 0


FIELDS: RuleFields = {
    Level: {
        "time": (Type("number", TIME), lambda level: level.time or 0),
        "rate": (Type("number", RATE), lambda level: _total(level.rate)),
        "capacity": (NUMBER, lambda level: _total(level.capacity)),
    },
    Start: {"techs": (list_of(WORD), lambda start: [str(item.name) for item in start.techs])},
}
