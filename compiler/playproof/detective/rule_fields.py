"""Fields that a house rule sees with the value in force, not as they are written."""

from playproof.binding.types import NUMBER, SHARE, WORD, list_of, record
from playproof.contract.game import RuleFields
from playproof.detective.models import WEIGHTS, Case, Evidence, Location
from playproof.detective.placement import is_anywhere, places_of
from playproof_runtime.detective.play.tables import DEPTHS


def _proof(case: Case) -> list[str]:
    if case.proof is not None:
        return list(case.proof.references())
    return [item.id for item in case.evidence if item.importance == "critical"]


def _evidence_at(location: Location) -> tuple[Evidence, ...]:
    case = location.enclosing(Case)
    places = places_of(case)
    return tuple(item for item in case.evidence if location.id in places[item.id])


FIELDS: RuleFields = {
    Location: {"evidence": (Evidence, _evidence_at)},
    Case: {"proof": (list_of(WORD), _proof)},
    Evidence: {
        "chance": (record(dict.fromkeys(DEPTHS, SHARE)), Evidence.chances),
        "at": (
            list_of(WORD),
            lambda item: places_of(item.enclosing(Case))[item.id] if is_anywhere(item) else item.at,
        ),
        "weight": (NUMBER, lambda item: WEIGHTS[item.importance]),
    },
}
