"""Every mechanic at once, on random economies, against the referee and its search of every state."""

import random
from fractions import Fraction

import pytest

from playproof_runtime import Refused
from playproof_runtime.castle import plan_castle, verify_plan
from playproof_runtime.castle.play.jobs import KINDS
from playproof_runtime.castle.play.plan import begin, chosen_job, replay, steps
from playproof_runtime.castle.play.saves import restore, save_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.reach import Reach
from tests.runtime.castle.random_economies import builder_rules, tiny_rules
from tests.runtime.castle.referee import Referee, fastest_finish, refereed


def started(castle, kind, id, copy):
    try:
        return begin(castle, chosen_job(castle, KINDS.index(kind), id, None, copy)).end
    except Refused:
        return None


@pytest.mark.parametrize("seed", range(40))
def test_random_play_is_legal_exactly_where_the_referee_allows_it(seed):
    rules, dice = tiny_rules(seed), random.Random(seed)
    castle, referee = Castle(rules), Referee(rules.economy, rules.castle)
    for _ in range(40):
        job = dice.choice(referee.choices())
        assert started(castle, *job) == (referee.start(*job) if referee.allows(*job) else None)
        until = castle.now + dice.choice([0, 0, 1, 1, 4])
        castle.advance(until)
        referee.wait(until)
        assert [Fraction(stock, rules.grains) for stock in castle.stock] == list(referee.stock.values())
        assert (castle.owned, castle.finish) == (list(referee.levels.values()), referee.finish)
        assert castle.finish is not None or bool(castle.starved) == referee.is_starved
    assert restore(rules, save_of(castle)).stock == castle.stock


def test_proofs_plans_and_bounds_agree_with_a_search_of_every_state():
    reachable = missed = 0
    for rules in map(tiny_rules, range(60)):
        fastest = fastest_finish(rules, most_units=2)
        reachable += fastest is not None
        try:
            plan = plan_castle(rules)
        except Refused as refusal:
            assert fastest is None or refusal.facts.get("proved") is False
            missed += fastest is not None
        else:
            assert plan.lower_bound <= fastest <= plan.finish == refereed(rules, plan.actions)
    assert 20 < reachable < 55 and missed <= 1


@pytest.mark.parametrize("seed", range(12))
def test_builders_chains_upkeep_and_visits_get_a_plan_that_holds(seed):
    rules = builder_rules(seed)
    plan = some_plan(Reach(Castle(rules)))
    assert (
        plan.lower_bound <= plan.finish == refereed(rules, plan.actions) == verify_plan(rules, plan.to_json())
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_a_plan_goes_on_from_the_middle_of_another(seed):
    rules = builder_rules(seed)
    slow, castle = some_plan(Reach(Castle(rules))), Castle(rules)
    done = slow.actions[: len(slow.actions) * 2 // 3]
    list(steps(castle, done))
    rest = plan_castle(rules, start=castle, orders=[slow.actions[len(done) :]])
    assert rest.lower_bound <= rest.finish <= slow.finish
    assert replay(rules, done + rest.actions).finish == rest.finish == refereed(rules, done + rest.actions)
