"""Pacing findings on plans small enough to work out by hand."""

from dataclasses import replace

import pytest

from playproof.castle.pacing import pacing_of
from playproof.castle.pacing.findings import Dominance, LongWait, Loss, Shortfall
from playproof.castle.pacing.waits import QueueTime
from playproof_runtime.castle import Action, Plan
from playproof_runtime.castle.play.plan import replay
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.tables import Queue
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.reach import Reach
from tests.compiler.castle.optimize.economies import solvable, wild_rules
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
    tech,
    unit,
)
from tests.runtime.castle.random_economies import builder_rules, changed, queues, tiny_rules

MILL = building("mill", level(makes={"wood": PER_SECOND, "clay": 2 * PER_SECOND}))


def found(rows, actions, targets, **start):
    """The findings by code, or by kind for those that never pay back."""
    rules = rules_of(economy(*rows, resources=("wood", "clay")), targets, **start)
    return {getattr(each, "kind", each.code): each for each in paced(rules, actions).findings}


def paced(rules, actions, **options):
    return pacing_of(rules, Plan("goal", replay(rules, actions).finish, 0, tuple(actions)), **options)


def held(pacing):
    return [(each.cause, each.subject, each.seconds) for each in pacing.holdups]


def test_the_sentence_the_sums_and_the_longest_waits_name_the_same_resource():
    hall = plain("hall", price(10, wood=30, clay=20), price(10, wood=5, clay=260))
    rules = rules_of(economy(MILL, hall, resources=("wood", "clay")), {"hall": 3})
    pacing = paced(rules, [Action("build", "hall", 30, 40, 2), Action("build", "hall", 140, 150, 3)])
    assert held(pacing) == [("resource", "clay", 110), ("resource", "wood", 30), ("work", "build", 10)]
    assert pacing.sentence == (
        "This plan is held back most by a lack of clay (1min 50s, or 73.3% of the time), "
        "and next by a lack of wood (20.0%)."
    )
    assert pacing.findings[0].waits == (LongWait("hall 3", 30, 110),)
    assert pacing.queues == (QueueTime("build", 20, (("resource", "clay", 100), ("resource", "wood", 30))),)


def test_saving_up_while_the_bottleneck_works_holds_nothing_back():
    rows = [MILL, plain("hall", price(100)), tech("lore", price(5, wood=70))]
    rules = rules_of(economy(*rows, resources=("wood", "clay")), {"hall": 2, "lore": 1})
    pacing = paced(rules, [Action("build", "hall", 0, 100, 2), Action("research", "lore", 70, 75)])
    assert (
        pacing.sentence
        == "This plan is held back by work in the build queue (1min 40s, or 100.0% of the time)."
    )
    assert not pacing.findings and all(
        cause != "resource" for each in pacing.queues for cause, *_ in each.idle
    )


def test_a_target_that_takes_no_time_is_waited_for_and_is_no_bad_investment():
    result = found([MILL, tech("win", price(0, wood=600))], [Action("research", "win", 600, 600)], {"win": 1})
    assert list(result) == ["long-waits"]
    assert result["long-waits"].waits == (LongWait("win", 0, 600),)


def test_a_target_of_stock_is_waited_for():
    rules = changed(rules_of(economy(MILL, resources=("wood", "clay")), {}), target_stock={"clay": 50})
    assert held(paced(rules, [])) == [("resource", "clay", 25)]
    assert "25s before the finish" in paced(rules, []).findings[0].message


def test_a_queue_with_two_slots_works_half_the_time_with_one_job():
    realm = replace(economy(plain("hall", price(100))), queues=queues(build=2))
    pacing = paced(rules_of(realm, {"hall": 2}), [Action("build", "hall", 0, 100, 2)])
    assert pacing.queues == (QueueTime("build", 50, (("done", None, 50),), 2),)


