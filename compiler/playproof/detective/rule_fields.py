"""Fields that a house rule sees with the value in force, not as they are written."""

from collections.abc import Callable
from functools import partial
from typing import Any

from playproof.binding.model import Model
from playproof.binding.types import NUMBER, SHARE, TEXT, WORD, Type, list_of, record
from playproof.contract.game import RuleFields
from playproof.detective.models import WEIGHTS, Case, Evidence, Location, Suspect, Topic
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


def _as_written(*keys: str) -> dict[str, tuple[Type, Callable[[Any], list[str]]]]:
    """Each fact of these fields as its text."""

    def texts(key: str, model: Model) -> list[str]:
        return [model.span(f"{key}.{place}").text for place in range(len(getattr(model, key)))]

    return {key: (list_of(TEXT), partial(texts, key)) for key in keys}


FIELDS: RuleFields = {
    Suspect: _as_written("truth"),
    Topic: _as_written("says", "lies"),
    Location: {"evidence": (Evidence, _evidence_at)},
    Case: {"proof": (list_of(WORD), _proof), **_as_written("truth")},
    Evidence: {
        **_as_written("shows"),
        "chance": (record(dict.fromkeys(DEPTHS, SHARE)), Evidence.chances),
        "at": (
            list_of(WORD),
            lambda item: places_of(item.enclosing(Case))[item.id] if is_anywhere(item) else item.at,
        ),
        "weight": (NUMBER, lambda item: WEIGHTS[item.importance]),
    },
}
