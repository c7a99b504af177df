"""Random economies in which every field takes awkward values."""

import random
from functools import cache

from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.reach import Reach
from playproof_runtime.errors import Refused
from tests.runtime.castle.builders import building, economy, level, mission, price, rules_of, tech, unit

UNITS = ("pike", "bow", "mule")


def wild_rules(seed, amounts=1, times=1):
    """Zero times, level ranges on anything, outputs that fall, no stores, missions that cost people."""
    dice = random.Random(seed)
    resources = ("clay", "reed", "salt", "tin")[: dice.randint(1, 4)]
    stored = [name for name in resources if dice.random() < 0.7]
    names = ["pit", "well", "shed", "hut", "inn"]

    def some(most, least=0):
        return {name: dice.randint(least, most) * amounts for name in resources if dice.random() < 0.6}

    def bought(techs=("wheel", "axle"), least=0, **cost):
        low = dice.randint(0, 3)
        needs = [(dice.choice(names), low, dice.choice([None, None, low + 1]))] * (dice.random() < 0.25)
        needs += [dice.choice(techs)] if techs and dice.random() < 0.1 else []
        seconds = dice.choice([least, dice.randint(1, 9), *dice.sample(range(10, 300), 3)]) * times
        return price(seconds, dice.choice([0, 0, 0, 1]), needs, **cost)

    def raised(id, at):
        makes = {name: (rate * at + amounts, dice.choice([1, 3, 7])) for name, rate in some(400).items()}
        return level(
            bought(**some(12 * at)),
            makes=makes if id in ("pit", "well") else {},
            holds={name: dice.randint(12, 30) * at * amounts for name in stored} if id == "shed" else {},
            houses=dice.randint(5, 12) * at if id == "hut" else 0,
            training=(dice.randint(0, at), 3) if id == "inn" else (0, 1),
        )

    def errand(id):
        terms = bought(least=1, **(some(6) if dice.random() < 0.3 else {}))
        places = dice.sample([*UNITS, "pike/bow", "mule/bow/pike"], dice.randint(0, 2))
        reward = {name: (most // 2, most) for name, most in some(25, 1).items()}
        crews = {name: dice.randint(1, 3) for name in places}
        return mission(id, terms, crews, reward, dice.choice([0, 0, 1, 90]) * times)

    realm = economy(
        *(building(id, *(raised(id, at) for at in range(1, 6))) for id in names),
        tech("wheel", bought((), **some(20)), (1, 20)),
        tech("axle", bought(("wheel",), **some(30)), (1, 3)),
        *(unit(id, bought(**some(8))) for id in UNITS),
        *(errand(f"errand{number}") for number in range(dice.randint(0, 5))),
        resources=resources,
    )
    wishes = [(id, dice.randint(2, 5)) for id in names] + [("axle", 1), ("pike", 5), ("bow", 3)]
    start = {id: dice.choice([0, 1, 1, 1, 2]) for id in names} | {id: dice.choice([0, 0, 3]) for id in UNITS}
    targets = dict(dice.sample(wishes, dice.randint(2, 5)))
    return rules_of(realm, targets, start, some(40), dice.randint(0, 3), dice.choice(["mean", "minimum"]))


@cache
def solvable(make, count, **options):
    """The first few castles of a generator that have a plan which takes time, each with a quick one."""
    found = []
    for seed in range(20 * count):
        rules = make(seed, **options)
        try:
            plan = some_plan(Reach(Castle(rules)))
        except Refused:
            continue
        if plan.finish:
            found.append((rules, plan))
        if len(found) == count:
            return found
    raise AssertionError("too few castles can be solved")


@cache
def with_optimum(make, fastest_finish):
    """Tiny castles, each with a quick plan and the optimum by brute force, which is too slow to do twice."""
    return [(rules, plan, fastest_finish(rules)) for rules, plan in solvable(make, 25)]
