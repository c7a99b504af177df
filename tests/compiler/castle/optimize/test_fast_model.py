"""The compiled model against the runtime, on random orders."""

import random

import pytest

from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.chain import Chain
from playproof.castle.optimize.layout import NEVER, PAUSE
from playproof.castle.optimize.model import FastModel
from playproof.castle.optimize.orders import first_orders
from playproof_runtime.castle import Rules
from playproof_runtime.castle.classic.rules import KINDS
from playproof_runtime.castle.play.plan import replay, steps
from playproof_runtime.castle.play.state import Castle
from tests.compiler.castle.optimize.economies import solvable, wild_rules
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    classic,
    economy,
    level,
    mission,
    plain,
    price,
    random_rules,
    rules_of,
    unit,
)


def model_of(rules, horizon):
    return FastModel(Catalog(rules := classic(rules)), rules.missions, horizon=horizon, steps=500)


def random_plays(make, count, pauses=0):
    """(model, chain, actions) for orders with random steps thrown in, among those that finish."""
    dice = random.Random(0)
    for rules, plan in solvable(make, count):
        model = model_of(rules, 4 * plan.finish)
        chain = Chain(model)
        choices = range(-len(model.missions), len(model.jobs))
        army = [model.numbers[job] for job in model.catalog.rules.units] * 2 + list(
            range(len(model.missions))
        )
        for order in first_orders(model, plan.actions):
            order = [*dice.sample(army, dice.randint(0, len(army))), *order]
            for _ in range(dice.randint(0, 3)):
                order.insert(dice.randint(0, len(order)), dice.choice(choices))
            for _ in range(dice.randint(0, pauses)):
                order.insert(dice.randint(0, len(order)), PAUSE)
            if chain.played(order).finish != NEVER:
                yield model, chain, chain.actions(order)


@pytest.mark.parametrize("make", [wild_rules, random_rules])
def test_it_ends_in_the_same_state_as_the_runtime(make):
    plays = exact = runs = 0
    for model, chain, actions in random_plays(make, 15, pauses=3):
        rules, state = model.catalog.rules, chain.state
        assert replay(Rules(rules.economy, rules.castle), actions).finish == chain.current.finish
        castle = Castle(rules := Rules(rules.economy, rules.castle))
        list(steps(castle, actions))
        assert castle.now == state.now
        assert [
            *castle.army,
            *castle.owned[len(rules.economy.buildings) : castle.rules.first_unit],
            *castle.owned[: len(rules.economy.buildings)],
        ] == list(state.owned[: len(model.catalog.holdings)])
        assert castle.rates == list(state.base_rate[: len(castle.rates)] * state.bonus)
        # A paid run that is still out is left out of the plan, so the runtime never pays for it.
        if all(job.is_free or state.ends[job.index] == NEVER for job in model.missions):
            assert castle.stock == list(state.stock[: len(castle.stock)])
            assert castle.population == state.population
            exact += 1
        plays += 1
        runs += sum(action.kind == "mission" for action in actions)
    assert plays > 50 and exact > 40 and runs > 500


@pytest.mark.parametrize("make", [wild_rules, random_rules])
def test_no_purchase_could_start_a_second_sooner(make):
    checked = 0
    for model, _, actions in random_plays(make, 6):
        castle, previous = Castle(Rules(model.catalog.rules.economy, model.catalog.rules.castle)), 0
        started = steps(castle, actions)
        for action in actions:
            if action.kind != "mission":
                if action.start > max(previous, castle.now):
                    castle.advance(action.start - 1)
                    job = castle.rules.job(KINDS.index(action.kind), action.id, action.level or 0)
                    assert castle.obstacle(job)
                    checked += 1
                previous = action.start
            next(started)
    assert checked > 100


def test_a_change_played_from_a_checkpoint_ends_as_it_does_from_the_start():
    for rules, plan in solvable(random_rules, 15):
        model = model_of(rules, 4 * plan.finish)
        chain = Chain(model, seed=3)
        chain.adopt(first_orders(model, plan.actions)[0])
        for _ in range(5):
            chain.anneal(60, NEVER, plan.finish // 20)
            assert Chain(model).played(chain.current.steps) == chain.current


def errands(*missions, cost):
    realm = economy(
        building("mill", level(makes={"wood": 0, "clay": 0})),
        plain("hall", price(5, **cost)),
        unit("scout", price(PER_SECOND)),
        *missions,
        resources=("wood", "clay"),
    )
    return Chain(model_of(rules_of(realm, {"hall": 2}, {"scout": 1}), 10**9))


@pytest.mark.parametrize("cooldown", [0, 7])
def test_a_million_runs_are_stepped_over_in_bulk(cooldown):
    chain = errands(mission("chop", price(3), {"scout": 1}, {"wood": 1}, cooldown), cost={"wood": 10**6})
    assert chain.played([]).finish == 10**6 * (3 + cooldown) - cooldown + 5
    assert chain.state.ticks < 20


def test_a_crew_changes_mission_once_a_purchase_has_enough_of_one_resource():
    chain = errands(
        mission("chop", price(3), {"scout": 1}, {"wood": 2}),
        mission("dig", price(4), {"scout": 1}, {"clay": 1}),
        cost={"wood": 1000, "clay": 1000},
    )
    assert chain.played([]).finish == 500 * 3 + 1000 * 4 + 5
