from dataclasses import replace

import pytest

from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.naming import Titles
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.detective.proof.wording import action_of, effects_of, requirement_of
from tests.compiler.detective.agreement import (
    ap_spent,
    check_lines,
    check_safety,
    play_sensibly,
    proof_of,
    replies_to,
)
from tests.runtime.detective.brute_force import BruteForce
from tests.runtime.detective.builders import (
    DEEP,
    SURE,
    bonus,
    case,
    item,
    location,
    skerry_point,
    suspect,
    topic,
    with_rules,
)
from tests.runtime.detective.naive_rules import deal_of
from tests.runtime.detective.random_cases import large_case

SOLVED = {"ok": True, "outcome": "solved"}


def least_for_skerry_point(deal, held=()):
    places = (["spanner"], ["ledger", "brass_key"], ["plotter"])
    return sum(max((deal[id] + 1 for id in ids if id not in held), default=0) for ids in places)


@pytest.mark.parametrize("seed", range(12))
def test_skerry_point_is_won_for_the_least_and_lost_for_good(seed):
    table = skerry_point()
    proof = proof_of(table, seed)
    deal, win, loss = deal_of(table, seed, proof.deal), proof.walkthrough.line, proof.soft_lock.line
    assert replies_to(table, win.messages) == [step.reply for step in win.steps]
    assert win.steps[-1].reply == SOLVED
    assert win.spent == least_for_skerry_point(deal)
    assert [step.ap for step in win.steps[:-1]] == [step.reply["ap"] for step in win.steps[:-1]]

    view = replies_to(table, [*loss.messages, {"do": "view"}])[-1]["view"]
    asked = {(row["id"], paid["id"]) for row in view["suspects"] for paid in row["topics"]}
    unasked = sum(row.reward for who in table.suspects for row in who.topics if (who.id, row.id) not in asked)
    left = view["ap"] + unasked + 2 - len(view["bonuses"]) + 2 * (not view["emergency_used"])
    needed = least_for_skerry_point(deal, [row["id"] for row in view["evidence"]])
    assert (proof.soft_lock.ap_left, proof.soft_lock.ap_needed) == (left, needed)
    assert left < needed and len(loss.steps) < 16


def test_a_raw_deal_that_hides_a_clue_has_no_lines_and_names_it():
    table = skerry_point("raw")
    seed = next(seed for seed in range(99) if deal_of(table, seed)["ledger"] == 3)
    proof = proof_of(table, seed)
    assert (proof.walkthrough, proof.soft_lock, proof.warnings) == (None, None, ())
    assert "ledger" in proof.hidden


def test_a_walkthrough_may_need_the_emergency_ap():
    line = proof_of(case(item("a", "hall", DEEP), initial=1)).walkthrough.line
    assert [step.reply.get("error") for step in line.steps] == [None, "emergency_provided", None, None]


def test_a_walkthrough_asks_badly_to_keep_a_topic_for_later():
    twins = topic("a", ["boat"], 3), topic("b", ["boat"], 3, quality=True)
    table = case(
        suspect("ann", *twins), item("x", "hall", DEEP), item("y", "yard", DEEP), initial=0, maximum=3
    )
    messages = proof_of(table).walkthrough.line.messages
    assert [message["quality"] for message in messages if message["do"] == "ask"] == [0, 1]


def test_earning_past_the_cap_can_be_the_whole_mistake():
    table = case(suspect("ann", topic("t", reward=3)), item("x", "a", DEEP), item("y", "b", DEEP), maximum=3)
    loss = proof_of(table).soft_lock
    assert [step.forfeited for step in loss.line.steps] == [0, 3]
    assert check_lines(table, 0) == "losable"


def test_a_loss_is_claimed_only_if_no_bonus_could_save_it():
    rows = item("x", "hall", DEEP), location("yard")
    assert check_lines(case(*rows, initial=9, maximum=20, emergency=0), 0) == "losable"
    assert check_lines(case(*rows, bonus("b", "why", 3), initial=9, maximum=20, emergency=0), 0) == "safe"


def test_a_bonus_counts_only_while_a_suspect_can_be_questioned():
    rows = suspect("ann", requires="x"), item("x", "hall", DEEP), bonus("b", "why", 3)
    assert check_lines(case(*rows, initial=3, emergency=0), 0) == "losable"


def test_a_generous_case_cannot_be_lost():
    table = skerry_point()
    proof = proof_of(replace(table, ap=replace(table.ap, maximum=30)))
    assert (proof.soft_lock, proof.warnings) == (None, ())


