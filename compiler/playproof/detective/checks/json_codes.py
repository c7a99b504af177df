"""The diagnostics that are raised while a JSON case is read."""

from __future__ import annotations

import json
from typing import Any

from playproof.checking.checks import Code, Example

# A small case passes only with the thresholds on sizes out of the way.
_POLICY = """
policy {
  topics_per_suspect: 0..7
  critical_clues: 1..3
  supporting_clues: 0..6
  red_herrings: 0..3
  items_per_location: 1..4
  clues_against_culprit: 1
}
"""


def _example(maid: dict[str, Any] | None = None, found_at: str = "kitchen", **more: Any) -> Example:
    clue = {"id": "poison", "relevance": "critical", "pointsToSuspect": 0, "foundAtLocationId": found_at}
    case = {
        "suspects": [{"id": "cook", "isGuilty": True}, {"id": "maid", **(maid or {})}],
        "locations": [{"id": "kitchen"}],
        "evidence": [{**clue, "discoveryProbability": {"thorough": 0.7, "exhaustive": 1}}],
        "evidenceDistribution": {"locations": [{"locationId": "kitchen", "evidenceIds": ["poison"]}]},
        **more,
    }
    members = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in case.items())
    return {"manor.json": f"{{\n{members}\n}}", "playproof.play": _POLICY}


CODES = (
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
        "Unknown keys go to `meta`, so a slip would leave the default in force without a word.",
        _example({"is_guilty": False}),
        _example({"isGuilty": False}),
    ),
    Code(
        "ignored-rule",
        "warning",
        "A JSON case has a `requires`, `clears` or `proof`, which only `.play` can set.",
        "It goes to `meta`, so the game that is proved and played is not the one that was meant.",
        _example({"requires": ["poison"]}),
        _example(),
    ),
)
