"""Each rule of play, with figures worked out by hand."""

from fractions import Fraction
from itertools import product

import pytest

from playproof_runtime import Refused
from playproof_runtime.castle.play.jobs import BUILD, MISSION, RESEARCH, TRAIN
from playproof_runtime.castle.play.plan import begin
from playproof_runtime.castle.play.staffing import staff
from playproof_runtime.castle.play.state import Castle
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    economy,
    level,
    mission,
    plain,
    price,
    rules_of,
    tech,
    unit,
)

MILL = building("mill", level(makes={"wood": PER_SECOND}), level(price(10), makes={"wood": 3 * PER_SECOND}))
BARN = building("barn", level(holds={"wood": 50}), level(price(10), holds={"wood": 500}))
SCOUT = unit("scout", price(10))


def castle_of(*rows, targets=None, **options):
    return Castle(rules_of(economy(*rows), targets or {}, **options))


def start(castle, queue, id, number=0):
    return begin(castle, castle.rules.job(queue, id, number))


def refusal(castle, queue, id, number=0):
    with pytest.raises(Refused) as caught:
        start(castle, queue, id, number)
    return caught.value.code


def wood(castle):
    return Fraction(castle.stock[0], castle.rules.grains)


def test_stocks_are_exact_however_time_is_cut_up():
    mill = building("mill", level(makes={"wood": (7, 3)}))
    by_seconds, at_once = castle_of(mill), castle_of(mill)
    for second in range(1, 1001):
        by_seconds.advance(second)
    at_once.advance(1000)
    assert wood(by_seconds) == wood(at_once) == Fraction(7000, 3 * 3600)


def test_bonuses_add_up_and_do_not_compound():
    techs = tech("saw", price(), bonus=(1, 20)), tech("cart", price(), bonus=(1, 10))
    castle = castle_of(MILL, *techs, start={"saw": 1, "cart": 1})
    castle.advance(100)
    assert wood(castle) == 115


def test_cost_is_paid_at_the_start_and_the_effect_comes_at_the_end():
    mill = building("mill", level(makes={"wood": PER_SECOND}), level(price(10, wood=4), makes={"wood": 7200}))
    castle = castle_of(mill, stock={"wood": 5}, targets={"mill": 2})
    start(castle, BUILD, "mill", 2)
    assert wood(castle) == 1
    castle.advance(9)
    assert (wood(castle), castle.finish) == (10, None)
    castle.advance(15)
    assert (wood(castle), castle.finish) == (21, 10)