def test_many_questions_do_not_hide_that_a_short_case_is_safe():
    talkers = [
        suspect(f"s{who}", *(topic(f"t{n}", reward=1 + n % 2, requires="key" * (n < 2)) for n in range(6)))
        for who in range(8)
    ]
    beyond = [location(f"room{number}", "clue") for number in range(10)]
    table = case(
        *talkers, item("key", "hall", SURE), location("shed", "key"), item("clue", "shed", DEEP), *beyond
    )
    proof = proof_of(table, states=15_000)
    assert (proof.soft_lock, proof.warnings) == (None, ())


@pytest.mark.parametrize(
    "table",
    [large_case(0), large_case(1, maximum=3), large_case(2, gated_topics=0.8), large_case(3, proof_size=14)],
)
def test_a_large_gated_case_is_within_the_budget(table):
    assert (len(table.suspects), len(table.locations), len(table.evidence)) == (8, 12, 40)
    proof = proof_of(table, seed=1)
    assert proof.warnings == () and 0 < proof.assessment.winnable_deals <= 1
    assert replies_to(table, proof.walkthrough.line.messages)[-1] == SOLVED
    assert isinstance(proof.soft_lock, SoftLock)


@pytest.mark.parametrize(("seed", "cap"), [(2, 60), (11, 100)])
def test_a_high_cap_is_lost_by_wasting_nearly_all_that_can_be(seed, cap):
    table = large_case(seed, maximum=cap)
    proof = proof_of(table)
    oracle = BruteForce(table, 0, proof.deal)
    assert oracle.least_ap(play_sensibly(oracle, proof.soft_lock.line.messages)) is None


def test_a_large_case_is_safe_where_late_income_makes_up_for_the_cap():
    proof = proof_of(large_case(4, maximum=60))
    assert (proof.soft_lock, proof.warnings) == (None, ())


@pytest.mark.parametrize(("cap", "verdict"), [(12, "losable"), (13, "safe")])
def test_the_ceiling_counts_only_what_follows_the_last_forfeit(cap, verdict):
    talker = suspect("ann", topic("early", reward=9), topic("late", reward=2, requires="key"))
    rows = (
        item("key", "hall", DEEP),
        location("shed", "key"),
        item("clue", "shed", DEEP),
        location("yard", "key"),
    )
    table = case(talker, *rows, initial=cap, maximum=cap, emergency=3)
    assert check_lines(table, 0) == verdict
    assert check_safety(table, 0) == ("safe by the ceiling" if verdict == "safe" else "no shortcut")


def test_a_small_budget_gives_bounds_or_unknown_with_a_warning_and_never_a_guess():
    table = replace(skerry_point(), suspects=(suspect("ines", topic("a"), topic("b")),))
    truth, warnings = proof_of(table, 7), set()
    for states in (1, 5, 12, 20, 40, 80, 160):
        proof = proof_of(table, 7, states=states)
        (low, high), share = proof.assessment.winnable_bounds, proof.assessment.winnable_deals
        assert low <= truth.assessment.winnable_deals <= high and share in (
            None,
            truth.assessment.winnable_deals,
        )
        assert proof.walkthrough is not None and proof.soft_lock is not None
        assert bool(proof.warnings) >= (share is None or proof.soft_lock == "unknown")
        if isinstance(proof.walkthrough, Walkthrough) and proof.walkthrough.cheapest:
            assert ap_spent(table, proof.walkthrough.line.messages) == truth.walkthrough.line.spent
        warnings.update(warning.split(":")[0] for warning in proof.warnings)
    assert len(warnings) >= 3


def test_simulated_players_solve_only_what_can_be_solved():
    table = skerry_point("raw")
    winnable = sum(_is_winnable(table, seed) for seed in range(60))
    results = {result.style.name: result for result in proof_of(table, games=60).players}
    assert results["hasty"].solved < results["methodical"].solved == winnable < 60
    assert results["talkative"].forfeited >= 9 > results["methodical"].forfeited


def _is_winnable(table, seed):
    return all(deal_of(table, seed)[id] < 3 for id in table.proof.evidence)


def test_a_line_can_be_told_with_titles_in_place_of_ids():
    table = case(
        suspect("ann", replace(topic("t", ["why"]), title="The night")),
        replace(bonus("b", "why"), title="Curious"),
        location("cellar", requires="ann.t"),
        item("axe", "cellar", SURE),
    )
    names = Titles(table)
    steps = proof_of(with_rules(table, keywords_in="message")).walkthrough.line.steps
    assert [(action_of(step, names), effects_of(step, names)) for step in steps[1:]] == [
        ("ask Ann about “The night”", "earns bonus “Curious”; opens “Cellar”"),
        ("search “Cellar”, quick", "finds “Axe”"),
        ("accuse Ann", "solved"),
    ]
    assert requirement_of(table, Thing("location", "cellar"), names) == "Ann’s answer about “The night”"
