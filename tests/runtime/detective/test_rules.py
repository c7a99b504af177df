"""Each rule of play, through the API that a game server uses."""

from dataclasses import replace
from random import Random
from unicodedata import normalize

import pytest

from playproof_runtime import Refused
from playproof_runtime.detective import Investigation
from tests.runtime.detective.brute_force import questions
from tests.runtime.detective.builders import (
    DEEP,
    SURE,
    all_of,
    any_of,
    bonus,
    call,
    case,
    item,
    literal,
    location,
    name,
    refusal_of,
    skerry_point,
    suspect,
    topic,
)
from tests.runtime.detective.naive_rules import DEPTHS, NaiveGame
from tests.runtime.detective.random_cases import small_case, with_options


def game_of(*rows, **settings):
    return Investigation.start(case(*rows, **settings), 0)


def held(game):
    return set(game.state().evidence)


def test_what_does_not_fit_under_the_cap_is_forfeited_and_the_topic_is_used_up():
    game = game_of(suspect("ann", topic("rich", reward=5)), item("knife", "hall"), initial=3, maximum=6)
    answer = game.ask("ann", "<rich>")
    assert (answer.ap, answer.topics, answer.forfeited) == (6, ("rich",), 2)
    game.search("hall", "exhaustive")
    assert game.ask("ann", "<rich>").topics == ()
    state = game.state()
    assert (state.initial, state.total, state.spent, state.current) == (3, 6, 3, 3)
    assert [(entry.amount, entry.forfeited) for entry in state.acquisitions] == [(3, 2)]


def test_topics_belong_to_a_suspect_and_to_one_game():
    table = case(suspect("ann", topic("alibi")), suspect("bob", topic("alibi", reward=2)))
    first, second = Investigation.start(table, 0), Investigation.start(table, 0)
    assert [first.ask(who, "<alibi>").ap for who in ("ann", "ann", "bob")] == [4, 4, 6]
    assert second.ask("ann", "<alibi>").ap == 4


@pytest.mark.parametrize(
    ("keyword", "message", "response", "pays"),
    [
        ("money", "Any MONEYbags here?", "", True),
        ("money", "Tell me more", "It was the money.", True),
        ("straße", "STRASSE", "", True),
        ("어디", normalize("NFD", "어디에 있었나요"), "", True),
        (normalize("NFD", "café"), "the Café", "", True),
        ("money", "mon", "ey", False),
        ("a.c", "abc", "", False),
    ],
)
def test_a_keyword_is_a_folded_substring_of_either_text(keyword, message, response, pays):
    assert bool(game_of(suspect("ann", topic("t", [keyword]))).ask("ann", message, response).topics) == pays


@pytest.mark.parametrize(
    ("limit", "answers"), [(None, [("c", "a", "b"), ()]), (2, [("c", "a"), ("b",)]), (1, [("c",), ("a",)])]
)
def test_one_exchange_pays_several_topics_up_to_the_limit(limit, answers):
    game = game_of(suspect("ann", topic("c"), topic("a"), topic("b")), limit=limit)
    assert [game.ask("ann", "<a> <b> <c>").topics for _ in answers] == answers


@pytest.mark.parametrize(
    "quality", [0.599999, 0, -1, 1.01, float("nan"), float("inf"), None, True, "0.9", [1]]
)
def test_a_poor_or_senseless_score_leaves_the_topic_open(quality):
    game = game_of(suspect("ann", topic("deep", ["x"], quality=True), topic("easy", ["x"])))
    assert game.ask("ann", "x", quality=quality).topics == ("easy",)
    assert game.ask("ann", "x", quality=0.6).topics == ("deep",)


@pytest.mark.parametrize(
    ("message", "response", "pays"),
    [
        ("Where were you that night?", "Out on the launch, checking the pots until midnight.", True),
        ("그날 밤 어디에 있었나요?", "자정까지 배에서 통발을 살피고 있었습니다.", True),
        ("Where were you when the lamp went out?", None, True),
        ("where were you", "No.", False),
        ("Where were you that night?", "", False),
        ("where were you " * 30, "ha " * 90, False),
        ("어디", None, False),
    ],
)
def test_the_default_judge_rewards_substance_in_any_script(message, response, pays):
    assert ("alibi" in Investigation.start(skerry_point(), 0).ask("ines", message, response).topics) == pays


def test_an_exchange_earns_the_first_bonus_that_holds_and_is_unclaimed():
    game = game_of(bonus("never", "zzz"), bonus("first", "why", 2), bonus("second", "why"))
    answers = [game.ask("ann", "Why?") for _ in range(3)]
    assert [(answer.bonus, answer.ap) for answer in answers] == [("first", 5), ("second", 6), (None, 6)]


def test_a_bonus_that_cannot_be_worked_out_does_not_spoil_the_question():
    ratio = call(">", call("/", literal(1), call("length", name("response"))), literal(0))
    answer = game_of(suspect("ann", topic("t")), bonus("ratio", ratio)).ask("ann", "<t>", "")
    assert (answer.topics, answer.bonus) == (("t",), None)


def test_searches_cost_by_depth_and_a_repeat_costs_too():
    game = game_of(item("knife", "hall", SURE), location("yard"), initial=12)
    findings = [game.search("hall", depth) for depth in ("quick", "quick", "thorough", "exhaustive")]
    assert [(finding.ap, finding.found) for finding in findings] == [
        (11, ("knife",)),
        (10, ()),
        (8, ()),
        (5, ()),
    ]
    assert game.state().searches == {"hall": 4}
    assert [entry.evidence_found for entry in game.state().spendings] == [1, 0, 0, 0]


