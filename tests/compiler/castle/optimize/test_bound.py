"""The bound against brute force, and against figures worked out by hand."""

import random
from dataclasses import replace
from itertools import product

import pytest

import playproof
from playproof.castle.optimize.bound import lower_bounds
from playproof.castle.optimize.bound.programme import Allowance, Programme
from playproof.castle.optimize.catalog import Catalog
from playproof_runtime.castle import Rules, plan_castle
from playproof_runtime.castle.play.plan import job_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.tables import Queue
from playproof_runtime.castle.solver.bound import lower_bound
from tests.compiler.castle.optimize.economies import solvable, wild_rules, with_optimum
from tests.runtime.castle import random_economies, referee
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    economy,
    level,
    plain,
    price,
    rules_of,
    tech,
    tiny_rules,
)
from tests.runtime.castle.oracles import fastest_finish
from tests.shared import EXAMPLES, needs_shared


def bound_of(rules, finish, known=0):
    """With every purchase followed in detail."""
    every = [
        job for each, at in zip(rules.holdings, Catalog(rules).start, strict=True) for job in each.jobs[at:]
    ]
    return max(lower_bounds(Catalog(rules), finish, known=known, bought=every))


def plain_bound(rules):
    return lower_bound(Castle(rules))


@pytest.mark.parametrize(
    ("make", "optimum"), [(tiny_rules, fastest_finish), (random_economies.tiny_rules, referee.fastest_finish)]
)
def test_it_is_never_above_the_optimum_and_often_beats_the_planners_bound(make, optimum):
    stronger = 0
    for rules, plan, fastest in with_optimum(make, optimum):
        # A finish far too late, so that nothing but the relaxation holds the bound down.
        bound = bound_of(rules, 3 * plan.finish)
        assert bound <= (fastest or plan.finish)
        stronger += bound > plain_bound(rules)
    assert stronger >= 3


def test_it_is_near_a_plan_with_builders_power_upkeep_and_visits_and_never_above_it():
    for rules in map(random_economies.builder_rules, range(2)):
        plan = plan_castle(rules)
        bought = [job_of(rules, action) for action in plan.actions]
        assert (
            plan.finish // 3
            < max(lower_bounds(Catalog(rules), 2 * plan.finish, bought=bought))
            <= plan.finish
        )


def test_a_purchase_that_takes_no_time_cannot_be_bought_a_little_at_a_time():
    """1,000 s to save for the farm, and then 10 s for the rest."""
    hand = building("hand", level(makes={"wood": PER_SECOND}))
    farm = building("farm", level(price(0, wood=1000), makes={"wood": 1000 * PER_SECOND}))
    rules = rules_of(economy(hand, farm, tech("win", price(0, wood=10_000))), {"win": 1}, {"farm": 0})
    assert bound_of(rules, 10_000) == 1010
    # The plain bound does not count the farm's own price in the bill.
    assert plain_bound(rules) == 1009


def test_a_long_last_job_is_paid_for_before_it_starts():
    mill = building("mill", level(makes={"wood": PER_SECOND}))
    rules = rules_of(economy(mill, plain("wonder", price(1000, wood=1000))), {"wonder": 2})
    assert bound_of(rules, 5000) == 2000


def test_a_visit_starts_one_long_job_for_each_slot():
    halls = [plain(name, price(3600)) for name in "abcde"]
    realm = replace(economy(*halls), queues=(Queue("build", "build", 2, {}),))
    rules = random_economies.changed(rules_of(realm, dict.fromkeys("abcde", 2)), visits=((0, 60),))
    assert plan_castle(rules).finish == 2 * 86_400 + 3600
    assert 2 * 86_400 <= bound_of(rules, 4 * 86_400) <= 2 * 86_400 + 3600


def test_a_lack_of_power_slows_production():
    mill = building("mill", replace(level(makes={"wood": 4 * PER_SECOND}), draws=4))
    wheel = building("wheel", replace(level(), supplies=1), replace(level(price(0, wood=500)), supplies=4))
    realm = replace(economy(mill, wheel, tech("win", price(0, wood=400))), power="drive")
    assert 350 <= bound_of(rules_of(realm, {"win": 1}), 1000) <= 400


@pytest.mark.parametrize("scale", [{}, {"amounts": 10**22, "times": 10**9}])
def test_it_is_never_above_a_plan_in_awkward_economies(scale):
    for rules, plan in solvable(wild_rules, 2, **scale):
        assert bound_of(rules, 10 * plan.finish) <= plan.finish


def test_a_producers_upgrade_must_be_paid_for_before_it_helps():
    """At 1 wood a second, the hall takes 1,000 s to save for, and the better mill takes longer still."""
    mill = building(
        "mill",
        level(makes={"wood": PER_SECOND}),
        level(price(1, wood=10**6), makes={"wood": 50 * PER_SECOND}),
    )
    rules = rules_of(economy(mill, plain("hall", price(10, wood=1000))), {"hall": 2})
    assert 1000 <= plain_bound(rules) <= 1010
    assert 900 <= bound_of(rules, 1010) <= 1010


def test_a_programmes_proven_minimum_is_no_more_than_any_whole_solution():
    positive = 0
    for seed in range(40):
        dice, programme = random.Random(seed), Programme()
        variables = [programme.variable(4) for _ in range(3)]
        rows = [([dice.randint(-4, 2) for _ in variables], dice.randint(-12, 3)) for _ in range(3)]
        for weights, limit in rows:
            programme.at_most(zip(weights, variables, strict=True), limit)
        feasible = [
            point
            for point in product(range(5), repeat=3)
            if all(sum(map(int.__mul__, weights, point)) <= limit for weights, limit in rows)
        ]
        if feasible:
            proven = programme.proven_minimum(variables[0], Allowance(10**6))
            assert proven <= min(feasible)[0]
            assert programme.proven_minimum(variables[0], Allowance(0)) <= proven
            positive += proven > 0
    assert positive >= 3


@needs_shared
def test_it_is_well_above_the_floor_on_the_real_opening():
    rules = Rules.of(playproof.load(EXAMPLES / "lords_and_knights/goals.play"), "opening")
    assert any(bound >= 1.3 * 56_829 for bound in lower_bounds(Catalog(rules), 167_000))
