"""Fields that a house rule sees otherwise than they are written."""

from playproof.binding.types import NUMBER, SHARE, WORD, list_of, record
from playproof.detective.models import WEIGHTS, Case, Evidence
from playproof.detective.placement import is_anywhere, places_of
from playproof_runtime.detective.tables import DEPTHS


def _proof(case: Case) -> list[str]:
    if case.proof is not None:
        return list(case.proof.references())
    return [item.id for item in case.evidence if item.importance == "critical"]


FIELDS = {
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
