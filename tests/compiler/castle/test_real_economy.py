"""The public data of a real game, against its figures and the first release's plans."""

import json
from dataclasses import replace

import pytest

import playproof
from playproof_runtime import Tables
from playproof_runtime.castle import CastleTable, EconomyTable, Rules, plan_castle
from playproof_runtime.castle.play.tables import Holdings
from tests.runtime.castle.oracles import Audit
from tests.shared import EXAMPLES, needs_shared

pytestmark = needs_shared

RELEASED = {"full_castle": 4_177_741, "opening": 122_754, "midgame": 577_611}


@pytest.fixture(scope="module")
def result():
    return playproof.check(EXAMPLES / "lords_and_knights" / "goals.play")


def test_check_passes_and_points_at_the_copied_library_rows(result):
    population, found = result.diagnostics
    assert population.message == "what `midgame` starts with takes 92 food, and `start.population` is 0"
    assert result.ok and found.file.endswith("library.csv")
    assert (found.code, found.line) == ("copied-level", 7)
    assert found.message == "library 6 to 10 are identical in every column, and are copies of level 2"


def assert_same_price(price, figures):
    cost = {name: amount for name, amount in figures.get("cost", {}).items() if amount}
    assert (price.population, price.cost, price.seconds) == (
        cost.pop("food", 0),
        cost,
        figures.get("time", 0),
    )
    assert price.techs == tuple(filter(None, [figures.get("tech")]))


def test_the_tables_hold_the_published_figures(result):
    figures = json.loads((EXAMPLES / "lords_and_knights_figures.json").read_text(encoding="utf-8"))
    economy = result.tables.get(EconomyTable)
    for kind, rows in figures.items():
        assert {row.id for row in getattr(economy, kind)} == rows.keys()
    for building in economy.buildings:
        given = figures["buildings"][building.id]
        role, name = given["role"] or (None, None)
        for level, row in zip(building.levels, given["levels"].values(), strict=True):
            assert_same_price(level.price, row)
            assert level.hourly_rates == ({name: (row["value"], 1)} if role == "produces" else {})
            assert level.capacities == ({name: row["value"]} if role == "stores" else {})
            assert level.housing == (row["value"] if role == "houses" else 0)
    for tech in economy.techs:
        given = figures["techs"][tech.id]
        assert_same_price(tech.price, given)
        assert tech.price.levels[0].low == given["library"]
        assert tech.production_bonus[0] * 100 == given["boost"] * tech.production_bonus[1]
    for unit in economy.units:
        assert_same_price(unit.price, figures["units"][unit.id])
    for mission in economy.missions:
        given = figures["missions"][mission.id]
        assert_same_price(mission.price, given)
        assert [[tavern.low, tavern.high] for tavern in mission.price.levels] == [given["tavern"]]
        assert {crew.name: crew.count for crew in mission.crews} == given["units"]
        assert {name: list(reward) for name, reward in mission.reward.items()} == given["reward"]


@pytest.mark.parametrize("id", RELEASED)
def test_plans_from_the_tables_alone_are_legal_and_no_later_than_the_first_releases(result, id):
    tables = Tables.from_json(json.loads(result.tables.to_bytes()))
    plan = playproof.solve(tables, id)
    assert plan.lower_bound <= plan.finish <= RELEASED[id]
    if id != "full_castle":  # whose 20,000 actions would take seconds in fractions
        assert Audit(Rules.of(tables, id)).play(plan.actions) == plan.finish


def test_a_small_goal_is_within_a_twentieth_of_the_best_known(result):
    castle = result.tables.get(CastleTable, "opening")
    army = replace(castle, targets=Holdings({}, (), {"spearman": 20}))
    assert plan_castle(Rules(result.tables.get(EconomyTable), army)).finish <= 48_788 * 1.05
