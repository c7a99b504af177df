"""Cases for tests, as source and as JSON."""

import json

from playproof.detective.checks.examples import variant
from playproof.games import game_named
from tests.compiling import checked
from tests.shared import ROOT

CASES = ROOT / "cases" / "detective"
SAMPLE = game_named("detective").text("checks/sample")

_CATEGORIES = ("alibi", "relationship", "motive", "evidence", "background")
# An id, its place, its importance and whom it points at.
_CLUES = [
    ("knife", "kitchen", 3, 0),
    ("apron", "kitchen", 1, 1),
    ("soup", "kitchen", 2, None),
    ("will", "study", 3, 0),
    ("ash", "study", 1, None),
    ("clock", "study", 2, None),
    ("bottle", "cellar", 3, 0),
    ("mud", "cellar", 2, None),
    ("candle", "cellar", 2, None),
]
_PLACES = ("kitchen", "study", "cellar")
_SUSPECTS = ("cook", "maid")


def manor(*lines, policy=""):
    """The sample case with these lines laid over it."""
    return "\n".join([variant(*lines), f"policy {{\n{policy}\n}}" if policy else "", SAMPLE])


def findings(*lines, policy=""):
    return checked(manor(*lines, policy=policy)).diagnostics


def codes_of(*lines, policy=""):
    return sorted(finding.code for finding in findings(*lines, policy=policy))


def _common():
    topics = [
        {"id": name, "category": name, "keywords": [name], "apReward": 1, "requiresQuality": False}
        for name in _CATEGORIES
    ]
    return {
        "id": "manor",
        "deal": "fair",
        "rolls": "once",
        "actionPoints": {"initial": 3, "maximum": 12, "costs": {"quick": 1, "thorough": 2, "exhaustive": 3}},
        "suspects": [
            {
                "id": id,
                "name": id.title(),
                "isGuilty": id == "cook",
                "apTopics": json.loads(json.dumps(topics)),
            }
            for id in _SUSPECTS
        ],
    }


def nested_case():
    """A faultless case whose items lie inside their locations."""

    def item(id, importance, suspect):
        related = {} if suspect is None else {"relatedSuspect": _SUSPECTS[suspect]}
        return {"id": id, "type": "physical", "importance": importance, **related}

    locations = [
        {"id": place, "evidenceItems": [item(id, *rest) for id, at, *rest in _CLUES if at == place]}
        for place in _PLACES
    ]
    return {**_common(), "locations": locations}


def server_case():
    """A faultless case with top-level evidence and a distribution."""
    evidence = [
        {
            "id": id,
            "relevance": {3: "critical", 2: "important", 1: "minor"}[importance],
            "pointsToSuspect": suspect,
            "foundAtLocationId": place,
            **(
                {"discoveryProbability": {"quick": 0.4, "thorough": 0.7, "exhaustive": 1}}
                if importance == 3
                else {}
            ),
        }
        for id, place, importance, suspect in _CLUES
    ]
    placed = [
        {"locationId": place, "evidenceIds": [id for id, at, *_ in _CLUES if at == place]}
        for place in _PLACES
    ]
    return {
        **_common(),
        "locations": [{"id": place} for place in _PLACES],
        "evidence": evidence,
        "evidenceDistribution": {"locations": placed},
    }


def as_json(case):
    return json.dumps(case, indent=2, ensure_ascii=False)


def checked_json(case):
    """`case` is data, or the file's text or bytes."""
    text = case if isinstance(case, (str, bytes)) else as_json(case)
    return checked({"manor.json": text if isinstance(text, bytes) else text.encode()})
