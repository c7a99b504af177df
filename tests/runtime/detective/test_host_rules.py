from collections import Counter

import pytest

from playproof_runtime import Tables
from playproof_runtime.detective import Investigation, rules_hash
from playproof_runtime.detective.play.tables import FairDeals, RollTest
from tests.runtime.detective.builders import (
    SURE,
    bonus,
    call,
    case,
    hosted,
    item,
    literal,
    location,
    name,
    refusal_of,
    some_of,
    suspect,
    topic,
    with_rules,
)

HALL = case(suspect("ann", topic("t")), item("x", "hall", (30, 30, 30)), location("yard"), initial=12)


def search(depth):
    return {"do": "search", "location": "hall", "depth": depth}


def test_each_search_rolls_again_whatever_is_done_elsewhere():
    table, first_found = with_rules(HALL, rolls="each_search"), Counter()
    for seed in range(1000):
        game, other = Investigation.start(table, seed), Investigation.start(table, seed)
        other.search("yard", "quick")
        found = [game.search("hall", "quick").found for _ in range(3)]
        assert found == [other.search("hall", "quick").found for _ in range(3)]
        first_found.update(number for number in range(3) if found[number])
    assert all(abs(first_found[number] - 300 * 0.7**number) < 45 for number in range(3))
    assert Investigation.load(table, game.save()).state() == game.state()


def test_keywords_can_be_heard_in_the_message_alone():
    game = Investigation.start(with_rules(HALL, keywords_in="message"), 0)
    assert (game.ask("ann", "Well?", "<t>").topics, game.ask("ann", "<t>").topics) == ((), ("t",))


def test_the_emergency_at_0_lets_the_search_go_ahead():
    table = with_rules(case(item("x", "hall", (0, 100, 100)), initial=1), emergency_when="empty")
    host = hosted(table)
    assert host.handle(search("thorough"))["error"] == "insufficient"
    assert host.handle(search("quick")) == {"ok": True, "ap": 0, "found": []}
    assert host.handle(search("thorough")) == {"ok": True, "ap": 0, "found": ["x"], "emergency": 2}
    assert host.handle(search("quick"))["error"] == "insufficient"
    assert Investigation.load(table, host.handle({"do": "save"})["save"]).state().total == 3


def test_the_emergency_at_0_stays_if_the_search_is_still_too_expensive():
    reply = hosted(with_rules(HALL, initial=0, emergency_when="empty")).handle(search("exhaustive"))
    assert (reply["error"], reply["ap"]) == ("emergency_provided", 2)


def mentions(rows):
    return call("any", call("each", name(rows), call("contains", name("message"), name("name"))))


BONUSES = with_rules(
    case(
        suspect("ann"),
        suspect("bob"),
        location("hall"),
        bonus("person", mentions("other_suspects"), per="suspect"),
        bonus("place", mentions("places"), per="suspect"),
        bonus("bob", call("==", name("suspect"), literal("bob"))),
    ),
    bonuses_per_exchange=2,
)


def test_bonuses_pay_several_at_once_and_once_a_suspect():
    game = Investigation.start(BONUSES, 0)
    asks = [
        ("ann", "Ann?"),
        ("ann", "Bob, in the hall?"),
        ("ann", "Bob?"),
        ("bob", "Ann, hall?"),
        ("bob", "Ann?"),
    ]
    paid = [(answer.bonus, *answer.more_bonuses) for answer in (game.ask(*ask) for ask in asks)]
    assert paid == [(None,), ("person", "place"), (None,), ("person", "place"), ("bob",)]
    assert (game.ap, game.integrity().statistics.max_possible, game.save()["version"]) == (8, 8, 2)
    assert Investigation.load(BONUSES, game.save()).state() == game.state()


@pytest.mark.parametrize("more", [["person"], ["place", "bob"], ["nothing"]])
def test_a_save_cannot_claim_more_bonuses_than_an_exchange_pays(more):
    game = Investigation.start(BONUSES, 0)
    game.ask("bob", "Ann, hall?")
    save = game.save()
    save["actions"][0]["more_bonuses"] = more
    assert "at step 1" in refusal_of(Investigation.load, BONUSES, save).detail


def test_some_of_opens_with_any_two():
    rows = [item(id, id, SURE) for id in "abc"]
    game = Investigation.start(case(*rows, location("vault", some_of(2, "a", "b", "c"))), 0)
    game.search("c", "quick")
    assert refusal_of(game.search, "vault", "quick").code == "locked"
    game.search("a", "quick")
    assert game.search("vault", "quick").ap == 0


@pytest.mark.parametrize(
    "rule", [{"rolls": "each_search"}, {"emergency_when": "empty"}, {"bonuses_per_exchange": 2}]
)
def test_a_rule_that_a_replay_depends_on_is_in_the_hash(rule):
    assert rules_hash(with_rules(HALL, **rule)) != rules_hash(HALL)


@pytest.mark.parametrize(
    "rule",
    [
        {"bonuses_per_exchange": 0},
        {"proof": some_of(0, "x")},
        {"rolls": "each_search", "deal": "fair"},
        {"fair_deals": FairDeals(2, ())},
        {"fair_deals": FairDeals(2, (RollTest("x", "quick", 2, 0),))},
        {"fair_deals": FairDeals(2, (RollTest("ghost", "quick", 1, 0),))},
    ],
)
def test_tables_with_senseless_rules_are_refused(rule):
    assert refusal_of(Tables.from_json, Tables([with_rules(HALL, **rule)]).to_json()).code == "bad_tables"
