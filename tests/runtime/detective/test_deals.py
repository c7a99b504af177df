from collections import Counter
from dataclasses import replace
from itertools import count
from math import sqrt

from playproof_runtime.detective import Investigation
from tests.runtime.detective.brute_force import BruteForce
from tests.runtime.detective.builders import case, item, refusal_of, skerry_point
from tests.runtime.detective.naive_rules import DEPTHS, MILLION, deal_of
from tests.runtime.detective.random_cases import tight_case

SEEDS = 2000
HALL = case(
    item("critical", "hall"),
    item("supporting", "hall", importance=2),
    item("low", "hall", importance=1),
    item("own", "hall", (0, 15, 50)),
    initial=12,
)


def finds(table, seed, *depths):
    game = Investigation.start(table, seed)
    return [set(game.search("hall", depth).found) for depth in depths]


def test_find_rates_agree_with_the_chances_and_a_repeat_finds_nothing():
    times = Counter()
    for seed in range(SEEDS):
        found = [finds(HALL, seed, depth, depth, "quick") for depth in DEPTHS]
        assert not any(repeat or shallower for _, repeat, shallower in found)
        assert found[0][0] <= found[1][0] <= found[2][0]
        times.update((id, depth) for depth in range(3) for id in found[depth][0])
        times["both"] += {"critical", "supporting"} <= found[0][0]
    chances = {
        (row.id, depth): row.chance.values()[depth] / MILLION for row in HALL.evidence for depth in range(3)
    }
    for event, chance in {**chances, "both": 0.4 * 0.6}.items():
        assert abs(times[event] / SEEDS - chance) <= 3.5 * sqrt(chance * (1 - chance) / SEEDS), event


def test_a_roll_depends_on_the_items_id_and_not_on_its_neighbours():
    edited = replace(HALL, evidence=(item("new", "hall"), *reversed(HALL.evidence)))
    for seed in range(50):
        assert finds(edited, seed, "quick")[0] - {"new"} == finds(HALL, seed, "quick")[0]


def test_a_raw_deal_is_number_0_and_a_fair_one_the_first_that_hides_no_critical_clue():
    raw, fair, numbers = skerry_point("raw"), skerry_point("fair"), Counter()
    for seed in range(150):
        deals = ((number, deal_of(fair, seed, number)) for number in count())
        first = next(number for number, deal in deals if max(deal[id] for id in fair.proof.evidence) < 3)
        assert Investigation.start(fair, seed).save()["deal"] == first
        assert Investigation.start(raw, seed).save()["deal"] == 0
        numbers[first] += 1
    assert numbers[1] > 10


def test_a_fair_deal_can_also_be_paid_for():
    redealt = 0
    for seed in range(60):
        table = replace(tight_case(seed), deal="fair")
        oracles = (BruteForce(table, seed, number) for number in range(4))
        wins = (number for number, oracle in enumerate(oracles) if oracle.can_win(oracle.start))
        if (first := next(wins, None)) is not None:
            assert Investigation.start(table, seed).save()["deal"] == first
            redealt += first > 0
    assert redealt > 2


def test_the_search_for_a_fair_deal_gives_up():
    refusal = refusal_of(Investigation.start, case(item("ghost", "hall", (0, 0, 0)), deal="fair"), 1)
    assert (refusal.code, "10,000" in refusal.detail) == ("no_fair_deal", True)
