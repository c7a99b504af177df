"""Queues, copies, effects, upkeep, power and visits, as a designer writes and meets them."""

import json
import random
from dataclasses import replace

import pytest

import playproof
from playproof.castle.figures import compared
from playproof_runtime import Host, Refused
from playproof_runtime.castle import Rules, plan_castle, verify_plan
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.changes import Changes
from playproof_runtime.castle.solver.planner.draft import Draft
from playproof_runtime.castle.solver.planner.forecast import Strategy
from playproof_runtime.castle.solver.planner.goal import Goal
from playproof_runtime.castle.solver.planner.improve import improved, score_of
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.search import exact_schedule
from playproof_runtime.castle.solver.reach import Reach
from tests.runtime.castle.random_economies import builder_rules
from tests.runtime.castle.referee import refereed
from tests.shared import ROOT

CASTLES = ROOT / "cases" / "castles"
REFERENCE = {
    "ogame": {"first_cargo": 184_216, "first_colony": 698_691, "casual_cargo": 221_712},
    "travian": {"second_village": 2_700_738, "casual_village": 2_924_900},
}
FARM = "building farm { produces: crop\n stores: crop\n level 1 { rate: 60/h\n capacity: 100 } }"


@pytest.fixture
def check(tmp_path):
    def checked(economy, castle, resources="crop"):
        source = (
            f"economy e {{\n resources: {resources}\n{economy}\n}}\ncastle c {{\n economy: e\n{castle}\n}}\n"
        )
        (tmp_path / "e.play").write_text(source, encoding="utf-8")
        return playproof.check(tmp_path / "e.play")

    return checked


@pytest.mark.parametrize("game", REFERENCE)
def test_real_games_get_legal_plans_near_the_reference_times(game):
    tables = playproof.compile(CASTLES / game)
    for id, reference in REFERENCE[game].items():
        plan, rules = playproof.solve(tables, id), Rules.of(tables, id)
        assert plan.lower_bound <= plan.finish <= reference * 1.15
        assert (
            refereed(rules, plan.actions)
            == verify_plan(rules, json.loads(json.dumps(plan.to_json())))
            == plan.finish
        )


def test_one_line_makes_a_game_four_times_as_fast(tmp_path):
    source = "".join(
        (CASTLES / "ogame" / name).read_text(encoding="utf-8") for name in ("economy.play", "goals.play")
    )
    variant = "castle quick {\n extends: first_cargo\n constants.speed: 4\n}\n"
    (tmp_path / "quick.play").write_text(source.replace('use "economy.play"', "") + variant, encoding="utf-8")
    finish = playproof.solve(playproof.compile(tmp_path / "quick.play"), "quick").finish
    assert 3.5 < REFERENCE["ogame"]["first_cargo"] / finish < 4.5


@pytest.mark.parametrize(
    ("economy", "castle", "code", "message"),
    [
        (
            FARM,
            "targets: 101 crop",
            "store-too-small",
            "the target is 101 crop, and the store holds 100 at most",
        ),
        (
            f"{FARM}\nunit ox {{ time: 1h\n upkeep: 50/h crop }}",
            "targets: 5 ox",
            "upkeep-too-high",
            "an upkeep of 250/h crop or more, 60/h at most comes in, and no stock lasts until ox ends",
        ),
        (
            f"{FARM}\nunit ox {{ time: 1h\n upkeep: 50/h crop }}",
            "start.units: 2 ox\nstart.stock: 20 crop\ntargets: 3 ox",
            "upkeep-too-high",
            "the castle starts with 20 crop and loses 40/h to upkeep, so it runs out by 1,801 s whatever is built",
        ),
        (
            "power: steam\nbuilding mill { produces: crop\n level 1 { rate: 9/h\n draws: 1 } }\n"
            "building dam { level 2 { cost: 5 crop\n time: 1s\n supplies: 1 } }",
            "targets: dam 2",
            "power-without-supply",
            "what gives crop draws steam, which nothing supplies before dam 2",
        ),
        (
            "queue lab { slots: 0 }\ntech a { queue: lab\n level 1..2 { time: 1s } }\n"
            "unit u { time: 1s\n requires: a 2 }",
            "targets: 1 u",
            "queue-without-slot",
            "a 1 is on the lab queue, which has no slot",
        ),
        (
            "building hut { copies: 2\n level 2 { time: 1s } }",
            "targets: 3 hut 2",
            "bad-requirement",
            "`hut` has 2 copies, and this asks for 3",
        ),
        (
            "tech a { level 1..2 { time: 1s } }",
            "targets: a 3",
            "no-such-level",
            "there is no a 3: its top level is 2",
        ),
        ("tech a { cost: 0 crop }", "targets: a", "missing-field", "`time`"),
        (
            "tech a { level 1..2 { time: 1s }\n level 2 { requires: b } }\ntech b { time: 1s\n requires: a 2 }",
            "targets: b",
            "requirement-cycle",
            "a 2 -> b -> a 2",
        ),
        (
            "building hut { copies: 2\n copy 2 { requires: hall 3 }\n level 2 { time: 1s } }\n"
            "building hall { level 2..3 { time: 1s\n requires: 2 hut 2 } }",
            "targets: hall 3",
            "locked-target",
            "circle: hall 3 -> hall 2 -> hut 2 (copy 2) -> hall 3",
        ),
        (
            "building hut { copies: 2\n copy 2 { requires: 2 hut 3 }\n level 1..3 { time: 1s } }",
            "start.levels: hut 0\ntargets: 2 hut 1",
            "locked-target",
            "circle: hut 1 (copy 2) -> hut 3 (copy 2) -> hut 1 (copy 2)",
        ),
        (
            "tech a { level 1..2 { time: 1s } }",
            "start.levels: a 1\nstart.techs: a 2\ntargets: a 2",
            "bad-requirement",
            "`start` names `a` twice",
        ),
        (
            "building hut { level 2..3 { time: 1s } }",
            "start.running: hut 3 5min\ntargets: hut 3",
            "impossible-running",
            "`hut` starts at level 1, so level 3 is not the next",
        ),
    ],
)
def test_each_fault_is_one_error_that_names_its_cause(check, economy, castle, code, message):
    (found,) = check(economy, castle).diagnostics
    assert (found.code, found.severity) == (code, "error") and message in found.message


