from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from playproof.detective import figures
from playproof.detective.proof.as_json import proof_json
from playproof.detective.proof.as_text import proof_text
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.wording import condition_text
from playproof_runtime.detective import Case
from tests.compiler.detective.agreement import check_lines, check_odds, proof_of, replies_to
from tests.compiler.detective.writing import codes_of, manor
from tests.compiling import checked
from tests.runtime.detective.builders import DEEP, bonus, case, item, some_of, suspect, topic, with_rules


def rooms(count, chance=(30, 30, 30), **options):
    clues = (item(f"clue{number}", f"room{number}", chance) for number in range(count))
    return with_rules(case(*clues, **{"initial": 12, "emergency": 0, **options}), rolls="each_search")


def at_least(hits, tries, chance):
    return sum(comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(hits, tries + 1))


def test_five_clues_at_30_percent_with_12_ap_are_a_binomial_tail():
    proof = proof_of(rooms(5))
    assert proof.assessment.win_chance == at_least(5, 12, Fraction(3, 10))
    assert round(proof_json(proof)["win_chance"], 4) == 0.2763
    assert proof_json(proof)["winnable_deals"] is None
    assert "wins 27.6345% of games" in proof_text(proof)
    assert "deal: " not in proof_text(proof) and not proof.warnings


def test_the_best_play_changes_depth_with_the_ap_that_are_left():
    """With 4 AP: quick, and if that fails, exhaustive."""
    assert assess(rooms(1, (30, 30, 90), initial=4)).win_chance == 1 - Fraction(7, 10) * Fraction(1, 10)


def test_a_free_search_can_be_repeated_until_it_finds():
    table = rooms(2, (1, 1, 1), initial=0, cost=(0, 1, 2))
    assert assess(table).win_chance == 1
    assert replies_to(table, proof_of(table).walkthrough.line.messages)[-1]["outcome"] == "solved"


@pytest.mark.parametrize("states", [1, 60, 300])
def test_past_the_budget_the_chance_lies_within_its_bounds(states):
    proof = proof_of(rooms(7), states=states)
    low, high = proof.assessment.win_chance_bounds
    assert low <= at_least(7, 12, Fraction(3, 10)) <= high and low < high
    assert "chance of winning is known only within bounds" in proof.warnings[0]


def test_a_million_ap_are_no_trouble():
    low, high = assess(rooms(2, initial=10**6, maximum=10**6)).win_chance_bounds
    assert 0.999999 < low <= high


def test_check_holds_the_chance_to_the_policy():
    lines = ("rolls: each_search", "deal: raw", "chances.critical: 30% quick, 70% thorough, 95% exhaustive")
    costly = (*lines, "ap.cost: 3 quick, 4 thorough, 5 exhaustive")
    assert codes_of(*lines) == codes_of(*costly, policy="win_chance: 50%") == []
    assert codes_of(*costly) == ["low-win-chance"]
    assert codes_of(*lines, policy="proof_states: 1") == ["undecided-odds"]


def test_a_bonus_for_a_suspect_who_does_not_exist_is_dead():
    assert codes_of("bonus b { when: suspect == cook and any(places, message contains name) }") == []
    assert codes_of("bonus b { when: suspect == kook and any(places, message contains name) }") == [
        "dead-bonus"
    ]


def test_the_emergency_at_0_may_have_to_be_reached_by_wasting_ap():
    table = with_rules(case(item("x", "hall", (0, 100, 100)), initial=1), emergency_when="empty")
    assert (check_lines(table, 0), proof_of(table).walkthrough.line.spent) == ("safe", 3)


def test_the_emergency_at_0_can_be_taken_first_and_added_to():
    table = with_rules(
        case(suspect("ann", topic("t")), item("x", "hall", DEEP), initial=0), emergency_when="empty"
    )
    check_lines(table, 0)
    assert [step.ap for step in proof_of(table).walkthrough.line.steps] == [0, 2, 3, 0, 0]


def test_a_proof_that_only_the_usual_emergency_would_pay_for_says_so():
    table = with_rules(case(item("x", "hall", DEEP), initial=1), emergency_when="empty")
    check_odds(table)
    assert "come only at a balance of 0" in str(assess(table).shortfall)


