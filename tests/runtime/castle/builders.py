"""Castle tables written briefly, and random ones."""

import random

from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.tables import (
    Building,
    CastleTable,
    Crew,
    EconomyTable,
    Holdings,
    Level,
    LevelRange,
    Mission,
    PlannerSettings,
    Price,
    Tech,
    Unit,
)

PER_SECOND = 3600
SETTINGS = PlannerSettings((1, 1), (3, 10), (1, 10), None)


def price(seconds=10, people=0, needs=(), **cost):
    """`needs` holds tech ids, and (building, low) or (building, low, high)."""
    ranges = tuple(LevelRange(*(*need, None)[:3]) for need in needs if not isinstance(need, str))
    return Price(cost, people, seconds, ranges, tuple(need for need in needs if isinstance(need, str)))


def level(bought=None, makes=None, holds=None, houses=0, training=(0, 1)):
    rates = {name: rate if isinstance(rate, tuple) else (rate, 1) for name, rate in (makes or {}).items()}
    return Level(bought or price(0), rates, holds or {}, houses, training, {})


def building(id, *levels):
    return Building(id, id, levels, {})


def plain(id, *prices):
    """A building that gives nothing; the prices buy level 2 and up."""
    return building(id, level(), *map(level, prices))


def tech(id, bought, bonus=(0, 1)):
    return Tech(id, id, bought, bonus, {})


def unit(id, bought):
    return Unit(id, id, bought, None, {})


def mission(id, bought, crews, reward, cooldown=0):
    """A key of `crews` is a unit, or several that may fill the place: "pike/sword"."""
    places = tuple(Crew(name, count, tuple(name.split("/"))) for name, count in crews.items())
    ranges = {name: given if isinstance(given, tuple) else (given, given) for name, given in reward.items()}
    return Mission(id, id, bought, places, ranges, cooldown, {})


def economy(*rows, resources=("wood",)):
    kinds = (tuple(row for row in rows if isinstance(row, kind)) for kind in (Building, Tech, Unit, Mission))
    return EconomyTable("realm", "Realm", {}, tuple(resources), "people", *kinds)


def holdings(realm, counts):
    def among(rows):
        return {row.id: counts[row.id] for row in rows if row.id in counts}

    return Holdings(among(realm.buildings), tuple(among(realm.techs)), among(realm.units))


def rules_of(realm, targets, start=None, stock=None, used=0, rewards="mean", planner=SETTINGS):
    start, targets = holdings(realm, start or {}), holdings(realm, targets)
    return Rules(
        realm, CastleTable("goal", "Goal", {}, realm.id, start, stock or {}, used, targets, rewards, planner)
    )


def tiny_rules(seed):
    """So small that every state can be visited, and with every trap: ranges, tight housing, scarce gems."""
    dice = random.Random(seed)

    def bought(others=("hall", "mill", "barn", "hut"), techs=("lore",), least=1):
        needs = []
        if others and dice.random() < 0.3:
            low = dice.randint(1, 2)
            needs.append((dice.choice(others), low, dice.choice([None, None, low])))
        if techs and dice.random() < 0.15:
            needs.append(dice.choice(techs))
        cost = {"wood": dice.choice([0, 1, 2, 3]), "gems": dice.choice([0, 0, 1, 2])}
        return price(dice.randint(least, 2), dice.choice([0, 0, 1]), needs, **cost)

    def quest(id):
        low = dice.randint(1, 2)
        cost = dice.choice([{}, {}, {"wood": 1}, {"gems": 1}])
        terms = price(dice.randint(1, 2), 0, [("hall", low, dice.choice([None, low]))], **cost)
        reward = {dice.choice(["wood", "gems", "gems"]): dice.randint(1, 2)}
        return mission(id, terms, {"scout": dice.randint(1, 2)}, reward, dice.choice([0, 0, 1]))

    realm = economy(
        plain("hall", bought(("mill", "barn"), least=0), bought(("mill", "hut"))),
        building(
            "mill",
            level(bought(()), makes={"wood": PER_SECOND}),
            level(bought(("hall",)), makes={"wood": 2 * PER_SECOND}),
        ),
        building(
            "barn",
            level(holds={"wood": dice.randint(2, 3), "gems": 2}),
            level(bought(("hall",)), holds={"wood": 4, "gems": 3}),
        ),
        building(
            "hut", level(houses=dice.randint(1, 3)), level(bought(("hall",)), houses=dice.randint(4, 6))
        ),
        tech("lore", bought(techs=())),
        unit("scout", bought()),
        quest("forage"),
        quest("raid"),
        resources=("wood", "gems"),
    )
    wishes = [("hall", 2), ("hall", 3), ("mill", 2), ("barn", 2), ("lore", 1), ("scout", 2)]
    start = {"mill": dice.choice([0, 1, 1, 1]), "scout": dice.choice([0, 1, 2])}
    stock = {"wood": dice.randint(0, 3), "gems": dice.randint(0, 2)}
    return rules_of(realm, dict(dice.sample(wishes, dice.randint(1, 3))), start, stock)


