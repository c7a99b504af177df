"""Pacing findings on plans small enough to work out by hand."""

from playproof.castle.pacing import findings
from playproof.castle.pacing_findings import Dominance, LongWait, Loss, Shortfall
from playproof_runtime.castle import Action, Plan, plan_castle
from playproof_runtime.castle.play.plan import replay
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

MILL = building("mill", level(makes={"wood": PER_SECOND, "clay": 2 * PER_SECOND}))


def found(rows, actions, targets, **start):
    """The findings by code, or by kind for those that never pay back."""
    rules = rules_of(economy(*rows, resources=("wood", "clay")), targets, **start)
    plan = Plan("goal", replay(rules, actions).finish, 0, tuple(actions))
    return {getattr(each, "kind", each.code): each for each in findings(rules, plan)}


def test_the_longest_waits_come_first_with_the_resource_behind_each():
    hall = plain("hall", price(10, wood=30, clay=20), price(10, wood=5, clay=260))
    actions = [Action("build", "hall", 30, 40, 2), Action("build", "hall", 140, 150, 3)]
    waits = found([MILL, hall], actions, {"hall": 3})["long-waits"]
    assert waits.waits == (
        LongWait("build", "hall 3", 40, 100, "clay", False),
        LongWait("build", "hall 2", 0, 30, "wood", False),
    )
    assert "1min 40s for clay before hall 3 (40s in) and 30s for wood before hall 2" in waits.message


def test_a_purchase_that_the_plan_puts_off_waits_only_from_the_purchase_before_it():
    rows = [MILL, plain("hall", price(5, wood=60)), tech("lore", price(5, wood=70))]
    actions = [Action("build", "hall", 60, 65, 2), Action("research", "lore", 130, 135)]
    assert found(rows, actions, {"hall": 2, "lore": 1})["long-waits"].waits == (
        LongWait("research", "lore", 60, 70, "wood", False),
        LongWait("build", "hall 2", 0, 60, "wood", False),
    )


def test_production_lost_to_a_full_store():
    rows = [MILL, building("barn", level(holds={"wood": 25})), plain("hall", price(100))]
    result = found(rows, [Action("build", "hall", 0, 100, 2)], {"hall": 2})
    assert list(result) == ["lost-production"]
    assert result["lost-production"].losses == (Loss("wood", 75, 100),)
    assert "75 wood (75.0% of all earned)" in result["lost-production"].message


def test_a_mission_that_dwarfs_production_is_measured_against_the_producers_levels():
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
    assert result["unit"].shortfalls == (Shortfall("herald", 50, 20, False),)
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
    assert result["unit"].shortfalls == (Shortfall("scout", 10, 4, True),)


def test_a_castle_that_starts_with_its_targets_has_none():
    assert found([MILL, unit("scout", price(wood=1))], [], {"mill": 1}) == {}


def test_every_kind_of_finding_can_be_worded_for_random_economies():
    codes = set()
    for rules in map(random_rules, range(14)):
        for finding in findings(rules, plan_castle(rules)):
            assert finding.message.endswith(".")
            codes.add(finding.code)
    assert codes == {"long-waits", "dominant-missions", "lost-production", "no-payback"}
