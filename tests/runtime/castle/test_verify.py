"""Plans from other solvers, the protocol, saves and the loader."""

from copy import deepcopy
from dataclasses import replace

import pytest

from playproof_runtime import Refused, Tables
from playproof_runtime.castle import verify_plan
from playproof_runtime.protocol import Host
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    economy,
    level,
    mission,
    plain,
    price,
    rules_of,
    unit,
)


def realm(hall_cost=30):
    return economy(
        building("mill", level(makes={"wood": PER_SECOND})),
        plain("hall", price(10, wood=hall_cost), price(10)),
        unit("pike", price(5)),
        unit("sword", price(5)),
        mission("haul", price(10), {"pike/sword": 1}, {"wood": 15}),
    )


RULES = rules_of(realm(), {"hall": 2})
PLAN = {
    "finish": 25,
    "actions": [
        {"kind": "train", "id": "pike", "start": 0, "end": 5},
        {"kind": "mission", "id": "haul", "start": 5, "end": 15},
        {"kind": "build", "id": "hall", "level": 2, "start": 15, "end": 25},
    ],
}


def refused(plan):
    with pytest.raises(Refused) as caught:
        verify_plan(RULES, plan)
    return caught.value


def test_a_bare_plan_is_accepted_in_any_order_and_with_other_keys():
    assert verify_plan(RULES, PLAN) == 25
    assert verify_plan(RULES, {"solver": "mine", "actions": PLAN["actions"][::-1]}) == 25


@pytest.mark.parametrize(
    ("step", "change", "reason"),
    [
        (3, {"start": 14, "end": 24}, "insufficient"),
        (3, {"end": 24}, "wrong_end"),
        (3, {"level": 3}, "out_of_order"),
        (3, {"level": 9}, "no_such_level"),
        (3, {"level": None}, "no_such_level"),
        (2, {"start": 4, "end": 14}, "units"),
        (2, {"units": {"sword": 1}}, "units"),
        (1, {"id": "ogre"}, "unknown_id"),
        (1, {"start": -5, "end": 0}, "wrong_start"),
    ],
)
def test_the_first_illegal_step_is_named(step, change, reason):
    plan = deepcopy(PLAN)
    plan["actions"][step - 1] |= change
    refusal = refused(plan)
    assert (refusal.code, refusal.facts) == ("illegal_step", {"step": step, "reason": reason})
    assert refusal.detail.startswith(f"step {step} ")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"finish": 24}, "wrong_finish"),
        ({"lower_bound": 26}, "wrong_bound"),
        ({"actions": PLAN["actions"][:2]}, "targets_not_met"),
        ({"actions": None}, "malformed"),
        ({"actions": [{"kind": "dance", "id": "hall", "start": 0, "end": 0}]}, "malformed"),
        ({"actions": [{"kind": "train", "id": "pike", "start": 0.5, "end": 5.5}]}, "malformed"),
    ],
)
def test_false_claims_and_wrong_shapes_are_refused(change, code):
    assert refused(PLAN | change).code == code


def test_a_crew_that_is_not_named_spares_the_units_that_a_later_mission_needs():
    guard = mission("guard", price(3), {"pike": 1}, {"wood": 15})
    both = replace(realm(), missions=(*realm().missions, guard))
    actions = [
        {"kind": "mission", "id": "haul", "start": 0, "end": 10},
        {"kind": "mission", "id": "guard", "start": 2, "end": 5},
        {"kind": "build", "id": "hall", "level": 2, "start": 10, "end": 20},
    ]
    assert verify_plan(rules_of(both, {"hall": 2}, {"pike": 1, "sword": 1}), {"actions": actions}) == 20
    with pytest.raises(Refused, match=r"step 2 .* guard needs 1 pike, and 0 can go"):
        verify_plan(rules_of(both, {"hall": 2}, {"pike": 1}), {"actions": actions})


def started(rules=RULES):
    host = Host(Tables([rules.economy, rules.castle]))
    assert host.handle({"do": "start"})["missing"] == ["hall 2 (it has level 1)"]
    return host


def played():
    host = started()
    for message in ({"do": "train", "unit": "pike"}, {"do": "wait"}, {"do": "mission", "id": "haul"}):
        assert host.handle(message)["ok"]
    host.handle({"do": "wait", "until": 15})
    assert host.handle({"do": "build", "building": "hall"})["end"] == 25
    return host


def test_a_castle_is_played_to_its_targets_over_the_protocol():
    view = played().handle({"do": "wait", "seconds": 12})
    assert (view["done"], view["finish"], view["stock"]) == (True, 25, {"wood": 12})


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ({"do": "build", "id": "hall"}, "insufficient"),
        ({"do": "wait"}, "nothing_running"),
        ({"do": "wait", "seconds": -1}, "bad_message"),
        ({"do": "research", "id": "magic"}, "unknown_id"),
        ({"do": "dance"}, "unknown_action"),
    ],
)
def test_a_refused_message_changes_nothing(message, error):
    host = started()
    before = host.handle({"do": "view"})
    assert host.handle(message)["error"] == error
    assert host.handle({"do": "view"}) == before


def test_solve_answers_a_plan_that_verifies():
    host = started()
    reply, without = host.handle({"do": "solve"}), host.handle({"do": "solve", "missions": False})
    assert (verify_plan(RULES, reply), reply["finish"], without["finish"]) == (25, 25, 40)


def test_a_save_resumes_and_an_edited_one_is_refused():
    host = played()
    save = host.handle({"do": "save"})["save"]
    assert started().handle({"do": "load", "save": save}) == host.handle({"do": "view"})
    assert started().handle({"do": "load", "save": save | {"time": 99}})["error"] == "bad_save"


def test_a_save_under_changed_content_names_the_step():
    save = played().handle({"do": "save"})["save"]
    reply = started(rules_of(realm(hall_cost=31), {"hall": 2})).handle({"do": "load", "save": save})
    assert (reply["error"], reply["step"]) == ("content_changed", 3)


@pytest.mark.parametrize(
    ("economy_table", "castle_table", "fault"),
    [
        (RULES.economy, replace(RULES.castle, economy="other"), "no economy called `other`"),
        (RULES.economy, replace(RULES.castle, stock={"wood": -1}), "-1 is below zero"),
        (RULES.economy, rules_of(realm(), {"hall": 20}).castle, "`hall` has no level 20"),
        (replace(RULES.economy, units=()), RULES.castle, "no unit called `pike`"),
        (
            replace(RULES.economy, missions=(mission("loop", price(0), {}, {}),)),
            RULES.castle,
            "a second or more",
        ),
    ],
)
def test_the_loader_refuses_tables_that_would_crash_or_hang(economy_table, castle_table, fault):
    with pytest.raises(Refused, match=fault):
        Tables.from_json(Tables([economy_table, castle_table]).to_json())
