"""From source to tables."""

import pytest

from playproof_runtime.castle.play.tables import CastleTable, Crew, EconomyTable, Holdings, LevelRange, Price
from tests.compiling import checked, compiled


def economy_of(body, rest=""):
    return compiled(f"economy e {{\nresources: ore, oil\npopulation: crew\n{body}\n}}\n{rest}")


def building(body):
    return economy_of(f"building b {{\n{body}\n}}").get(EconomyTable).buildings[0]


def test_a_curve_is_rounded_halves_up_and_a_plain_level_1_is_implied():
    levels = building("level 2..4 {\n time: 2s * 1.5 ^ level\n cost.ore: round(30 * 1.2 ^ level)\n}").levels
    assert [level.price.seconds for level in levels] == [0, 5, 7, 10]  # 4.5, 6.75, 10.125
    assert [level.price.cost for level in levels] == [{}, {"ore": 43}, {"ore": 52}, {"ore": 62}]


@pytest.mark.parametrize(
    ("rate", "hourly"),
    [
        ("7/h", (7, 1)),
        ("2.5/h", (5, 2)),
        ("1/day", (1, 24)),
        ("2/min", (120, 1)),
        ("5/h * 1.2 ^ 9", (25799, 1000)),
    ],
)
def test_rates_are_exact_unless_they_are_finer_than_a_thousandth(rate, hourly):
    assert building(f"produces: ore\nlevel 1 {{ rate: {rate} }}").levels[0].hourly_rates == {"ore": hourly}


@pytest.mark.parametrize(
    "level",
    [
        "level 1 {\n rate: 3/h oil, 7/h ore\n capacity: 50 ore, 4 crew\n}",
        "level 1 {\n rate.ore: 7/h\n rate.oil: 3/h\n capacity.crew: 4\n capacity.ore: 50\n}",
        "| level | rate | capacity |\n| 1 | 7/h ore, 3/h oil | 4 crew, 50 ore |",
    ],
)
def test_a_level_may_give_a_figure_for_each_resource(level):
    row = building(level).levels[0]
    assert (row.hourly_rates, row.capacities, row.housing) == ({"ore": (7, 1), "oil": (3, 1)}, {"ore": 50}, 4)


def test_one_capacity_serves_all_that_a_building_holds():
    row = building("stores: ore, oil\nhouses: crew\nlevel 1 { capacity: 9 }").levels[0]
    assert (row.capacities, row.housing) == ({"ore": 9, "oil": 9}, 9)


def test_a_price_holds_population_apart_and_the_buildings_own_requirements():
    body = """
        building lab { level 2..3 { time: 1s } }
        tech lab { time: 1s }
        building b {
          requires: lab
          level 2 {
            cost: 5 ore, 0 oil, 2 crew
            time: 1:00:01
            requires: lab 2..3
          }
        }"""
    price = economy_of(body).get(EconomyTable).buildings[1].levels[1].price
    assert price == Price({"ore": 5}, 2, 3601, (LevelRange("lab", 2, 3),), ("lab",))


def test_a_crew_takes_a_class_and_stand_ins():
    body = """
        | unit  | class | time | stands_in_for |
        | pike  | foot  | 1s   |               |
        | sword | foot  | 1s   | pike          |
        | mule  |       | 1s   | sword         |

        mission m {
          time: 1h
          units: 2 pike, 3 foot
          reward: 1..4 ore, 2 oil
          cooldown: 1min
        }"""
    mission = economy_of(body).get(EconomyTable).missions[0]
    assert mission.crews == (Crew("foot", 3, ("pike", "sword", "mule")), Crew("pike", 2, ("pike", "sword")))
    assert (mission.reward, mission.cooldown) == ({"ore": (1, 4), "oil": (2, 2)}, 60)


@pytest.mark.parametrize(
    "targets",
    ["targets: hall 2, bow, 3 pike", "targets: pike 3, bow, hall 2", "targets { hall: 2\npike: 3\nbow: 1 }"],
)
def test_a_castle(targets):
    body = "building hall { level 2 { time: 1s } }\ntech bow { time: 1s }\nunit pike { time: 1s }"
    fields = """
        start.levels: hall 0
        start.units: 1 pike
        rewards: minimum
        planner.horizon: 2h
        planner.train_weight: 0.25"""
    castle = economy_of(body, f"castle c {{\neconomy: e\n{fields}\n{targets}\n}}").get(CastleTable)
    assert castle.targets == Holdings({"hall": 2}, ("bow",), {"pike": 3})
    assert (castle.start, castle.rewards) == (Holdings({"hall": 0}, (), {"pike": 1}), "minimum")
    assert (castle.planner.research_weight, castle.planner.train_weight, castle.planner.horizon) == (
        (3, 10),
        (1, 4),
        7200,
    )


def test_a_misspelt_class_or_unit_is_an_unknown_reference():
    source = """
        economy e {
          resources: ore
          unit pike { time: 1s
            class: infantry }
          mission m { time: 1h
            units: 2 infantri }
        }"""
    (found,) = checked(source).diagnostics
    assert (found.code, found.label) == ("unknown-reference", "did you mean `infantry`?")
