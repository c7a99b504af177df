"""Checks of the prover against real sessions and brute force.

For a long campaign: python -m tests.compiler.detective.agreement FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from dataclasses import replace

from playproof.detective.proof.assessment import assess
from playproof.detective.proof.fair_deals import with_fair_deals
from playproof.detective.proof.luck import Luck
from playproof.detective.proof.proving import prove
from playproof.detective.proof.soft_lock.orders import WASTEFUL
from playproof.detective.proof.soft_lock.safety import Safety
from playproof.detective.proof.soft_lock.search import line_until_stuck
from playproof.detective.proof.soft_lock.sensible import SensiblePlay
from playproof.detective.proof.soft_lock.spending_limit import SpendingLimit
from playproof_runtime import Host, Tables
from playproof_runtime.detective.play.deals import is_fair
from playproof_runtime.detective.play.reach import is_within_reach
from playproof_runtime.detective.solver import Budget
from tests.runtime.detective.brute_force import BruteForce, every_deal
from tests.runtime.detective.naive_rules import DEPTHS
from tests.runtime.detective.random_cases import (
    lying_case,
    optional_case,
    quota_case,
    rerolled_case,
    roomy_case,
    small_case,
    tight_case,
)

MAKERS = (small_case, tight_case, roomy_case, lying_case, optional_case, quota_case, rerolled_case)


def proof_of(case, seed=0, **options):
    return prove(Tables([case]), seed=seed, **{"games": 0, **options})


def replies_to(case, messages):
    host = Host(Tables([case]))
    return [host.handle(message) for message in messages]


def ap_spent(case, messages):
    return replies_to(case, [*messages, {"do": "view"}])[-1]["view"]["spent"]


def play_sensibly(oracle, messages):
    """The oracle's state after the messages, each of which must do something and be no idle repeat."""
    state, deepest = oracle.start, {}
    for message in messages[1:]:
        before, state = state, oracle.after(state, message)
        assert state != before
        if message["do"] == "search":
            place, depth = message["location"], DEPTHS.index(message["depth"])
            assert depth > deepest.get(place, -1) or oracle.could_find(before, place, depth)
            if oracle.send(before, message)[1] is not None:
                deepest[place] = max(depth, deepest.get(place, -1))
    return state


def is_upset_by_a_bonus(proof):
    """One that cannot be avoided changes when the balance is 0, and so which line wins."""
    if proof.assessment.blocking_bonus:
        return True
    if proof.case.ap.emergency_when != "empty" or proof.walkthrough is None:
        return False
    if proof.walkthrough == "unknown":
        return "keeps the balance from reaching 0" in proof.warnings[0]
    return any(step.reply.get("bonus") for step in proof.walkthrough.line.steps)


def check_lines(case, seed):
    """Returns which kind of deal it was, so that a test can insist on meeting every kind."""
    proof, plain = proof_of(case, seed), replace(case, bonuses=())
    least = BruteForce(plain, seed, proof.deal).least_ap()
    if is_upset_by_a_bonus(proof):
        return "upset by a bonus"
    assert not proof.warnings
    if least is None:
        assert proof.walkthrough is None and proof.soft_lock is None
        return "unwinnable"
    messages = proof.walkthrough.line.messages
    assert replies_to(case, messages)[-1] == {"ok": True, "outcome": "solved"}
    assert replies_to(plain, messages)[-1] == {"ok": True, "outcome": "solved"}
    assert ap_spent(case, messages) == proof.walkthrough.line.spent == least
    oracle = BruteForce(case, seed, proof.deal)
    if proof.soft_lock is None:
        assert not oracle.can_be_lost()
        return "safe"
    assert oracle.least_ap(play_sensibly(oracle, proof.soft_lock.line.messages)) is None
    return "losable"


def check_odds(case):
    assessment, oracle = assess(case), BruteForce(replace(case, bonuses=()))
    if assessment.blocking_bonus:
        return check_odds(replace(case, bonuses=()))
    if case.rolls == "each_search":
        share = oracle.win_chance()
        assert assessment.win_chance == share
    else:
        share, fair = 0, with_fair_deals(replace(case, deal="fair")).fair_deals
        for deal, chance in every_deal(case):
            can_win = oracle.redeal(deal).can_win(oracle.start)
            assert (
                is_fair(case.rules, fair, oracle.rolls) if fair else is_within_reach(case.rules, oracle.rolls)
            ) == can_win
            share += chance * can_win
        assert assessment.winnable_deals == share
    assert bool(assessment.why_not) == (share == 0)
    return "odds of 0 or 1" if share in (0, 1) else f"odds between, rolled {case.rolls}"


def check_safety(case, seed):
    """Small cases are settled before the shortcuts to "no soft-lock" are needed, so these are tried alone."""
    rules, oracle = case.rules, BruteForce(case, seed)
    if rules.rolls_again or oracle.least_ap() is None:
        return "no win to keep"
    budget = Budget(10**6)
    play = SensiblePlay(Luck(rules, seed, 0), budget)
    safety = Safety(play)
    if safety.is_obvious(play.start):
        verdict = "plainly safe"
    elif not any(SpendingLimit(play.puzzle, play.sure_earners).risks(budget)):
        verdict = "safe by the ceiling"
    elif safety.is_proved(play.start, budget):
        verdict = "safe in the harder game"
    else:
        verdict = "no shortcut"
    can_be_lost = oracle.can_be_lost()
    assert not can_be_lost or verdict == "no shortcut"
    pruned = line_until_stuck(
        play, WASTEFUL[0], lambda situation: safety.is_proved(situation, budget), budget
    )
    assert (pruned is not None) == can_be_lost
    return verdict


def campaign(seeds, makers=MAKERS):
    kinds = Counter()
    for seed in seeds:
        for make in makers:
            case = make(seed, bonuses=seed % 2)
            try:
                kinds.update([check_lines(case, seed), check_odds(case), check_safety(case, seed)])
            except AssertionError as error:
                error.add_note(f"in {make.__name__}({seed}, bonuses={seed % 2})")
                raise
    return kinds


if __name__ == "__main__":
    print(dict(campaign(range(int(sys.argv[1]), int(sys.argv[2]) + 1))))
