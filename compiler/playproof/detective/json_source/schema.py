"""The JSON Schema of an incoming case, and its violations in a designer's words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from playproof.detective.json_source.located import Located
from playproof.detective.models import MAX_AP, Category, EvidenceType
from playproof_dsl.diagnostics import Fault, misspelt, quoted
from playproof_runtime.detective.play.tables import DEPTHS
from playproof_runtime.json_codec import JsonObject

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

RELEVANCES = {"critical": "critical", "important": "supporting", "minor": "low"}

_NOUNS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "an object",
}


def _object(required: tuple[str, ...] = (), **properties: JsonObject) -> JsonObject:
    """Other keys are allowed, and go to `meta`. Null stands for an absent value."""
    shapes = {key: shape if key in required else _or_null(shape) for key, shape in properties.items()}
    return {"type": "object", "properties": shapes, **({"required": list(required)} if required else {})}


def _or_null(shape: JsonObject) -> JsonObject:
    if "enum" in shape:
        return {"enum": [*shape["enum"], None]}
    return {**shape, "type": [*_types(shape), "null"]}


def _types(shape: JsonObject) -> list[str]:
    return shape["type"] if isinstance(shape["type"], list) else [shape["type"]]


def _list(items: JsonObject) -> JsonObject:
    return {"type": "array", "items": items}


_TEXT = {"type": "string"}
_FLAG = {"type": "boolean"}
_REFERENCE = {"type": ["string", "integer"]}
_ID = {**_REFERENCE, "minLength": 1}
_POINTS = {"type": "integer", "minimum": 0, "maximum": MAX_AP}
_CHANCE = {"type": "number", "minimum": 0, "maximum": 1}
_PROSE = {"name": _TEXT, "description": _TEXT}

TOPIC = _object(
    ("id", "keywords"),
    id=_ID,
    **_PROSE,
    category={"enum": list(get_args(Category))},
    keywords=_list(_TEXT),
    apReward=_POINTS,
    requiresQuality=_FLAG,
    reply=_TEXT,
)
SUSPECT = _object(("id",), id=_ID, **_PROSE, emoji=_TEXT, isGuilty=_FLAG, apTopics=_list(TOPIC))
CHANCES = _object((), **dict.fromkeys(DEPTHS, _CHANCE))
EVIDENCE = _object(
    ("id",),
    id=_ID,
    **_PROSE,
    emoji=_TEXT,
    type={"enum": list(get_args(EvidenceType))},
    significance=_TEXT,
    hint=_TEXT,
    interpretationHint=_TEXT,
    importance={"enum": [3, 2, 1]},
    relevance={"enum": list(RELEVANCES)},
    relatedSuspect=_REFERENCE,
    pointsToSuspect={"type": "integer"},
    discoveryProbability=CHANCES,
    foundAtLocationId=_REFERENCE,
)
LOCATION = _object(("id",), id=_ID, **_PROSE, emoji=_TEXT, evidenceItems=_list(EVIDENCE))
COSTS = _object((), **dict.fromkeys(DEPTHS, _POINTS))
ACTION_POINTS = _object(initial=_POINTS, maximum=_POINTS, emergency=_POINTS, costs=COSTS)
PLACEMENT = _object(("locationId", "evidenceIds"), locationId=_ID, evidenceIds=_list(_ID))
DISTRIBUTION = _object(locations=_list(PLACEMENT))
CASE = _object(
    ("suspects", "locations"),
    id=_ID,
    title=_TEXT,
    **_PROSE,
    victim={"type": ["string", "object"], "properties": {"name": _or_null(_TEXT)}},
    deal={"enum": ["raw", "fair"]},
    actionPoints=ACTION_POINTS,
    suspects=_list(SUSPECT),
    locations=_list(LOCATION),
    evidence=_list(EVIDENCE),
    evidenceDistribution=DISTRIBUTION,
)


def case_schema() -> JsonObject:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A detective case", **CASE}


@cache
def _validator() -> Validator:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(CASE)


def violations(case: Located) -> Iterator[Fault]:
    """Marks each value at fault as broken. A missing key becomes a broken member."""
    for error in _validator().iter_errors(case.plain):
        path = [case]
        for step in error.absolute_path:
            path.append(path[-1].parts[step])
        node = path[-1]
        if any(around.is_broken for around in path):
            continue
        if error.validator == "required":
            yield from _missing(node, error.validator_value)
        else:
            node.is_broken = True
            yield _wrong(node, error)


def _missing(node: Located, required: Any) -> Iterator[Fault]:
    for key in required:
        if key not in node.parts:
            opening = node.span._replace(end=node.span.start + 1)
            node.parts[key] = Located(None, opening, opening, is_broken=True)
            yield Fault("missing-field", f"this object needs `{key}`", opening, help="add it")


def _wrong(node: Located, error: ValidationError) -> Fault:
    keys = [step for step in error.absolute_path if isinstance(step, str)]
    is_item = bool(keys) and isinstance(error.absolute_path[-1], int)
    subject = "a case" if not keys else f"each of `{keys[-1]}`" if is_item else f"`{keys[-1]}`"
    written, shape = quoted(node.span.text), error.schema
    assert isinstance(shape, dict)
    if error.validator == "enum":
        choices = [str(choice) for choice in shape["enum"] if choice is not None]
        if isinstance(node.plain, str) and node.plain in choices:
            return Fault(
                "wrong-type", f"{subject} must be a number, not text", node.span, help="remove the quotes"
            )
        message = f"{written} is not a choice for {subject}"
        return misspelt("unknown-choice", message, str(node.plain), node.span, choices, "the choices are")
    if error.validator == "minLength":
        return Fault("missing-id", f"{subject} cannot be empty", node.span, help="write an id")
    if error.validator == "type":
        noun = _NOUNS[_types(shape)[0]]
        is_quoted = isinstance(node.plain, str) and _types(shape)[0] in ("integer", "number", "boolean")
        advice = f"write {noun}, with no quotes" if is_quoted else f"write {noun}"
        return Fault("wrong-type", f"{subject} must be {noun}, and this is {written}", node.span, help=advice)
    message = f"{subject} must be from {shape['minimum']} to {shape['maximum']:,}, and this is {written}"
    advice = "a chance is a fraction of 1, so 70% is `0.7`" if shape["maximum"] == 1 else ""
    return Fault("out-of-range", message, node.span, help=advice)