def test_a_start_may_name_a_tech_twice_as_in_the_first_release(check):
    economy = f"{FARM}\ntech hoe {{ time: 1s }}"
    twice, once = (check(economy, f"start.techs: {techs}\ntargets: farm 1") for techs in ("hoe, hoe", "hoe"))
    assert twice.ok and twice.tables.to_bytes() == once.tables.to_bytes()


@pytest.mark.parametrize(
    ("effect", "fall"),
    [
        ("boost.crop: 10%", "a boost of 0% to crop, down from 10%"),
        ("production: 10%", "a boost of 0% to all production, down from 10%"),
        ("scale.crop: 1.5", "a scale of 1 for crop, down from 1.5"),
    ],
)
def test_an_effect_that_a_higher_level_forgets_is_a_warning(check, effect, fall):
    tech = f"tech hoe {{ level 1 {{ time: 1s\n {effect} }}\n level 2 {{ time: 2s }} }}"
    (found,) = check(f"{FARM}\n{tech}", "targets: hoe 2").diagnostics
    assert found.message == f"hoe 2 gives less than level 1: {fall}"


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("requires: hall 1..1", "hall 1..1"),
        ("copy 2 { requires: hall 1..1 }", "hall 1..1"),
        ("queue: idle", "idle"),
    ],
)
def test_an_error_points_at_the_building_or_the_copy_that_has_the_rule(check, rule, text):
    hut = f"building hut {{ copies: 2\n {rule}\n level 2 {{ time: 1s\n requires: hall 2 }} }}"
    others = "queue idle { slots: 0 }\nbuilding hall { level 2 { time: 1s } }"
    (found,) = check(f"{hut}\n{others}", "targets: 2 hut 2").errors
    assert found.span.text == text


def test_a_run_of_copied_levels_does_not_reach_over_a_missing_one(check):
    found = check("building hut { level 2 { time: 1s }\n level 4 { time: 1s } }", "targets: hut 2").warnings
    assert [each.message for each in found] == ["hut 4 is identical in every column to level 2"]


def test_a_farm_without_power_feeds_no_army(check):
    farm = "power: steam\nbuilding farm { produces: crop\n level 1 { rate: 60/h\n draws: 1 } }"
    ox = "unit ox { time: 1h\n upkeep: 1/h crop }"
    (found,) = check(f"{farm}\n{ox}", "start.levels: farm 0\ntargets: 3 ox").errors
    assert "an upkeep of 3/h crop or more, 0/h at most comes in" in found.message


def test_a_locked_copy_is_traced_to_what_locks_it(check):
    hut = "building hut { copies: 2\n copy 2 { requires: hall 2 }\n level 2 { time: 1s } }"
    hall = "building hall { level 2 { time: 1s\n cost: 500 crop } }"
    (found,) = check(f"{FARM}\n{hut}\n{hall}", "targets: 2 hut 2").diagnostics
    assert found.notes[:2] == ("castle `c` has the target 2 hut 2", "hut 2 (copy 2) requires hall 2")


def test_a_plan_that_starves_is_illegal_and_a_session_stays_at_zero(check):
    tables = check(f"{FARM}\nunit ox {{ time: 1h\n upkeep: 70/h crop }}", "targets: 2 ox").tables
    early = {"kind": "train", "id": "ox", "start": 0, "end": 3600}
    late = {**early, "start": 30_000, "end": 33_600}
    with pytest.raises(Refused, match=r"step 2 .* upkeep takes the stock of crop below zero at 25,201 s"):
        verify_plan(Rules.of(tables), {"actions": [early, late]})
    host = Host(tables)
    for message in ({"do": "start"}, {"do": "train", "id": "ox"}, {"do": "wait", "until": 30_000}):
        view = host.handle(message)
    assert (view["stock"], view["hourly"], view["starving"]) == ({"crop": 0}, {"crop": -10}, ["crop"])