def test_visits_that_are_empty_what_overflows_and_the_longest_standstill():
    """The barn is full after 1,000 s. The hall's second level ends just after the second visit."""
    rows = [MILL, building("barn", level(holds={"wood": 1000})), plain("hall", price(43_400), price(10))]
    rules = rules_of(economy(*rows, resources=("wood", "clay")), {"hall": 3})
    rules = changed(rules, visits=((0, 100), (43_200, 43_300)))
    pacing = paced(rules, [Action("build", "hall", 0, 43_400, 2), Action("build", "hall", 86_400, 86_410, 3)])
    visits = pacing.visits
    assert (visits.visits, visits.empty, visits.overflow) == (3, 1, (("wood", 86_400 - 1000 - 100),))
    assert (visits.longest_still, visits.still_since) == (43_000, 43_400)
    assert ("offline", None, 43_000) in held(pacing)
    assert visits.message.startswith("Of 3 visits, 1 has nothing to do")


@pytest.mark.parametrize(("make", "count"), [(tiny_rules, 25), (builder_rules, 2), (wild_rules, 12)])
def test_every_second_of_the_plan_and_of_each_slot_is_counted_once(make, count):
    for rules, plan in solvable(make, count):
        pacing = pacing_of(rules, plan)
        assert sum(each.seconds for each in pacing.holdups) == plan.finish
        runs = [(job, 0, left) for job, left in rules.running()]
        runs += [(run.job, run.start, run.end) for run in pacing.castle.runs]
        for queue in pacing.queues:
            number = rules.queues.index(queue.queue)
            work = sum(min(end, plan.finish) - start for job, start, end in runs if job.queue_index == number)
            # With several slots, each cause of idle time is rounded down.
            assert 0 <= queue.working * queue.slots - work <= (queue.slots - 1) * (len(queue.idle) + 2)


def test_a_purchase_that_the_plan_puts_off_waits_only_from_the_purchase_before_it():
    rows = [MILL, plain("hall", price(5, wood=60)), tech("lore", price(5, wood=70))]
    actions = [Action("build", "hall", 60, 65, 2), Action("research", "lore", 130, 135)]
    assert found(rows, actions, {"hall": 2, "lore": 1})["long-waits"].waits == (
        LongWait("lore", 60, 70),
        LongWait("hall 2", 0, 60),
    )


def test_production_lost_to_a_full_store():
    rows = [MILL, building("barn", level(holds={"wood": 25})), plain("hall", price(100))]
    result = found(rows, [Action("build", "hall", 0, 100, 2)], {"hall": 2})
    assert list(result) == ["lost-production"]
    assert result["lost-production"].losses == (Loss("wood", 75, 100),)
    assert "75 wood (75.0% of all earned)" in result["lost-production"].message


def test_what_is_earned_counts_each_level_and_reward_and_not_upkeep():
    """The mill gives 2 for 10 s and then 4 for 90 s, and the mission 20. The barn eats 1 a second."""
    rows = [
        building("mill", *(level(price(10), makes={"wood": rate * PER_SECOND}) for rate in (2, 4))),
        building("barn", replace(level(holds={"wood": 25}), hourly_upkeep={"wood": (PER_SECOND, 1)})),
        tech("lore", price(100)),
        mission("gift", price(50), {}, {"wood": 20}),
    ]
    actions = [
        Action("build", "mill", 0, 10, 2),
        Action("research", "lore", 0, 100),
        Action("mission", "gift", 0, 50),
    ]
    assert found(rows, actions, {"lore": 1})["lost-production"].losses == (Loss("wood", 275, 400),)


def test_a_mission_is_not_said_to_beat_a_level_that_gives_more():
    """Without power the mill gives a tenth."""
    mill = building("mill", replace(level(makes={"wood": 100}), draws=10, supplies=1))
    rows = [mill, plain("hall", price(3600)), mission("gift", price(3600), {}, {"wood": 50})]
    actions = [Action("build", "hall", 0, 3600, 2), Action("mission", "gift", 0, 3600)]
    message = found(rows, actions, {"hall": 2})["dominant-missions"].message
    assert "earns 50 wood an hour, when buildings produce 10." in message


