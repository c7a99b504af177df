"""Crews for plans that name none, against trying every choice."""

import random
from itertools import combinations_with_replacement, product

import pytest

from playproof_runtime import Refused
from playproof_runtime.castle import verify_plan
from playproof_runtime.castle.play import crews
from tests.runtime.castle.builders import economy, mission, plain, price, rules_of, unit

UNITS = ("pike", "sword", "bow")


def rules_and_plan(runs, army):
    """A run is (start, end, places), and has a mission to itself."""
    missions = [
        mission(f"run{at}", price(end - start), places, {}) for at, (start, end, places) in enumerate(runs)
    ]
    realm = economy(plain("hall", price(9999)), *(unit(id, price()) for id in UNITS), *missions)
    actions = [
        {"kind": "mission", "id": f"run{at}", "start": start, "end": end}
        for at, (start, end, _) in enumerate(runs)
    ]
    actions.append({"kind": "build", "id": "hall", "level": 2, "start": 0, "end": 9999})
    return rules_of(realm, {"hall": 2}, army), {"actions": actions}


def most_runs_that_can_leave(runs, army, away=()):
    if not runs:
        return 0
    (start, end, places), best = runs[0], 0
    busy = [id for back, crew in away if back > start for id in crew]
    for choice in product(*(combinations_with_replacement(name.split("/"), n) for name, n in places.items())):
        crew = [id for place in choice for id in place]
        if best < len(runs) and all((busy + crew).count(id) <= army[id] for id in crew):
            best = max(best, 1 + most_runs_that_can_leave(runs[1:], army, (*away, (end, crew))))
    return best


def test_the_first_run_that_no_choice_of_crews_lets_leave_is_the_illegal_step():
    legal = 0
    for seed in range(300):
        dice = random.Random(seed)
        army = {id: dice.randint(1, 2) for id in UNITS}
        runs = [
            (
                at,
                at + dice.randint(1, 3),
                {"/".join(dice.sample(UNITS, dice.choice([1, 2, 2]))): dice.choice([1, 1, 2])},
            )
            for at in range(7)
        ]
        leaving = most_runs_that_can_leave(runs, army)
        if leaving == len(runs):
            legal += 1
            assert verify_plan(*rules_and_plan(runs, army)) == 9999
        else:
            with pytest.raises(Refused, match=rf"step {leaving + 1} .* is illegal"):
                verify_plan(*rules_and_plan(runs, army))
    assert 50 < legal < 250


def relay(length, size):
    """Each run overlaps the next, so the last one's need decides the very first crew."""
    runs = [(2 * at, 2 * at + 3, {"pike/sword": size}) for at in range(length)]
    return [*runs, (2 * length, 2 * length + 1, {"sword": size})], {"pike": size, "sword": size}


@pytest.mark.parametrize("length", [200, 201])
def test_a_choice_is_changed_however_long_ago_it_was_made(length):
    assert verify_plan(*rules_and_plan(*relay(length, 500))) == 9999


def test_a_crew_that_is_named_is_never_changed():
    rules, plan = rules_and_plan(*relay(2, 3))
    plan["actions"][0]["units"] = {"pike": 3}
    with pytest.raises(Refused, match=r"step 3 .* needs 3 sword, and 0 can go"):
        verify_plan(rules, plan)


def test_a_search_that_runs_out_does_not_call_the_plan_illegal(monkeypatch):
    monkeypatch.setattr(crews, "_EFFORT", 100)
    with pytest.raises(Refused, match=r'step 21 .* ran out: name each mission\'s "units"') as caught:
        verify_plan(*rules_and_plan(*relay(20, 1)))
    assert caught.value.code == "crews_needed"
