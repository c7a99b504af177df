"""The published vectors, read as a port would read them. Those of matches and castles have tests of their own."""

import json
import re
import sys
from dataclasses import replace

import pytest

from playproof_runtime import Host, load_tables
from playproof_runtime.detective.play import (
    bonuses,
    deals,
    gates,
    integrity,
    languages,
    phrases,
    reach,
    saves,
)
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.text import spellings
from tests.shared import ROOT
from tools.conformance import FOLDER, PRIMITIVES, reply_to

RELEASED = ["detective.jsonl", "maze.jsonl", "castle.jsonl"]
OF_CASES = ["cases/protocol.jsonl", "cases/reloading.jsonl", "cases/lines.jsonl"]


def restricted(reply, expected):
    """The reply, less the keys that were added since the vector was recorded."""
    if isinstance(reply, dict) and isinstance(expected, dict):
        return {key: restricted(value, expected[key]) for key, value in reply.items() if key in expected}
    if isinstance(reply, list) and isinstance(expected, list) and len(reply) == len(expected):
        return list(map(restricted, reply, expected))
    return reply


def vectors_of(transcript):
    return list(map(json.loads, (FOLDER / transcript).read_bytes().splitlines()))


def first_failing_line(transcript):
    host = Host(load_tables((FOLDER / transcript).with_name("tables.json")))
    for number, vector in enumerate(vectors_of(transcript), 1):
        if restricted(reply_to(host, vector), vector["expect"]) != vector["expect"]:
            return number
    return None


@pytest.mark.parametrize("name", PRIMITIVES)
def test_a_primitive(name):
    vectors = json.loads((FOLDER / "primitives.json").read_bytes())[name]
    function, _ = PRIMITIVES[name]
    assert vectors
    assert [function(vector["given"]) for vector in vectors] == [vector["expect"] for vector in vectors]


@pytest.mark.parametrize("transcript", [*RELEASED, *OF_CASES, "matches/reloading.jsonl"])
def test_a_transcript(transcript):
    assert vectors_of(transcript)
    assert first_failing_line(transcript) is None


def test_every_refusal_of_the_protocol_and_of_a_case_has_a_vector():
    runtime = ROOT / "runtime/playproof_runtime"
    source = "".join(
        path.read_text("utf-8") for path in [*runtime.glob("*.py"), *runtime.glob("detective/**/*.py")]
    )
    codes = {*re.findall(r'Refused\(\s*"(\w+)"', source), "unknown_suspect", "unknown_location"}
    replies = [vector["expect"] for transcript in OF_CASES for vector in vectors_of(transcript)]
    # No message can bring these about.
    assert codes - {reply.get("error") for reply in replies} == {"bad_expression", "unreadable", "wrong_case"}
    violations = {each["code"] for reply in replies for each in reply.get("violations", ())}
    assert violations == set(re.findall(r'Violation\("(\w+)"', source))


def ignoring(**options):
    """A runtime that plays as if the case had these options. Its hashes are right, so only play can tell."""
    right = Rules.__init__

    def wrong(self, case):
        right(self, case)
        hashes = {"hash": self.hash, "dealing_hash": self.dealing_hash}
        right(self, replace(case, **{name: change(case) for name, change in options.items()}))
        vars(self).update(hashes)

    return Rules.__init__, wrong


BREAKAGES = {
    "a dealer that ignores AP": (deals.is_fair, lambda rules, _, deal: reach.is_within_reach(rules, deal)),
    "a dealer that takes the first deal": (reach.is_within_reach, lambda *_: True),
    "facts as 53 bits": (gates.each, lambda facts, right=gates.each: right(facts % 2**53)),
    "gates that always hold": (gates.holds, lambda *_: True),
    "any in place of at least": (gates.some_of, lambda _, *parts: gates.joined(False, *parts)),
    "no cap": (Rules.credited, lambda self, ap, amount: ap + amount),
    "endless emergency AP": (Rules.emergency_left, lambda self, facts: self.case.ap.emergency),
    "keywords in plain lower case": (spellings, lambda text: (text.lower(), text.lower())),
    "any item refutes": (Rules.refuted, lambda self, suspect, _: self.refuting),
    "one roll": ignoring(rolls=lambda case: "once"),
    "keywords in the response": ignoring(keywords_in=lambda case: "both"),
    "emergency AP when short": ignoring(ap=lambda case: replace(case.ap, emergency_when="short")),
    "one threshold": ignoring(quality_threshold=lambda case: 600_000),
    "any number of topics": ignoring(topics_per_exchange=lambda case: None),
    "one bonus an exchange": ignoring(bonuses_per_exchange=lambda case: 1),
    "a bonus once a game": ignoring(
        bonuses=lambda case: tuple(replace(row, per="game") for row in case.bonuses)
    ),
    "bonuses without names": (
        bonuses.evaluate,
        lambda when, names, right=bonuses.evaluate: right(when, {**names, "other_suspects": []}),
    ),
    "no translation": (
        languages.translated,
        lambda case, translation: replace(case, language=translation.language),
    ),
    "both forms of a particle": (phrases._with_particle, lambda found: found[0]),
    "sums that are not checked": (integrity._wrong_sums, lambda *_: ()),
    "a log that is trusted": (integrity._differences, lambda *_: iter(())),
    "a checksum that is not checked": (
        saves.resume,
        lambda rules, save, right=saves.resume: right(rules, sealed(save)),
    ),
}


def sealed(document):
    save = saves.decode(saves.Save, saves.SAVE_FORMAT.open(document, ""), "")
    return {**document, "checksum": saves._checksum(save)}


def replace_everywhere(monkeypatch, right, wrong):
    modules = [
        module for name, module in sys.modules.items() if name.startswith("playproof_runtime.detective")
    ]
    for owner in (Rules, *modules):
        if vars(owner).get(right.__name__) is right:
            monkeypatch.setattr(owner, right.__name__, wrong)


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_wrong_runtime_fails_the_case_vectors(monkeypatch, breakage):
    replace_everywhere(monkeypatch, *BREAKAGES[breakage])
    assert first_failing_line("cases/protocol.jsonl")
