from fractions import Fraction
from itertools import product
from math import prod

import pytest

from playproof.detective.proof.assessment import assess
from tests.runtime.detective.builders import (
    DEEP,
    SURE,
    all_of,
    any_of,
    bonus,
    case,
    item,
    location,
    skerry_point,
    suspect,
    topic,
)


def test_skerry_point():
    assessment = assess(skerry_point("raw"))
    assert assessment.winnable_deals == Fraction("0.857375")
    assert (assessment.ap_earnable, assessment.blind_cost) == (23, 12)
    assert assessment.at_risk == ("spanner", "ledger", "plotter")
    assert [[str(thing) for thing in stage] for stage in assessment.stages] == [["location `boathouse`"]]


@pytest.mark.parametrize(
    ("rows", "proof", "share"),
    [
        ([item("a", "hall"), item("b", "yard")], any_of("a", "b"), "0.9975"),
        ([item("a", "hall yard")], "a", "0.95"),
        ([item("a", "hall"), location("vault", "a"), item("b", "vault")], any_of("b"), "0.9025"),
        ([item("a", "hall"), item("b", automatic=True, requires="a")], "a b", "0.95"),
        (
            [item("a", "hall"), item("b", "hall"), item("c", "hall")],
            all_of(any_of("a", "b"), any_of("a", "c")),
            "0.995125",
        ),
        ([], all_of(), "1"),
    ],
)
def test_shares_worked_out_by_hand(rows, proof, share):
    assert assess(case(*rows, proof=proof, initial=12)).winnable_deals == Fraction(share)


def test_an_item_with_a_sure_alternative_is_not_at_risk():
    table = case(
        item("a", "hall"), item("b", "hall", SURE), item("c", "hall"), proof=all_of(any_of("a", "b"), "c")
    )
    assert assess(table).at_risk == ("c",)


def test_a_long_chain_with_too_few_ap_for_bad_luck_is_exact():
    rows = [location(f"room{step}", f"key{step - 1}" if step else "") for step in range(12)]
    rows += [item(f"key{step}", f"room{step}") for step in range(12)]
    talker = suspect("ann", *(topic(f"t{number}") for number in range(15)))
    by_cost = {0: Fraction(1)}
    for _ in range(12):
        before, by_cost = by_cost, dict.fromkeys(range(37), 0)
        for (spent, share), (cost, percent) in product(before.items(), [(1, 40), (2, 30), (3, 25)]):
            if share:
                by_cost[spent + cost] += share * Fraction(percent, 100)
    assessment = assess(case(talker, *rows))
    assert assessment.winnable_deals == sum(by_cost[cost] for cost in range(3 + 15 + 2 + 1))
    assert assessment.reachable_deals == prod([Fraction(95, 100)] * 12)


def test_a_win_counts_on_no_bonus():
    assert assess(case(item("a", "hall", DEEP), bonus("b", "why", 5), initial=0)).winnable is False


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (
            case(location("shed", "key"), item("key", "shed", importance=2), item("saw", "shed")),
            "location `shed` requires evidence `key`, which is found in location `shed`",
        ),
        (
            case(suspect("ann", topic("t", requires="note")), item("note", given_by="ann.t")),
            "topic `ann.t` requires evidence `note`, which is given by topic `ann.t`",
        ),
        (case(item("ghost", "hall", (0, 0, 0))), "evidence `ghost` has no chance of being found"),
        (
            case(item("a", "hall", DEEP), item("b", "yard", DEEP)),
            "the proof costs 6 AP, and only 5 can be earned",
        ),
        (
            case(suspect("ann", topic("t", reward=9, requires="a")), item("a", "hall", DEEP), initial=0),
            "too many lie behind searches that cannot be paid for",
        ),
        (
            case(
                suspect("ann", topic("t", reward=9)),
                *(item(id, id, DEEP) for id in "abc"),
                maximum=3,
            ),
            "the cap of 3 forfeits too many in any order",
        ),
    ],
)
def test_a_lost_case_has_one_root_cause(table, reason):
    assessment = assess(table)
    (cause,) = assessment.why_not
    assert assessment.winnable_deals == 0
    assert reason in str(cause)


def test_odds_stop_at_true_bounds_once_enough_deals_are_known_to_be_winnable():
    clues = [item(f"e{number}", f"room{number % 5}") for number in range(6)]
    proof = all_of(any_of("e0", "e1"), any_of("e2", "e3"), any_of("e4", "e5"))
    table = case(*clues, proof=proof)
    low, high = assess(table, enough=Fraction(1, 100)).winnable_bounds
    assert Fraction(1, 100) <= low < assess(table).winnable_deals <= high
