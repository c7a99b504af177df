"""A case's messages and replies, as `test` blocks write them."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, get_args

from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.numbers import Percent
from playproof.binding.forms.references import Ref, Reference
from playproof.binding.forms.words import Choice
from playproof.binding.model import Model, Text, field
from playproof.binding.types import NUMBER, TEXT, list_of, one_of
from playproof.contract.scripting import Action, Ids, Reply, Scripting, type_of
from playproof.detective.forms.languages import LanguageTag
from playproof_runtime.detective.play.conclusion import Conclusion, RuledOut
from playproof_runtime.detective.play.integrity import Integrity
from playproof_runtime.detective.play.records import Outcome, Save
from playproof_runtime.detective.play.tables import Depth
from playproof_runtime.detective.play.views import EvidenceView, LocationView, SuspectView, TopicView, View


class CaseStep(Model):
    suspect: Annotated[Reference | None, Ref("suspect", within="on")] = field(
        "For `ask`, `present` and `accuse`: whom.", None
    )
    message: Text = field("For `ask`: the player's question.", "")
    response: Text = field("For `ask`: the suspect's answer.", "")
    quality: Annotated[Fraction | None, Percent()] = field(
        "For `ask`: the exchange's score. Left out, the offline judge gives it; `none` never passes.", None
    )
    evidence: Annotated[tuple[Reference, ...], ListOf(Ref("evidence", within="on"))] = field(
        "For `present`: up to three items.", ""
    )
    location: Annotated[Reference | None, Ref("location", within="on")] = field("For `search`: where.", None)
    language: Annotated[str, LanguageTag()] = field(
        "For `start` and `load`: the game's language from here on. For `view`: that of this one view.", ""
    )
    depth: Annotated[Depth | None, Choice(Depth)] = field("For `search`: how thoroughly.", None)


def _replies(ids: Ids) -> Mapping[str, Reply]:
    item, topic, bonus = one_of(ids("evidence")), one_of(ids("topic")), one_of(ids("bonus"))
    person = one_of(ids("suspect"))
    ruled_out = type_of(RuledOut, suspect=person, evidence=list_of(item), reasoning=list_of(TEXT))
    suspect = type_of(SuspectView, id=person, topics=list_of(type_of(TopicView, id=topic)))
    view = type_of(
        View,
        suspects=list_of(suspect),
        locations=list_of(type_of(LocationView, id=one_of(ids("location")))),
        evidence=list_of(type_of(EvidenceView, id=item)),
        bonuses=list_of(bonus),
        conclusion=type_of(Conclusion, ruled_out=list_of(ruled_out), remaining=list_of(person)),
    )
    search = {"ap": NUMBER, "found": list_of(item)}
    answer = {
        **search,
        "topics": list_of(topic),
        "bonus": bonus,
        "more_bonuses": list_of(bonus),
        "forfeited": NUMBER,
    }
    return {
        "start": {"ap": NUMBER},
        "ask": answer,
        "present": answer,
        "search": {**search, "emergency": NUMBER},
        "accuse": {"outcome": one_of(get_args(Outcome))},
        "view": {"view": view},
        "integrity": {"integrity": type_of(Integrity)},
        "save": {"save": type_of(Save)},
    }


SCRIPTING = Scripting(
    step=CaseStep,
    actions={
        "start": Action(takes=("seed", "language"), pins=("ap",)),
        "ask": Action((("suspect",), ("message",)), ("response", "quality"), pins=("ap", "topics", "bonus")),
        "present": Action((("suspect",), ("evidence",)), pins=("ap", "topics", "found")),
        "search": Action((("location",), ("depth",)), pins=("ap", "found")),
        "accuse": Action((("suspect",),), pins=("outcome",)),
        "view": Action(takes=("language",)),
        "integrity": Action(),
        "load": Action(takes=("language",)),
    },
    replies=_replies,
    errors=(
        "locked",
        "not_held",
        "insufficient",
        "emergency_provided",
        "game_over",
        "no_fair_deal",
        "unknown_language",
    ),
)
