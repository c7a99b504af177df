"""The planner, against a second reading of the rules and a search of every state."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playproof_runtime import Refused
from playproof_runtime.castle import plan_castle, verify_plan
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.dead_ends import dead_ends, root_blocker
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.reach import Reach
from tests.runtime.castle.builders import (
    PER_SECOND,
    SETTINGS,
    building,
    economy,
    level,
    mission,
    plain,
    price,
    random_rules,
    rules_of,
    tech,
    tiny_rules,
    unit,
)
from tests.runtime.castle.oracles import Audit, fastest_finish

SCOUT = unit("scout", price(10))
HAUL = mission("haul", price(60), {"scout": 2}, {"wood": 10})


def bought(plan):
    return [(action.id, action.level) for action in plan.actions if action.kind != "mission"]


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_plans_for_random_economies_keep_every_rule(seed):
    rules = random_rules(seed)
    plan = plan_castle(rules)
    assert Audit(rules).play(plan.actions) == verify_plan(rules, plan.to_json()) == plan.finish
    assert plan.lower_bound <= plan.finish


@pytest.mark.parametrize("seed", range(5))
def test_the_same_plan_twice_and_never_a_later_one_for_having_missions(seed):
    plan, without = plan_castle(random_rules(seed)), plan_castle(random_rules(seed), missions=False)
    assert plan == plan_castle(random_rules(seed))
    assert plan.finish <= without.finish
    assert all(action.kind != "mission" for action in without.actions)


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_is_found_exactly_when_one_exists_and_the_bound_holds(seed):
    rules = tiny_rules(seed)
    fastest = fastest_finish(rules)
    if fastest is None:
        with pytest.raises(Refused):
            plan_castle(rules)
    else:
        plan = plan_castle(rules)
        assert plan.lower_bound <= fastest <= plan.finish == Audit(rules).play(plan.actions)


def test_rewards_pay_for_a_building_at_once_and_units_never_idle():
    rules = rules_of(economy(plain("hall", price(100, wood=50)), SCOUT, HAUL), {"hall": 2}, {"scout": 2})
    plan = plan_castle(rules)
    runs = [action for action in plan.actions if action.kind == "mission"]
    assert [action.start for action in plan.actions if action.kind == "build"] == [300]
    assert runs[0].start == 0 and len(runs) >= 5
    assert all(run.end == after.start for run, after in pairwise(runs))


def test_it_wakes_at_the_first_second_that_can_pay():
    realm = economy(building("mill", level(makes={"wood": 7})), plain("hall", price(1, wood=1)))
    assert plan_castle(rules_of(realm, {"hall": 2})).actions[0].start == 515  # 3600 / 7 is 514.3


def test_a_mission_is_worked_backwards_through_tavern_library_tech_and_units():
    realm = economy(
        building("mill", level(makes={"wood": 10})),
        plain("hall", price(10, wood=1000)),
        plain("tavern", price(10), price(10)),
        plain("library", price(10)),
        tech("bow", price(10, needs=[("library", 2)])),
        unit("archer", price(10, needs=["bow"])),
        unit("cart", price(10)),
        mission("hunt", price(60, needs=[("tavern", 3)]), {"archer": 2}, {"wood": 50}),
    )
    plan = plan_castle(rules_of(realm, {"hall": 2}))
    chain = [("tavern", 2), ("tavern", 3), ("library", 2), ("bow", None), ("archer", None), ("archer", None)]
    assert sorted(bought(plan)) == sorted([*chain, ("hall", 2)])
    assert plan.finish < 1400


def test_a_mission_that_cannot_pay_back_is_left_alone():
    realm = economy(
        building("mill", level(makes={"wood": PER_SECOND})),
        plain("hall", price(10, wood=100)),
        unit("scout", price(10, wood=80)),
        HAUL,
    )
    assert bought(plan_castle(rules_of(realm, {"hall": 2}))) == [("hall", 2)]


GROWING = economy(
    building("mill", level(makes={"wood": 60}), level(price(10, wood=10), makes={"wood": 600})),
    building("barn", level(holds={"wood": 50}), level(price(10, wood=50), holds={"wood": 500})),
    building("hut", level(houses=1), level(price(10, wood=5), houses=9)),
    plain("hall", price(10, people=4, wood=400)),
)


def test_producers_stores_and_housing_are_raised_though_no_target_names_them():
    plan = plan_castle(rules_of(GROWING, {"hall": 2}))
    assert bought(plan)[0] == ("mill", 2)
    assert sorted(bought(plan)) == [("barn", 2), ("hall", 2), ("hut", 2), ("mill", 2)]


def test_a_short_horizon_rules_out_investments():
    plan = plan_castle(rules_of(GROWING, {"hall": 2}, planner=replace(SETTINGS, horizon=1)))
    assert ("mill", 2) not in bought(plan)


def test_production_is_built_up_before_an_army_that_a_rare_resource_needs():
    mill = building("mill", *(level(price(10, wood=10 * at), makes={"wood": 60 * at}) for at in range(1, 9)))
    quest = mission("quest", price(600), {"knight": 50}, {"gems": 1})
    rows = mill, plain("hall", price(10, gems=1)), unit("knight", price(10, wood=100)), quest
    plan = plan_castle(rules_of(economy(*rows, resources=("wood", "gems")), {"hall": 2}))
    assert bought(plan)[:7] == [("mill", at) for at in range(2, 9)]


def test_targets_that_are_met_need_no_actions():
    plan = plan_castle(rules_of(GROWING, {"hall": 1}))
    assert (plan.finish, plan.lower_bound, plan.actions) == (0, 0, ())


def test_what_only_missions_give_is_unreachable_without_them():
    rules = rules_of(economy(plain("hall", price(100, wood=50)), SCOUT, HAUL), {"hall": 2})
    with pytest.raises(
        Refused, match=r"without missions: hall 2 costs 50 wood.*nothing gives wood"
    ) as caught:
        plan_castle(rules, missions=False)
    assert caught.value.code == "unreachable"


@pytest.mark.parametrize("seed", range(20))
def test_a_quick_search_gives_a_legal_plan_wherever_all_is_produced(seed):
    rules = random_rules(seed)
    plan = some_plan(Reach(Castle(rules)))
    assert Audit(rules).play(plan.actions) == plan.finish


def with_opening_gems(gems):
    """The only source of gems takes 2 for the tavern and 3 for each of two scouts."""
    quest = mission("quest", price(60, needs=[("tavern", 2)]), {"scout": 2}, {"gems": 9})
    rows = (
        plain("hall", price(10, gems=20)),
        plain("tavern", price(10, gems=2)),
        unit("scout", price(10, gems=3)),
    )
    return rules_of(economy(*rows, quest, resources=("gems",)), {"hall": 2}, stock={"gems": gems})


def test_the_first_source_of_a_resource_must_be_paid_for_out_of_the_opening_stock():
    assert plan_castle(with_opening_gems(8)).finish == 20 + 3 * 60 + 10
    with pytest.raises(
        Refused, match="quest and all that it needs cost 8 gems, the castle starts with 7"
    ) as caught:
        plan_castle(with_opening_gems(7))
    assert caught.value.code == "unreachable"


def test_a_crew_that_costs_what_only_its_mission_gives_is_blamed_on_that_cost():
    (chain,) = dead_ends(Reach(Castle(with_opening_gems(2))))
    assert root_blocker(chain).detail.startswith("scout costs 3 gems, the castle starts with 2")


def test_a_producer_goes_first_if_it_lets_a_crew_be_paid_for_sooner():
    realm = economy(
        building("mine", level(makes={"iron": 10}), level(price(10, iron=10), makes={"iron": 20})),
        building("mill", level(makes={"wood": 1})),
        plain("hall", price(10, wood=1000)),
        unit("scout", price(10, iron=50)),
        HAUL,
        resources=("wood", "iron"),
    )
    plan = plan_castle(rules_of(realm, {"hall": 2}))
    assert bought(plan) == [("mine", 2), ("scout", None), ("scout", None), ("hall", 2)]


def test_a_quick_search_opens_and_runs_a_mission_for_what_nothing_produces():
    rules = with_opening_gems(8)
    assert Audit(rules).play(some_plan(Reach(Castle(rules))).actions) <= 30 + 3 * 60 + 10
