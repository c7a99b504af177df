"""The compiled model against the runtime, on random orders."""

import random

import pytest

from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.chain import Chain
from playproof.castle.optimize.exact import exact_plan
from playproof.castle.optimize.layout import NEVER, PAUSE
from playproof.castle.optimize.model import FastModel
from playproof.castle.optimize.orders import first_orders
from playproof_runtime.castle import Action, Plan
from playproof_runtime.castle.play.plan import job_of, replay, steps
from playproof_runtime.castle.play.state import Castle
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
    unit,
)
from tests.runtime.castle.random_economies import builder_rules, changed, tiny_rules
from tests.runtime.castle.referee import refereed


def model_of(rules, horizon):
    tops = [len(each.jobs) for each in rules.holdings]
    return FastModel(Catalog(rules), rules.missions, tops, horizon=horizon, steps=500)


def random_plays(make, count, pauses=0):
    """(model, chain, actions) for the plan's own order, and for orders with random steps thrown in that finish."""
    dice = random.Random(0)
    for rules, plan in solvable(make, count):
        model = model_of(rules, 4 * plan.finish)
        chain = Chain(model)
        choices = range(-len(model.missions), len(model.jobs))
        army = [model.numbers[job] for job in model.catalog.rules.units] * 2 + list(
            range(len(model.missions))
        )
        orders = first_orders(model, plan.actions)
        if chain.played(orders[0]).finish != NEVER:
            yield model, chain, chain.actions(orders[0])
        for order in orders:
            order = [*dice.sample(army, dice.randint(0, len(army))), *order]
            for _ in range(dice.randint(0, 3)):
                order.insert(dice.randint(0, len(order)), dice.choice(choices))
            for _ in range(dice.randint(0, pauses)):
                order.insert(dice.randint(0, len(order)), PAUSE)
            if chain.played(order).finish != NEVER:
                yield model, chain, chain.actions(order)


def wild_with_visits(seed):
    return changed(wild_rules(seed), visits=((0, 200), (500, 530), (900, 900), (1500, 86_000)))


KINDS = [(wild_rules, 8), (wild_with_visits, 8), (random_rules, 4), (tiny_rules, 80), (builder_rules, 5)]


@pytest.mark.parametrize(("make", "count"), KINDS)
def test_it_ends_in_the_same_state_as_the_runtime(make, count):
    plays = exact = 0
    for model, chain, actions in random_plays(make, count, pauses=3):
        rules, state = model.catalog.rules, chain.state
        castle = replay(rules, actions)
        assert castle.finish == chain.current.finish == state.now
        castle.advance(castle.finish)
        assert castle.owned == list(state.owned[: len(castle.owned)])
        assert list(state.rate[: len(castle.rates)]) == pytest.approx(castle.rates, rel=1e-9)
        # A paid run that is still out is left out of the plan, so the runtime never pays for it.
        if all(job.is_free or state.ends[at] == NEVER for at, job in enumerate(model.missions)):
            assert list(state.stock[: len(castle.stock)]) == pytest.approx(castle.stock, rel=1e-9, abs=0.1)
            assert castle.population == state.housed
            exact += 1
        if make is tiny_rules:
            assert refereed(rules, actions) == castle.finish
        plays += 1
    assert plays >= exact >= count


def test_the_exact_rules_delay_what_floats_would_start_a_second_early():
    mill = building("mill", level(makes={"wood": 10**20 * PER_SECOND}))
    rules = rules_of(economy(mill, plain("hall", price(5, wood=7 * 10**20 + 1))), {"hall": 2})
    actions = Chain(model_of(rules, 100)).actions([])
    assert actions == [Action("build", "hall", 7, 12, 2)]
    assert exact_plan(rules, Plan("goal", 99, 0, ()), actions).actions == (Action("build", "hall", 8, 13, 2),)


@pytest.mark.parametrize(("make", "count"), KINDS)
def test_no_purchase_could_start_a_second_sooner(make, count):
    checked = 0
    for model, _, actions in random_plays(make, count):
        castle, previous = Castle(model.catalog.rules), 0
        started = steps(castle, actions)
        for action in actions:
            if action.kind != "mission":
                if action.start > max(previous, castle.now):
                    castle.advance(action.start - 1)
                    assert castle.obstacle(job_of(castle.rules, action))
                    checked += 1
                previous = action.start
            next(started)
    assert checked > 30


def test_a_change_played_from_a_checkpoint_ends_as_it_does_from_the_start():
    for rules, plan in (*solvable(random_rules, 4), *solvable(builder_rules, 5)):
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
