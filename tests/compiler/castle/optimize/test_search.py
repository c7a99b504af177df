"""`optimize` from the outside: legal plans, never slower, the same on any number of workers."""

from dataclasses import replace

import pytest

import playproof
from playproof.castle.optimize import optimize, search
from playproof.castle.optimize.layout import MAX_MISSIONS, MAX_RESOURCES
from playproof_runtime.castle import Rules, plan_castle
from playproof_runtime.castle.play.plan import replay
from playproof_runtime.errors import Refused
from tests.compiler.castle.optimize.economies import solvable, wild_rules, with_optimum
from tests.runtime.castle import random_economies, referee
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    economy,
    level,
    mission,
    plain,
    price,
    random_rules,
    rules_of,
    tiny_rules,
    unit,
)
from tests.runtime.castle.oracles import Audit, fastest_finish
from tests.shared import EXAMPLES, needs_shared


@pytest.fixture
def no_bound(monkeypatch):
    """The bound has tests of its own, and takes longer than a short search."""
    monkeypatch.setattr(search, "lower_bounds", lambda *_, **__: [])


def sawmill(*rows, levels=2, resources=("wood",)):
    """Rules and a lazy plan that waits 1,000 s for the hall. Raising the mill first takes 121 s in all."""
    mill = [level(price(1, wood=10**at), makes={"wood": 10**at * PER_SECOND}) for at in range(levels)]
    hall = plain("hall", price(10, wood=1000))
    lazy = plan_castle(rules_of(economy(building("mill", mill[0]), hall), {"hall": 2}))
    assert lazy.finish == 1010
    realm = economy(building("mill", *mill), hall, *rows, resources=resources)
    return rules_of(realm, {"hall": 2}), replace(lazy, lower_bound=0)


def test_it_buys_what_no_target_names_when_that_is_faster():
    found = optimize(*sawmill(), effort=500)
    assert [(each.id, each.start) for each in found.plan.actions] == [("mill", 10), ("hall", 111)]
    assert 90 < found.plan.lower_bound <= found.plan.finish == 121
    assert (found.evaluations, found.interrupted, found.note) == (500, False, None)


@pytest.mark.parametrize("make", [wild_rules, random_rules])
def test_every_plan_is_legal_and_no_slower_than_the_planners(make, no_bound):
    faster = 0
    for rules, plan in solvable(make, 15):
        found = optimize(rules, plan, effort=2000, workers=1).plan
        assert Audit(rules).play(found.actions) == found.finish <= plan.finish
        faster += found.finish < plan.finish
    assert faster >= 2


def test_it_usually_finds_the_optimum_of_tiny_economies_full_of_traps(no_bound):
    """The misses hang on the order of a mission and a purchase, which an order controls only roughly."""
    castles = with_optimum(tiny_rules, fastest_finish)[:20]
    best = [optimize(rules, plan, effort=2000).plan.finish <= fastest for rules, plan, fastest in castles]
    assert sum(best) >= 17


def test_the_seed_decides_the_plan_and_the_number_of_workers_does_not(no_bound):
    rules, plan = max(solvable(random_rules, 15), key=lambda pair: pair[1].finish - pair[1].lower_bound)
    found = [optimize(rules, plan, effort=20_000, seed=5, workers=workers) for workers in (1, 2, 7)]
    assert found[0] == found[1] == found[2]
    assert found[0].plan.finish < plan.finish
    assert optimize(rules, plan, effort=20_000, seed=-6).plan != found[0].plan


def test_without_missions_it_runs_none():
    rules, plan = sawmill(mission("gift", price(1), {}, {"wood": 500}))
    assert optimize(rules, plan, effort=500).plan.finish == 12
    without = optimize(rules, plan, effort=500, missions=False).plan
    assert 90 < without.lower_bound <= without.finish == 121


def test_progress_counts_up_to_the_effort_and_ctrl_c_keeps_the_best_so_far(no_bound):
    reports = []
    optimize(*sawmill(), effort=999, progress=reports.append)
    assert [each.evaluations for each in reports] == sorted({each.evaluations for each in reports})
    assert (reports[0].finish, reports[-1].finish, reports[-1].evaluations) == (1010, 121, 999)

    def interrupt(report):
        if report.finish == 121:
            raise KeyboardInterrupt

    stopped = optimize(*sawmill(), effort=10**30, progress=interrupt)
    assert stopped.interrupted and stopped.plan.finish == 121


@pytest.mark.parametrize("option", ["effort", "workers"])
def test_a_count_below_one_is_refused(option):
    with pytest.raises(Refused, match=f"the {option} must be 1 or more"):
        optimize(*sawmill(), **{option: 0})


def test_amounts_beyond_64_bits_are_searched(no_bound):
    faster = 0
    for rules, plan in solvable(wild_rules, 10, amounts=10**25):
        found = optimize(rules, plan, effort=1000, workers=1).plan
        assert replay(rules, found.actions).finish == found.finish <= plan.finish
        faster += found.finish < plan.finish
    assert faster


def test_the_far_end_of_a_steep_curve_costs_no_precision(no_bound):
    # Mill 2 at 10 s, mill 3 at 21 s, and then 100 wood a second from 22 s, with 10 in stock.
    assert optimize(*sawmill(levels=60), effort=2000).plan.finish == 42


def test_of_too_many_missions_the_best_paid_are_kept(no_bound):
    chores = [mission(f"chore{number}", price(9000), {}, {"wood": 1}) for number in range(2 * MAX_MISSIONS)]
    rules, plan = sawmill(*chores, mission("gift", price(1), {}, {"wood": 500}))
    assert optimize(rules, plan, effort=200).plan.finish == 12


def test_a_job_too_long_for_64_bits_is_never_started(no_bound):
    assert optimize(*sawmill(unit("glacier", price(10**20))), effort=500).plan.finish == 121


def test_every_plan_with_the_newer_mechanics_is_legal_and_most_tiny_ones_are_the_best(no_bound):
    best = 0
    for rules, plan, fastest in with_optimum(random_economies.tiny_rules, referee.fastest_finish):
        found = optimize(rules, replace(plan, finish=plan.finish + 9), effort=1000, workers=1).plan
        if found.finish <= plan.finish:
            assert referee.refereed(rules, found.actions) == found.finish
            best += found.finish == fastest
    assert best >= 22


def test_what_does_not_fit_keeps_its_plan_gains_a_bound_and_says_why():
    rules, plan = sawmill(resources=("wood", *(f"herb{number}" for number in range(MAX_RESOURCES))))
    found = optimize(rules, plan)
    assert found.plan.actions == plan.actions and 90 < found.plan.lower_bound <= 121
    assert f"{MAX_RESOURCES + 1} resources" in found.note


@needs_shared
def test_a_short_search_beats_the_best_known_opening(no_bound):
    rules = Rules.of(playproof.load(EXAMPLES / "lords_and_knights/goals.play"), "opening")
    found = optimize(rules, plan_castle(rules), effort=10_000).plan
    assert Audit(rules).play(found.actions) == found.finish < 125_000
