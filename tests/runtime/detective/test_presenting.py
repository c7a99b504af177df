"""Presenting evidence, and the conclusion at the end of a game."""

from dataclasses import replace

import pytest

from playproof_runtime import Host, Tables
from playproof_runtime.detective import Investigation, rules_hash
from playproof_runtime.detective.play.phrases import Phrase, Title
from playproof_runtime.detective.play.tables import Argument
from tests.runtime.detective.builders import case, hosted, item, refusal_of, refuting, suspect, topic

_SEEN = Phrase("{who} was seen", {"who": Title("suspect", "bob")})
CASE = replace(
    case(
        suspect("ann", topic("alibi"), refuting("truth", "ann.alibi", "log", "map clock", reward=2)),
        suspect("bob"),
        suspect("cat"),
        *(item(id, automatic=True) for id in ("map", "clock", "hat", "coat")),
        item("log", "hall"),
        item("confession", given_by="ann.truth"),
    ),
    reasons=(_SEEN,),
    deduction=(
        Argument("bob", ("log",), ()),
        Argument("bob", ("hat",), (0,)),
        Argument("cat", ("log",), ()),
    ),
)


def present(*items, to="ann"):
    return {"do": "present", "suspect": to, "evidence": list(items)}


def after_the_lie():
    game = Investigation.start(CASE, 0)
    game.ask("ann", "<alibi>")
    return game


def test_a_topic_fires_once_its_lie_has_paid_and_a_whole_set_is_presented():
    host = hosted(CASE)
    assert host.handle(present("map", "clock"))["topics"] == []
    host.handle({"do": "ask", "suspect": "ann", "message": "<alibi>"})
    assert host.handle(present("map", "hat"))["topics"] == []
    assert host.handle(present("map", "clock", to="bob"))["topics"] == []
    paid = {"ok": True, "ap": 6, "topics": ["truth"], "bonus": None, "found": ["confession"], "forfeited": 0}
    assert host.handle(present("clock", "hat", "map")) == paid
    assert host.handle(present("clock", "map")) == {**paid, "topics": [], "found": []}


@pytest.mark.parametrize(
    ("evidence", "error"),
    [
        ([], "bad_message"),
        (["map", "clock", "hat", "coat"], "bad_message"),
        ("map", "bad_message"),
        ([1], "bad_message"),
        (["log"], "not_held"),
        (["nothing"], "not_held"),
    ],
)
def test_a_bad_presentation_is_refused_and_changes_nothing(evidence, error):
    game = after_the_lie()
    before = game.save()
    assert refusal_of(game.present, "ann", evidence).code == error
    assert game.save() == before


def test_only_a_save_with_a_presentation_needs_version_two():
    game = after_the_lie()
    assert game.save()["version"] == 1
    game.present("ann", ["map", "clock"])
    assert game.save()["version"] == 2
    assert Investigation.load(CASE, game.save()).state() == game.state()


@pytest.mark.parametrize(
    "edit", [{"evidence": ["hat"]}, {"evidence": ["log"]}, {"do": "ask", "score": None, "bonus": None}]
)
def test_a_save_whose_presentation_was_edited_does_not_replay(edit):
    game = after_the_lie()
    game.present("ann", ["map", "clock"])
    save = game.save()
    save["actions"][1].update(edit)
    refusal = refusal_of(Investigation.load, CASE, save)
    assert refusal.code == "forged" and "at step 2" in refusal.detail


def test_the_conclusion_comes_at_the_end_and_rests_on_held_items():
    game = after_the_lie()
    assert game.view().conclusion is None
    game.accuse("cat")
    conclusion = game.view().conclusion
    assert [(each.suspect, each.evidence, each.reasoning) for each in conclusion.ruled_out] == [
        ("bob", ("hat",), ("Bob was seen.",))
    ]
    assert conclusion.remaining == ("ann", "cat")


def test_the_reasoning_is_no_rule_and_titles_stay_text():
    assert rules_hash(CASE) == rules_hash(replace(CASE, deduction=()))
    assert _SEEN.sentence({Title("suspect", "bob"): "{who}"}) == "{who} was seen."


@pytest.mark.parametrize(
    ("argument", "fault"),
    [
        (Argument("dan", (), ()), "no suspect called `dan`"),
        (Argument("bob", (), (1,)), "not among the reasons"),
    ],
)
def test_reasoning_that_leads_nowhere_does_not_load(argument, fault):
    broken = replace(CASE, deduction=(argument,))
    refusal = refusal_of(lambda: Host(Tables.from_json(Tables([broken]).to_json())))
    assert fault in refusal.detail
