"""Random economies that use every mechanic: tiny ones for a brute force, and ones of a realistic shape."""

import random
from dataclasses import replace

from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.running import running_faults
from playproof_runtime.castle.play.tables import Copy, Factor, LevelRange, Queue, Running, TechRange
from tests.runtime.castle.builders import (
    PER_SECOND,
    building,
    economy,
    level,
    mission,
    price,
    rules_of,
    tech,
    unit,
)


def boost(on, id, top, bottom=1):
    return Factor(on, id, (top, bottom), (1, 1))


def scale(on, id, top, bottom=1):
    return Factor(on, id, (0, 1), (top, bottom))


def with_levels(id, *levels):
    return replace(tech(id, levels[0].price), levels=levels)


def queues(**slots):
    return tuple(Queue(id, id, count, {}) for id, count in slots.items())


def changed(rules, **fields):
    return Rules(rules.economy, replace(rules.castle, **fields))


def tiny_rules(seed):
    """Stores are small and rates whole or halves, so that every state can be visited."""
    dice = random.Random(seed)
    pick, sometimes = dice.choice, lambda chance: dice.random() < chance

    def bought(*others):
        needs = [pick(others)] if others and sometimes(0.3) else []
        return price(dice.randint(0, 3), 0, needs, wood=dice.randint(0, 3), gems=pick([0, 0, 0, 1]))

    def upkeep(chance):
        return {"wood": (pick([1, 2, 4]) * PER_SECOND, 2)} if sometimes(chance) else {}

    factors = [boost("queue", "build", 1), scale("resource", "wood", 2), boost("building", "mill", 1)]
    factors += [scale("queue", "build", 1, 2), boost("queue", "train", 2), scale("queue", "side", 3, 2)]
    mill = building("mill", replace(level(bought(), makes={"wood": PER_SECOND}), draws=pick([0, 0, 2])))
    gate = Copy(2, (LevelRange("hall", 2, None),), (), (), {})
    mill = replace(mill, copies=2, copy_requirements=(gate,) * sometimes(0.5), queue=pick(["build", "side"]))
    if sometimes(0.5):
        mill = replace(mill, unbuilt=level(makes={"wood": (PER_SECOND, 2)}))
    second = level(bought(("mill", 1), "lore"), holds={"wood": 5, "gems": 2})
    hall = building(
        "hall",
        replace(level(holds={"wood": 3, "gems": 2}), supplies=pick([0, 1, 2]), hourly_upkeep=upkeep(0.15)),
        replace(second, supplies=pick([0, 2, 4]), hourly_upkeep=upkeep(0.3), factors=(pick(factors),)),
    )
    lore = with_levels("lore", *(replace(level(bought(("hall", 2))), factors=(pick(factors),)) for _ in "12"))
    scout = unit("scout", replace(bought(), tech_levels=(TechRange("lore", 2, None),) * sometimes(0.2)))
    rows = [mill, hall, lore, replace(scout, hourly_upkeep=upkeep(0.5), queue=pick(["train", "side"]))]
    if sometimes(0.5):
        rows.append(mission("dig", price(2, wood=pick([0, 1])), {"scout": 1}, {"gems": 1}))
    realm = replace(
        economy(*rows, resources=("wood", "gems")),
        queues=queues(build=pick([1, 2]), side=pick([0, 1, 1, 1, 2, 2])),
        power="steam",
    )
    targets = dict(dice.sample([("hall", 2), ("mill", 1), ("lore", 1), ("scout", 2)], dice.randint(1, 2)))
    start = {"mill": pick([0, 0, 1]), "scout": pick([0, 0, 1])}
    castle = rules_of(realm, targets, start, {"wood": dice.randint(0, 3), "gems": dice.randint(0, 2)}).castle
    castle = replace(
        castle,
        targets=replace(
            castle.targets, tech_levels={"lore": 2} if "lore" in targets and sometimes(0.5) else {}
        ),
        target_copies=(LevelRange("mill", 1, None, 2),) * sometimes(0.3),
        target_stock={"wood": dice.randint(1, 6)} if sometimes(0.3) else {},
        visits=((0, 1), (4, 4), (9, 86_399)) if sometimes(0.3) else (),
    )
    running = replace(castle, running=(pick([Running("build", "hall", 2), Running("train", "scout", 1)]),))
    return Rules(realm, running if sometimes(0.25) and not any(running_faults(running, realm)) else castle)


def builder_rules(seed):
    """Builders, copies behind a hall, power, upkeep and a chain from ore to steel. The targets can be met."""
    dice = random.Random(seed)
    top, growth = dice.randint(3, 6), dice.choice([1.4, 1.6, 1.9])

    def climbing(id, gives, needs=lambda at: (), steel=0, **more):
        wood, ore, seconds = dice.randint(20, 80), dice.randint(10, 60), dice.randint(30, 900)

        def bought(at):
            cost = {"wood": wood, "ore": ore, "steel": steel * (at > 1)}
            cost = {name: int(amount * growth ** (at - 1)) for name, amount in cost.items()}
            return price(int(seconds * growth**at), 0, needs(at), **cost)

        return replace(building(id, *(gives(level(bought(at)), at) for at in range(1, top + 1))), **more)

    def producer(name, rate, draws=0, eats=None):
        upkeep = lambda at: {eats: (rate * at, 2)} if eats else {}  # noqa: E731
        return lambda row, at: replace(
            row, hourly_rates={name: (rate * at, 1)}, draws=draws * at, hourly_upkeep=upkeep(at)
        )

    def behind_hall(at):
        return [("hall", at - 1)] if at > 2 else []

    gates = tuple(Copy(number, (LevelRange("hall", number, None),), (), (), {}) for number in (2, 3))
    room = lambda at: dict.fromkeys(("wood", "ore", "food"), int(300 * growth**at))  # noqa: E731
    rows = [
        climbing(
            "hall", lambda row, at: replace(row, factors=(boost("queue", "build", at - 1, 5),)), steel=15
        ),
        climbing(
            "camp", producer("wood", dice.randint(20, 90)), behind_hall, copies=3, copy_requirements=gates
        ),
        climbing("pit", producer("ore", dice.randint(20, 90), dice.choice([0, 4])), copies=2),
        climbing("farm", producer("food", 30), queue=dice.choice(["build", "fields"])),
        climbing("forge", producer("steel", 20, 3, "ore"), lambda at: [("pit", 2)]),
        climbing("wheel", lambda row, at: replace(row, supplies=10 * at)),
        climbing("store", lambda row, at: replace(row, capacities=room(at))),
        with_levels(
            "tools",
            *(
                replace(level(price(900 * at, wood=90 * at)), factors=(scale("building", "camp", 4 + at, 4),))
                for at in (1, 2, 3)
            ),
        ),
        replace(unit("guard", price(300, 0, ["tools"], steel=10, food=20)), hourly_upkeep={"food": (6, 1)}),
    ]
    realm = replace(
        economy(*rows, resources=("wood", "ore", "food", "steel")),
        queues=queues(build=dice.randint(1, 3), fields=1),
        power="drive",
    )
    targets = {"hall": dice.randint(2, top), "guard": dice.randint(0, 4 * top)}
    return changed(
        rules_of(realm, targets, {"forge": 0, "farm": 0}, {"wood": 200, "ore": 100}),
        target_copies=(LevelRange("camp", 2, None, 3),) * dice.randint(0, 1),
        target_stock={"steel": 200} if dice.random() < 0.4 else {},
        visits=((28_800, 29_700), (68_400, 3_600)) if dice.random() < 0.4 else (),
    )
