"""The diagnostics that only a JSON case can raise."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from playproof.checking.checks import Code, Context, Example, Finding, check
from playproof.detective.models import Case

# A small case passes only with the thresholds on sizes out of the way.
_POLICY = """
policy {
  severity.assumed-rules: off
  topics_per_suspect: 0..7
  critical_clues: 1..3
  supporting_clues: 0..6
  red_herrings: 0..3
  items_per_location: 1..4
  clues_against_culprit: 1
}
"""


def _example(
    maid: dict[str, Any] | None = None, found_at: str = "kitchen", settings: str = _POLICY, **more: Any
) -> Example:
    clue = {"id": "poison", "relevance": "critical", "pointsToSuspect": 0, "foundAtLocationId": found_at}
    case = {
        "suspects": [{"id": "cook", "isGuilty": True, "apTopics": []}, {"id": "maid", **(maid or {})}],
        "locations": [{"id": "kitchen"}],
        "evidence": [{**clue, "discoveryProbability": {"thorough": 0.7, "exhaustive": 1}}],
        "evidenceDistribution": {"locations": [{"locationId": "kitchen", "evidenceIds": ["poison"]}]},
        **more,
    }
    members = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in case.items())
    return {"manor.json": f"{{\n{members}\n}}", "playproof.play": settings}


def lacks_topics(case: Case) -> bool:
    """An empty `apTopics` says that there are none. Without the key, they are stored elsewhere."""
    if not case.has_servers_shape() or any(suspect.topics for suspect in case.suspects):
        return False
    return not any('"apTopics"' in suspect.origin.node.span.text for suspect in case.suspects)


_POLICY_THAT_WARNS = _POLICY.replace("  severity.assumed-rules: off\n", "")


@check(
    "assumed-rules",
    "warning",
    on=Case,
    bad=_example(settings=_POLICY_THAT_WARNS),
    good=_example(settings=_POLICY_THAT_WARNS, rolls="once"),
)
def assumed_rules(case: Case, context: Context) -> Iterator[Finding]:
    """A case has the Armchair Sleuths server's shape, and nothing says whose rules it is played by.

    That server's rules differ from Playproof's defaults, so the odds that are proved would not be its odds.
    """
    if case.has_servers_shape() and not case.is_set("rolls"):
        rules = [
            (False, "an item has one roll a game", "every search rolls again"),
            (case.is_set("keywords_in"), "keywords count in the answer too", "only in the question"),
            (case.is_set("topics_per_exchange"), "an exchange pays any number of topics", "only one"),
            (case.ap.is_set("emergency_when"), "emergency AP come at any balance", "only at 0"),
            (bool(case.bonuses), "there are no bonuses", "each suspect has three"),
        ]
        yield Finding(
            f"case `{case.id}` has the Armchair Sleuths server's shape, but is checked by Playproof's default rules",
            notes=tuple(
                f"assumed: {ours}; on that server, {theirs}" for is_set, ours, theirs in rules if not is_set
            ),
            help="for the server's rules, write `json_extends: armchair_sleuths` in playproof.play; "
            'to keep these, give the case `"rolls": "once"`',
        )


WITHOUT_TOPICS, WITH_TOPICS = _example(suspects=[{"id": "cook", "isGuilty": True}]), _example()

CODES = (
    assumed_rules,
    Code(
        "several-culprits",
        "error",
        "Several suspects of a JSON case are guilty.",
        "An accusation names one person, so a case has one culprit.",
        _example({"isGuilty": True}),
        _example({"isGuilty": False}),
        is_integrity=True,
    ),
    Code(
        "conflicting-solution",
        "warning",
        "A JSON case's `solution.who` names a suspect who is not the guilty one.",
        "The rules go by `isGuilty`, so the story's ending would contradict the verdict.",
        _example(solution={"who": "maid"}),
        _example(solution={"who": "cook"}),
    ),
    Code(
        "conflicting-location",
        "warning",
        "A JSON item's `foundAtLocationId` disagrees with where it is placed.",
        "`evidenceDistribution` decides. The item's text was probably written for the other place.",
        _example(found_at="study"),
        _example(found_at="kitchen"),
    ),
    Code(
        "misspelt-key",
        "warning",
        "A JSON key is nearly one that the rules read, or another word for it.",
        "Unknown keys go to `meta`, so a misspelt key would silently leave the default value.",
        _example({"is_guilty": False}),
        _example({"isGuilty": False}),
    ),
    Code(
        "ignored-rule",
        "warning",
        "A key in the server's shape has the name of a field, and a value that the field cannot take.",
        "It goes to `meta`, so the game that is proved and played is not the one that was meant.",
        _example({"requires": "a warrant"}),
        _example({"requires": "poison"}),
    ),
)
