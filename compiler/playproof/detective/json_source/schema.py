"""The JSON Schemas of a case, generated from its models."""

from __future__ import annotations

import inspect

from playproof.binding.forms.words import Text
from playproof.binding.model import Block, Member, Model
from playproof.detective.json_source.codecs import codec_of
from playproof.detective.json_source.conversion import VARIANT_FORMS
from playproof.detective.json_source.server import RELEVANCES
from playproof.detective.json_source.values import closed_object, json_members, or_null
from playproof.detective.models import Ap, Case, Evidence, Location, Suspect, Topic
from playproof.detective.models.translation import Translation
from playproof.outline.constants import CONSTANTS
from playproof_runtime.json_codec import JsonObject

_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_ID = {"type": ["string", "integer"], "minLength": 1}
_ABOUT_IDS = "A short name by which other fields refer to it, such as `lamp_room`."


def case_schema() -> JsonObject:
    """All that is read: the case's own form and the server's shapes, with keys left out or null."""
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "A detective case", **_open_object(Case)}


def strict_case_schema() -> JsonObject:
    """The own form, within what the strict modes of structured output accept."""
    return {"title": "detective_case", **_strict_object(Case)}


def strict_members(shape: type[Model]) -> dict[str, Member]:
    """A section's `meta` reaches no table."""
    return {
        key: each for key, each in json_members(shape).items() if key != "meta" or issubclass(shape, Block)
    }


def is_null_when_absent(shape: type[Model], member: Member) -> bool:
    """Providers allow few unions, so text and lists are empty instead, and an item's figures are always given.

    The case's own rules can be null, or else a model would have to override those of a project's template.
    """
    if member.form is None:
        return member.role != "children"
    schema = codec_of(member.form).schema(True)
    if member.key == "meta" or schema["type"] == "array" or schema == _TEXT:
        return False
    is_rule = shape is Case or ("enum" in schema and not issubclass(shape, Block))
    return is_rule or member.default in (None, "")


def _strict_object(shape: type[Model]) -> JsonObject:
    properties: JsonObject = {"id": {**_TEXT, "description": _ABOUT_IDS}} if issubclass(shape, Block) else {}
    for key, member in strict_members(shape).items():
        if member.form is None:
            schema = _strict_object(member.shape)
            schema = {"type": "array", "items": schema} if member.role == "children" else schema
        else:
            schema = codec_of(member.form).schema(True)
        is_null = is_null_when_absent(shape, member)
        absent = "null" if is_null else '""' if schema == _TEXT and not member.is_required else ""
        about = _description(member, absent)
        if key == "meta":
            about = 'Data for the host, as the text of a JSON object. Usually "".'
        properties[key] = {
            **({"anyOf": [schema, {"type": "null"}]} if is_null else schema),
            "description": about,
        }
    return {**closed_object(properties), "description": _summary(shape)}


def _summary(shape: type[Model]) -> str:
    return " ".join(inspect.cleandoc(shape.__doc__ or "").split())


def _description(member: Member, absent: str = "") -> str:
    sentences = [member.description]
    if member.form is not None and member.key != "meta":
        sentences.append(codec_of(member.form).hint())
        if member.default not in (None, "", ...):
            sentences.append(
                f"The default is {({'yes': 'true', 'no': 'false'}).get(member.default, member.default)}."
            )
    if absent and not isinstance(member.form, Text):
        sentences.append(f"Write {absent} to leave it out.")
    return " ".join(filter(None, sentences))


def _open_object(shape: type[Model]) -> JsonObject:
    properties: JsonObject = {}
    for key, member in json_members(shape).items():
        if member.form is None:
            schema = _open_object(member.shape)
            schema = {"type": "array", "items": schema} if member.role == "children" else schema
        else:
            schema = {"type": ["object", "string"]} if key == "meta" else codec_of(member.form).schema(False)
        properties[key] = {**schema, "description": _description(member)}
    if shape is Case:
        properties |= {key: codec_of(form).schema(False) for key, form in VARIANT_FORMS.items()}
        properties |= {
            "id": _ID,
            CONSTANTS: {"type": "object", "additionalProperties": {"type": ["number", "string"]}},
        }
    if shape is Translation:
        properties["use"] = {**_TEXT, "description": "A PO file or a sheet that holds texts."}
    properties |= _servers_keys(shape, properties)
    is_row = issubclass(shape, Block) and shape is not Case
    return {
        "type": "object",
        "description": _summary(shape),
        "properties": {
            **({"id": _ID} if is_row else {}),
            **{key: or_null(each) for key, each in properties.items()},
        },
        **({"required": ["id"]} if is_row else {}),
    }


def _servers_keys(shape: type[Model], own: JsonObject) -> JsonObject:
    reference = {"type": ["string", "integer"]}
    if shape is Case:
        placement = {"locationId": _ID, "evidenceIds": {"type": "array", "items": _ID}}
        rows = {
            "type": "array",
            "items": {"type": "object", "properties": placement, "required": list(placement)},
        }
        return {
            "name": own["title"],
            "victim": {"type": ["string", "object"], "properties": {"name": or_null(own["victim"])}},
            "actionPoints": own["ap"],
            "evidenceDistribution": {"type": "object", "properties": {"locations": or_null(rows)}},
        }
    if shape is Evidence:
        return {
            "name": own["title"],
            "importance": {**own["importance"], **reference, "enum": [*own["importance"]["enum"], 3, 2, 1]},
            "relevance": {**_TEXT, "enum": list(RELEVANCES)},
            "interpretationHint": own["hint"],
            "relatedSuspect": reference,
            "pointsToSuspect": {"type": "integer"},
            "discoveryProbability": own["chance"],
            "foundAtLocationId": reference,
        }
    if shape is Suspect:
        return {"name": own["title"], "isGuilty": _FLAG, "apTopics": own["topics"]}
    if shape is Topic:
        return {"name": own["title"], "apReward": own["reward"], "requiresQuality": _FLAG}
    if shape is Location:
        return {"name": own["title"], "evidenceItems": {"type": "array", "items": _open_object(Evidence)}}
    return {"costs": own["cost"]} if shape is Ap else {}