def test_a_walkthrough_works_around_a_bonus_that_cannot_be_avoided():
    rows = (
        suspect("ann", topic("t", ["why"], 0)),
        bonus("b", "why"),
        item("x", "hall", (0, 100, 100), requires="ann.t"),
    )
    table = with_rules(case(*rows, initial=0), emergency_when="empty", keywords_in="message")
    assert replies_to(table, proof_of(table).walkthrough.line.messages)[-1]["outcome"] == "solved"


@pytest.mark.parametrize("rolls", ["once", "each_search"])
def test_a_bonus_that_can_make_a_player_miss_0_leaves_only_bounds(rolls):
    def table(word):
        rows = (
            suspect("ann", topic("t", ["why"], 0)),
            bonus("b", word),
            item("x", "hall", (100,) * 3, requires="ann.t"),
        )
        rules = {"emergency_when": "empty", "keywords_in": "message", "rolls": rolls}
        return with_rules(case(*rows, initial=0, cost=(2, 2, 2)), **rules)

    stuck = [{"do": "start"}, {"do": "ask", "suspect": "ann", "message": "why"}]
    assert not replies_to(table("why"), [*stuck, {"do": "search", "location": "hall", "depth": "quick"}])[-1][
        "ok"
    ]
    proof = proof_of(table("why"))
    assert proof.assessment.winnable_bounds == (0, 1) and "the bonus `b`" in proof.warnings[0]
    assert "the bonus `b` comes with a question" in proof_text(proof) and "budget" not in proof_text(proof)
    assert not any("budget" in warning for warning in proof.warnings)
    assert "These players never earn the bonus `b`" in proof_text(proof_of(table("why"), games=1))
    assert assess(table("how")).winnable_bounds == (1, 1)


def test_fair_games_that_a_bonus_may_spoil_are_bounded_among_the_fair_deals():
    """A fifth of the deals need no emergency AP, and half can be won with them."""
    rows = (
        suspect("ann", topic("t", ["why"], 0)),
        bonus("b", "why"),
        item("x", "hall", (20, 50, 50), requires="ann.t"),
    )
    table = case(*rows, initial=2, emergency=4, cost=(2, 4, 4), deal="fair")
    values = figures._values(with_rules(table, emergency_when="empty", keywords_in="message"))
    assert (values["winnable_deals"].text, values["winnable_games"].text) == ("20% to 50%", "40% to 100%")


def test_ten_of_twenty_items_are_counted_and_not_listed():
    ids = [f"item{number}" for number in range(20)]
    table = case(
        *(item(id, f"at_{id}", (50, 50, 50)) for id in ids), proof=some_of(10, *ids), initial=10, emergency=0
    )
    proof = proof_of(table, seed=1)
    assert (proof.assessment.winnable_deals, proof.warnings) == (at_least(10, 20, Fraction(1, 2)), ())
    assert assess(replace(table, ap=replace(table.ap, initial=9))).winnable is False


def test_some_of_is_read_in_gates_and_proofs():
    text = "2 of (poison, will, (key or mud))"
    table = checked(
        manor(f"proof: bottle and {text}", "location cellar { requires: 2 of (key, ash, cook.past) }")
    ).tables.get(Case)
    assert condition_text(table.proof) == f"bottle and {text}"
    assert table.locations[2].requires.at_least == 2


@pytest.mark.parametrize(
    ("proof", "code"),
    [
        ("3 of (poison, will)", "out-of-range"),
        ("0 of (poison, will)", "out-of-range"),
        ("2 of (poison, poison, will)", "duplicate-field"),
    ],
)
def test_some_of_must_make_sense(proof, code):
    assert codes_of(f"proof: {proof}") == [code]


def test_a_walkthrough_that_a_bonus_makes_cheaper_does_not_blame_the_budget():
    rows = (
        suspect("ann", topic("t", ["why"], 0)),
        bonus("b", "why"),
        item("x", "hall", (0, 100, 100), requires="ann.t"),
    )
    proof = proof_of(with_rules(case(*rows, initial=1), emergency_when="empty", keywords_in="message"))
    assert proof.walkthrough.line.spent == 2
    assert proof.warnings == (
        "the walkthrough wins, but a cheaper one may exist: a bonus that comes with a question changed its cost",
    )


def test_a_proof_that_only_a_bonus_pays_for_says_that_bonuses_are_not_counted():
    rows = (item("x", "hall", DEEP), bonus("b", "why", 3))
    for count, is_said in ((1, False), (2, True)):
        text = proof_text(proof_of(case(*rows[:count], initial=0, emergency=0)))
        assert ("Bonuses are not counted" in text) == is_said and "only 0 can be earned" in text