def test_solve_plans_from_now_when_asked_and_a_running_job_is_not_bought_again(check):
    tables = check(
        "building hut { level 2..3 { time: 100s } }", "start.running: hut 40s\ntargets: hut 3"
    ).tables
    host = Host(tables)
    host.handle({"do": "start"})
    host.handle({"do": "wait", "until": 500})
    assert host.handle({"do": "solve"})["finish"] == 140
    now = host.handle({"do": "solve", "from": "now"})
    assert (now["finish"], now["lower_bound"], [each["start"] for each in now["actions"]]) == (
        600,
        600,
        [500],
    )


def test_a_producer_is_raised_before_a_converter_eats_its_price(check):
    camp = "building camp { produces: wood\n level 1..2 { cost: 10 wood\n time: 1min\n rate: 60/h * level ^ 3 } }"
    saw = "mission saw { cost: 10 wood\n reward: 2 plank\n time: 1min }\ntech ship { cost: 100 plank\n time: 1min }"
    assert playproof.solve(check(f"{camp}\n{saw}", "targets: ship", "wood, plank").tables).finish < 77 * 60


def test_a_producer_is_raised_for_a_chain_of_two_converters(check):
    camp = "building camp { produces: wood\n level 1..2 { cost: 10 wood\n time: 1min\n rate: 60/h * level ^ 3 } }"
    saw = "mission saw { cost: 10 wood\n reward: 2 plank\n time: 1min }"
    join = "mission join { cost: 4 plank\n reward: 1 chair\n time: 1min }\ntech inn { cost: 25 chair\n time: 1min }"
    result = check(f"{camp}\n{saw}\n{join}", "targets: inn", "wood, plank, chair")
    assert playproof.solve(result.tables).finish < 90 * 60  # the first camp would take 500 min


def test_an_army_waits_for_the_farm_that_is_being_built_to_feed_it(check):
    farm = "building farm { produces: crop\n level 1 { time: 1h\n rate: 60/h } }"
    ox = "unit ox { time: 1min\n upkeep: 1/h crop }"
    tables = check(f"{farm}\n{ox}", "start.levels: farm 0\ntargets: 5 ox").tables
    problem = Problem(Reach(Castle(Rules.of(tables))), 0)
    assert score_of(problem, [0, 1, 1, 1, 1, 1]).finish == 65 * 60


def test_a_purchase_leaves_enough_for_upkeep_until_the_next_reward(check):
    ox = "unit ox { time: 1min\n upkeep: 30/h crop }\nmission graze { units: 1 ox\n time: 10min\n reward: 20 crop }"
    hut = "building hut { level 2..9 { cost: 100 crop\n time: 1h } }"
    rules = Rules.of(check(f"{ox}\n{hut}", "start.units: 1 ox\nstart.stock: 10 crop\ntargets: hut 9").tables)
    schedule = exact_schedule(Problem(Reach(Castle(rules)), 8 * 3600), [[0] * 8])
    # 53 runs, which each gain 15, pay for the huts and leave 5 crop for the ox.
    assert schedule.now == refereed(rules, schedule.actions()) == 53 * 600 + 3600


def test_with_two_builders_a_draft_starts_the_longest_chain_before_its_investments(check):
    mine = "building mine { produces: crop\n copies: 2\n level 1..4 { time: 1h\n rate: 60/h * level } }"
    hall = "queue build { slots: 2 }\nbuilding hall { level 2..4 { time: 10h } }"
    tables = check(f"{mine}\n{hall}", "targets: hall 4, 2 mine 4, 500 crop").tables
    benefits = Benefits(Problem(Reach(Castle(Rules.of(tables))), 0))
    order = Draft(benefits, Goal(benefits), Strategy()).order()
    assert score_of(benefits.problem, order).finish == 30 * 3600


@pytest.mark.parametrize("seed", [3, 4, 6])
def test_an_edit_that_only_helps_never_reads_as_slower(seed):
    old = builder_rules(seed)
    rows, dice = list(old.economy.buildings), random.Random(seed)
    place = dice.choice([1, 2])
    richer = [
        replace(level, hourly_rates={name: (top * 11, 10) for name, (top, _) in level.hourly_rates.items()})
        for level in rows[place].levels
    ]
    rows[place] = replace(rows[place], levels=tuple(richer))
    new = Rules(replace(old.economy, buildings=tuple(rows)), old.castle)
    lucky, unlucky = plan_castle(old), some_plan(Reach(Castle(new)))
    before, after = compared([lucky, unlucky], [old, new])
    assert after.finish <= before.finish <= lucky.finish
    assert refereed(new, after.actions) == after.finish


def test_a_sweep_may_drop_the_last_purchase_that_is_left(check):
    statue = "building statue { level 1 { cost: 50 crop\n time: 1min } }"
    result = check(f"{FARM}\n{statue}", "start.levels: statue 0\n targets: 90 crop")
    problem = Problem(Reach(Castle(Rules.of(result.tables))), 0)
    wasteful = score_of(problem, [1])
    (better,) = improved(Changes(Benefits(problem)), wasteful, 10_000)
    assert (wasteful.finish, better.finish, better.order) == (140 * 60, 90 * 60, [])