def test_stores_add_up_and_cap_production_and_the_start():
    castle = castle_of(MILL, BARN, building("shed", level(holds={"wood": 5})), stock={"wood": 90})
    assert wood(castle) == 55
    castle.advance(30)
    assert (wood(castle), castle.spilled[0] // castle.rules.grains) == (55, 30)


def test_a_resource_with_no_store_has_no_cap():
    castle = castle_of(MILL)
    castle.advance(10**9)
    assert wood(castle) == 10**9


def test_a_mission_comes_home_before_a_store_that_ends_in_the_same_second():
    castle = castle_of(BARN, mission("haul", price(10), {}, {"wood": 200}))
    start(castle, BUILD, "barn", 2)
    start(castle, MISSION, "haul")
    castle.advance(10)
    assert (wood(castle), castle.caps[0] // castle.rules.grains) == (50, 500)


def test_completions_of_one_second_come_as_mission_building_research_training():
    castle = castle_of(MILL, SCOUT, tech("saw", price(10)), mission("haul", price(10), {}, {}))
    for step in ((TRAIN, "scout"), (RESEARCH, "saw"), (BUILD, "mill", 2), (MISSION, "haul")):
        start(castle, *step)
    assert [run.job.id for run in sorted(castle.pending)] == ["haul", "mill", "saw", "scout"]


def test_a_decision_sees_all_that_ends_in_its_second():
    raid = mission("raid", price(5, needs=[("mill", 2), "saw"]), {"scout": 1}, {})
    castle = castle_of(MILL, SCOUT, tech("saw", price(10)), raid)
    for step in ((TRAIN, "scout"), (RESEARCH, "saw"), (BUILD, "mill", 2)):
        start(castle, *step)
    castle.advance(9)
    assert refusal(castle, MISSION, "raid") == "requirement"
    castle.advance(10)
    assert start(castle, MISSION, "raid").end == 15


def test_each_queue_takes_one_job_and_levels_and_techs_come_once():
    castle = castle_of(MILL, BARN, SCOUT, tech("saw", price()), tech("axe", price()))
    for step in ((TRAIN, "scout"), (RESEARCH, "saw"), (BUILD, "mill", 2)):
        start(castle, *step)
    others = ((TRAIN, "scout"), (RESEARCH, "axe"), (BUILD, "barn", 2))
    assert [refusal(castle, *step) for step in others] == ["busy"] * 3
    castle.advance(10)
    assert refusal(castle, RESEARCH, "saw") == refusal(castle, BUILD, "mill", 2) == "out_of_order"


def test_population_is_taken_at_the_start_and_for_good():
    hut = building("hut", level(houses=5), level(price(10), houses=6))
    castle = castle_of(hut, unit("scout", price(1, people=2)), used=2)
    start(castle, TRAIN, "scout")
    start(castle, BUILD, "hut", 2)
    castle.advance(9)
    assert (castle.population, refusal(castle, TRAIN, "scout")) == (4, "housing")
    castle.advance(10)
    start(castle, TRAIN, "scout")
    assert castle.population == 6


def test_a_range_of_levels_is_checked_at_the_start_only():
    haul = mission("haul", price(30, needs=[("inn", 1, 1)]), {}, {"wood": 7})
    castle = castle_of(plain("inn", price(10)), haul)
    start(castle, MISSION, "haul")
    start(castle, BUILD, "inn", 2)
    castle.advance(30)
    assert (wood(castle), refusal(castle, MISSION, "haul")) == (7, "requirement")


def test_missions_run_side_by_side_as_far_as_idle_units_go_but_none_twice():
    errands = [mission(id, price(10), {"scout": 2}, {}) for id in ("a", "b", "c")]
    castle = castle_of(SCOUT, *errands, start={"scout": 5})
    start(castle, MISSION, "a")
    assert refusal(castle, MISSION, "a") == "busy"
    start(castle, MISSION, "b")
    assert refusal(castle, MISSION, "c") == "units"


@pytest.mark.parametrize(("rewards", "expected"), [("mean", Fraction(15, 2)), ("minimum", 5)])
def test_a_range_of_reward(rewards, expected):
    castle = castle_of(mission("haul", price(10), {}, {"wood": (5, 10)}), rewards=rewards)
    start(castle, MISSION, "haul")
    castle.advance(10)
    assert wood(castle) == expected


def test_a_cooldown_runs_from_the_end_and_frees_the_crew():
    castle = castle_of(SCOUT, mission("haul", price(10), {"scout": 1}, {}, cooldown=5), start={"scout": 1})
    start(castle, MISSION, "haul")
    castle.advance(14)
    assert (castle.idle, refusal(castle, MISSION, "haul")) == ([1], "cooldown")
    castle.advance(15)
    assert start(castle, MISSION, "haul").end == 25


def test_a_building_speeds_up_training_rounded_up():
    castle = castle_of(SCOUT, building("yard", level(training=(1, 2))))
    assert start(castle, TRAIN, "scout").end == 7


def test_a_crew_is_found_whenever_one_exists():
    places = ((2, (0, 1)), (1, (0,)), (2, (1, 2)))
    seats = [units for count, units in places for _ in range(count)]
    for idle in product(range(4), repeat=3):
        possible = any(all(crew.count(kind) <= idle[kind] for kind in range(3)) for crew in product(*seats))
        assert (staff(places, idle) is not None) == possible, idle