def test_the_first_unaffordable_search_grants_the_emergency_ap_and_later_ones_nothing():
    game = game_of(item("knife", "hall", SURE), initial=0)
    first, second = (refusal_of(game.search, "hall", "exhaustive") for _ in range(2))
    assert [(first.code, first.facts), (second.code, second.facts)] == [
        ("emergency_provided", {"ap": 2}),
        ("insufficient", {"ap": 2}),
    ]
    assert (held(game), game.state().searches, game.state().total) == (set(), {}, 2)


def test_the_emergency_ap_obeys_the_cap_and_may_be_turned_off():
    capped = game_of(location("hall"), initial=2, maximum=3)
    assert refusal_of(capped.search, "hall", "exhaustive").facts == {"ap": 3}
    without = game_of(location("hall"), initial=0, emergency=0)
    assert refusal_of(without.search, "hall", "quick").code == "insufficient"


def test_every_source_of_evidence():
    game = game_of(
        suspect("ann", topic("alibi")),
        item("photo", automatic=True),
        item("statement", given_by="ann.alibi"),
        item("glove", "hall yard", SURE),
        item("report", automatic=True, requires="prints"),
        item("prints", automatic=True, requires="glove statement"),
    )
    assert held(game) == {"photo"}
    assert game.ask("ann", "<alibi>").found == ("statement",)
    assert game.search("yard", "quick").found == ("glove", "report", "prints")
    assert game.search("hall", "quick").found == ()


def test_a_locked_action_is_refused_and_costs_nothing_not_even_the_emergency():
    rows = suspect("ann", topic("t"), requires="key"), location("vault", "key"), item("key", "hall", SURE)
    game = game_of(*rows, bonus("why", "why"), initial=1)
    before = game.save()
    assert refusal_of(game.search, "vault", "exhaustive").code == "locked"
    assert refusal_of(game.ask, "ann", "why <t>").code == "locked"
    assert game.save() == before
    game.search("hall", "quick")
    assert game.ask("ann", "<t>").ap == 1
    assert game.search("vault", "quick").ap == 0


def test_gates_are_judged_before_the_action():
    game = game_of(
        suspect("ann", topic("first"), topic("second", requires="ann.first")),
        item("key", "hall", SURE),
        item("letter", "hall", SURE, requires="key"),
    )
    assert [game.ask("ann", "<first> <second>").topics for _ in range(2)] == [("first",), ("second",)]
    assert [game.search("hall", "quick").found for _ in range(2)] == [("key",), ("letter",)]


def test_testimony_behind_a_gate_arrives_once_the_gate_opens():
    game = game_of(
        suspect("ann", topic("t")), item("key", "hall", SURE), item("story", given_by="ann.t", requires="key")
    )
    assert game.ask("ann", "<t>").found == ()
    assert game.search("hall", "quick").found == ("key", "story")


@pytest.mark.parametrize(
    ("places", "accused", "outcome"),
    [
        ("a c", "ann", "solved"),
        ("b c", "ann", "solved"),
        ("a b", "ann", "guessed"),
        ("a b c", "bob", "wrong"),
    ],
)
def test_an_accusation_ends_the_game(places, accused, outcome):
    clues = item("knife", "a", SURE), item("rope", "b", SURE), item("will", "c", SURE), item("x", "a", DEEP)
    game = game_of(suspect("ann"), suspect("bob"), *clues, proof=all_of(any_of("knife", "rope"), "will"))
    for place in places.split():
        game.search(place, "quick")
    assert game.accuse(accused) == game.outcome == outcome
    later = [(game.accuse, "ann"), (game.ask, "ann", "hello"), (game.search, "a", "quick")]
    assert {refusal_of(*action).code for action in later} == {"game_over"}


def test_histories_carry_the_hosts_times():
    game = game_of(suspect("ann", topic("t")), location("hall"))
    game.ask("ann", "<t>", time="2031-04-01T10:00:00Z")
    game.search("hall", "quick", time=12.5)
    assert (game.state().acquisitions[0].time, game.state().spendings[0].time) == (
        "2031-04-01T10:00:00Z",
        12.5,
    )


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_play_agrees_with_the_rules_written_naively(first_seed):
    for seed in range(first_seed, first_seed + 50):
        random, table = (
            Random(seed),
            replace(small_case(seed, bonuses=True), quality_threshold=seed % 2 * 600_000),
        )
        table = with_options(table, seed, rolls=random.choice(["once", "each_search"])) if seed % 3 else table
        game, naive, asks = Investigation.start(table, seed), NaiveGame(table, seed), list(questions(table))
        for _ in range(15):
            _random_move(random, table, asks, game, naive)
            assert (game.ap, held(game)) == (naive.ap, naive.facts & {row.id for row in table.evidence})
        assert Investigation.load(table, game.save()).state() == game.state()


def _random_move(random, table, asks, game, naive):
    try:
        if asks and random.random() < 0.5:
            ask = random.choice(asks)
            exchange = ask["suspect"], ask["message"], random.choice(["", random.choice(asks)["message"]])
            naive.ask(*exchange, ask["quality"])
            game.ask(*exchange, quality=ask["quality"])
        else:
            search = random.choice(table.locations).id, random.choice(DEPTHS)
            naive.search(*search)
            game.search(*search)
    except Refused as refusal:
        assert refusal.code in ("locked", "emergency_provided", "insufficient")