def random_rules(seed):
    """An economy of a realistic shape that uses every optional rule. Its targets can always be reached."""
    dice = random.Random(seed)
    resources = ("clay", "reed", "salt")[: dice.randint(1, 3)]
    top = dice.randint(3, 6)

    def bought(size, needs=(), people=None):
        cost = {name: dice.randint(0, 20) * size for name in resources}
        return price(
            dice.randint(0, 300) * size, dice.randint(0, 2) if people is None else people, needs, **cost
        )

    def climbing(id, gives, people=None):
        return building(id, *(level(bought(at, people=people), **gives(at)) for at in range(1, top + 1)))

    rows = [climbing("hut", lambda at: {"houses": 10 * at**3}, people=0)]
    for number, name in enumerate([*resources, dice.choice(resources)]):
        rate = dice.randint(5, 90)
        rows.append(
            climbing(f"pit{number}", lambda at, name=name, rate=rate: {"makes": {name: (rate * at, 3)}})
        )
        if dice.random() < 0.8:
            rows.append(climbing(f"shed{number}", lambda at, name=name: {"holds": {name: 20 * (at + 1)}}))
    rows += [
        climbing("inn", lambda at: {}),
        climbing("yard", lambda at: {"training": (at - 1, 7)}),
        tech("wheel", bought(2, [("inn", 2)]), bonus=(1, 20)),
        tech("axle", bought(3, ["wheel"]), bonus=(1, 3)),
        unit("pike", bought(1, [("yard", 1)], people=1)),
        unit("bow", bought(1, ["wheel"], people=1)),
    ]
    for number in range(dice.randint(0, 4)):
        low = dice.randint(1, 3)
        cost = {dice.choice(resources): dice.randint(1, 20)} if dice.random() < 0.3 else {}
        terms = price(dice.randint(200, 2000), 0, [("inn", low, dice.choice([None, low + 1]))], **cost)
        crews = {
            name: dice.randint(1, 3) for name in dice.sample(["pike", "bow", "pike/bow"], dice.randint(1, 2))
        }
        reward = {
            name: (dice.randint(0, 9), dice.randint(10, 40)) for name in resources if dice.random() < 0.7
        }
        rows.append(mission(f"errand{number}", terms, crews, reward, dice.choice([0, 0, 500])))
    realm = economy(*rows, resources=resources)
    wishes = [(row.id, dice.randint(1, top)) for row in realm.buildings] + [
        ("axle", 1),
        ("pike", 6),
        ("bow", 4),
    ]
    start = {"inn": dice.randint(0, 2), "yard": dice.randint(0, 1), "pike": dice.choice([0, 0, 3])}
    stock = {name: dice.randint(0, 60) for name in resources}
    targets = dict(dice.sample(wishes, dice.randint(1, 5)))
    return rules_of(realm, targets, start, stock, dice.randint(0, 5), dice.choice(["mean", "minimum"]))
