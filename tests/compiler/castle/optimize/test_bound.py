"""The bound against brute force, and against figures worked out by hand."""

import random
from itertools import product

import pytest

import playproof
from playproof.castle.optimize.bound import lower_bounds
from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.programme import Allowance, Programme
from playproof_runtime.castle import Rules
from playproof_runtime.castle.classic.bound import lower_bound as queue_bound
from tests.compiler.castle.optimize.economies import solvable, wild_rules
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    classic,
    economy,
    level,
    plain,
    price,
    rules_of,
    tiny_rules,
)
from tests.runtime.castle.oracles import fastest_finish
from tests.shared import EXAMPLES, needs_shared


def bound_of(rules, finish):
    return max(lower_bounds(Catalog(classic(rules)), finish))


def test_it_is_never_above_the_optimum_and_often_beats_the_planners_bound():
    stronger = 0
    for rules, plan in solvable(tiny_rules, 30):
        # A finish far too late, so that nothing but the relaxation holds the bound down.
        bound = bound_of(rules, 10 * plan.finish)
        assert bound <= fastest_finish(rules)
        stronger += bound > queue_bound(classic(rules))
    assert stronger >= 3


@pytest.mark.parametrize("scale", [{}, {"amounts": 10**22, "times": 10**9}])
def test_it_is_never_above_a_plan_in_awkward_economies(scale):
    for rules, plan in solvable(wild_rules, 4, **scale):
        assert bound_of(rules, 10 * plan.finish) <= plan.finish


def test_a_producers_upgrade_must_be_paid_for_before_it_helps():
    """At 1 wood a second, the hall takes 1,000 s to save for, and the better mill takes longer still."""
    mill = building(
        "mill",
        level(makes={"wood": PER_SECOND}),
        level(price(1, wood=10**6), makes={"wood": 50 * PER_SECOND}),
    )
    rules = rules_of(economy(mill, plain("hall", price(10, wood=1000))), {"hall": 2})
    assert queue_bound(classic(rules)) < 50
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
    assert any(bound >= 1.3 * 56_829 for bound in lower_bounds(Catalog(classic(rules)), 167_000))