def test_sentences_can_use_titles():
    rows = [MILL, plain("hall", price(100, wood=50)), unit("pike", price()), tech("pomp", price(wood=1))]
    rows.append(mission("raid", price(10), {"pike": 1}, {"wood": 50}))
    realm = economy(*(replace(row, title=row.id.upper()) for row in rows), resources=("wood", "clay"))
    realm = replace(realm, queues=(Queue("build", "BUILDERS", 1, {}),))
    actions = [Action("mission", "raid", 0, 10), Action("build", "hall", 10, 110, 2)]
    pacing = paced(rules_of(realm, {"hall": 2}, {"pike": 1}), actions, titles=True)
    text = " ".join([pacing.sentence, *(each.message for each in pacing.findings)])
    for words in ("the BUILDERS queue", "before HALL 2", "RAID with 1 PIKE", "level 1 MILL", "POMP (earns"):
        assert words in text


def test_a_mission_that_earns_far_more_is_measured_against_the_producers_levels():
    rows = [
        building("mill", *(level(price(500), makes={"wood": rate}) for rate in (5, 60, 89, 120))),
        plain("hall", price(300)),
        unit("pike", price()),
        mission("overtime", price(300), {"pike": 5}, {"wood": (5, 10)}),
        mission("stroll", price(300), {}, {"wood": (0, 1)}),
    ]
    actions = [
        Action("build", "hall", 0, 300, 2),
        *(Action("mission", id, 0, 300) for id in ("overtime", "stroll")),
    ]
    dominant = found(rows, actions, {"hall": 2}, start={"pike": 5})["dominant-missions"]
    assert dominant.missions == (Dominance("overtime", ((5, "pike"),), "wood", 90, 5, ("mill", 3)),)
    assert "overtime with 5 pike earns 90 wood an hour, more than a level 3 mill" in dominant.message


def test_what_never_pays_back_is_told_from_what_does():
    rows = [
        MILL,
        plain("hall", price(100)),
        tech("good", price(0, wood=10), (1, 10)),
        tech("poor", price(0, wood=40), (1, 10)),
        tech("scouting", price(0, wood=1)),
        tech("pomp", price(0, wood=1)),
        unit("scout", price(1, needs=["scouting"], wood=10)),
        unit("herald", price(1, needs=["pomp"], wood=50)),
        mission("forage", price(10), {"scout": 1}, {"wood": 2}),
        mission("parade", price(50), {"herald": 2}, {"wood": 20}),
        mission("gamble", price(10, wood=9), {}, {"clay": 3}),
    ]
    result = found(rows, [Action("build", "hall", 0, 100, 2)], {"hall": 2})
    assert result["mission"].shortfalls == (
        Shortfall("parade", 100, 40, False),
        Shortfall("gamble", 9, 3, False),
    )
    assert result["unit"].shortfalls == (Shortfall("herald", 50, 20, False, 1),)
    assert result["unit"].message.endswith("raise the rewards of their missions.")
    assert result["tech"].shortfalls == (Shortfall("poor", 40, 30, False), Shortfall("pomp", 1, 0, False))
    assert "poor (at best 30 back on 40) and pomp (earns nothing)" in result["tech"].message


def test_a_unit_in_the_plan_is_judged_by_what_it_really_earned():
    rows = [
        plain("hall", price(100)),
        unit("scout", price(1, wood=10)),
        mission("forage", price(10), {"scout": 1}, {"wood": 4}),
    ]
    actions = [
        Action("build", "hall", 0, 100, 2),
        Action("train", "scout", 0, 1),
        Action("mission", "forage", 1, 11),
    ]
    result = found(rows, actions, {"hall": 2}, stock={"wood": 10})
    assert result["unit"].shortfalls == (Shortfall("scout", 10, 4, True, 1),)


def test_a_castle_that_starts_with_its_targets_has_none():
    assert found([MILL, unit("scout", price(wood=1))], [], {"mill": 1}) == {}


def test_every_kind_of_finding_can_be_worded_for_random_economies():
    codes = set()
    for rules in map(random_rules, range(14)):
        for finding in pacing_of(rules, some_plan(Reach(Castle(rules)))).findings:
            assert finding.message.endswith(".")
            codes.add(finding.code)
    assert codes == {"long-waits", "dominant-missions", "lost-production", "no-payback"}
