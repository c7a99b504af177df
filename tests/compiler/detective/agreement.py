"""Checks of the prover's lines against real sessions and brute force."""

from dataclasses import replace

from playproof.detective.proving import prove
from playproof_runtime import Host, Refused, Tables
from playproof_runtime.detective.tables import DEPTHS
from tests.runtime.detective.brute_force import BruteForce, game_of


def proof_of(case, seed=0, **options):
    return prove(Tables([case]), seed=seed, **{"games": 0, **options})


def replies_to(case, messages):
    host = Host(Tables([case]))
    return [host.handle(message) for message in messages]


def ap_spent(case, messages):
    return replies_to(case, [*messages, {"do": "view"}])[-1]["view"]["spent"]


def play_sensibly(oracle, messages):
    """The oracle's own game after the messages, each of which must do something and be no idle repeat."""
    progress = oracle.fresh()
    game, deepest = game_of(progress), {}
    for message in messages[1:]:
        if message["do"] == "ask":
            answer = game.ask(
                message["suspect"], message["message"], message["response"], quality=message["quality"]
            )
            assert answer.topics or answer.bonus
            continue
        place, depth = message["location"], DEPTHS.index(message["depth"])
        assert depth > deepest.get(place, -1) or oracle.would_find(progress, place, message["depth"])
        try:
            game.search(place, message["depth"])
            deepest[place] = max(depth, deepest.get(place, -1))
        except Refused as refusal:
            assert refusal.code == "emergency_provided"
    return progress


def check_against_brute_force(case, seed):
    """Returns which kind of deal it was, so that a test can insist on meeting every kind."""
    proof, deal = proof_of(case, seed), case.rules.deal(seed, 0)
    plain = replace(case, bonuses=())
    least = BruteForce(plain, plain.rules.deal(seed, 0)).least_ap()
    assert not proof.warnings
    if least is None:
        assert proof.walkthrough is None and proof.soft_lock is None
        return "unwinnable"
    messages = proof.walkthrough.line.messages
    assert replies_to(case, messages)[-1] == {"ok": True, "outcome": "solved"}
    assert replies_to(plain, messages)[-1] == {"ok": True, "outcome": "solved"}
    assert ap_spent(case, messages) == proof.walkthrough.line.spent == least
    oracle = BruteForce(case, deal, [bonus.when.operands[1].value for bonus in case.bonuses])
    if proof.soft_lock is None:
        assert not oracle.can_be_lost()
        return "safe"
    assert oracle.least_ap(play_sensibly(oracle, proof.soft_lock.line.messages)) is None
    return "losable"
