"""What programs written for the first release do with actions and rules."""

import copy
import pickle

from playproof_runtime.castle import Action, Rules
from tests.compiling import compiled
from tests.runtime.castle.builders import economy, rules_of
from tests.runtime.castle.test_rules import BARN, MILL, SCOUT


def test_an_action_is_a_tuple_of_six():
    action = Action("build", "mill", 0, 5, 2)
    assert action == ("build", "mill", 0, 5, 2, None)
    assert action in {("build", "mill", 0, 5, 2, None)}
    assert list(action._asdict()) == ["kind", "id", "start", "end", "level", "units"]
    assert Action._make(action) == action and Action._make(action).copy is None
    assert repr(action) == "Action(kind='build', id='mill', start=0, end=5, level=2, units=None)"


def test_an_action_keeps_its_copy():
    action = Action("build", "mill", 0, 5, 2, copy=3)
    assert len(action) == 6 and repr(action).endswith("units=None, copy=3)")
    for twin in (action._replace(start=0), pickle.loads(pickle.dumps(action)), copy.deepcopy(action)):
        assert twin == action and twin.copy == 3
    assert action != action._replace(copy=2)


def test_rules_can_still_be_read_by_building():
    rules = rules_of(economy(MILL, BARN, SCOUT), {"barn": 2, "scout": 3}, {"mill": 2})
    assert (rules.start, rules.targets) == (((2, 1), (), (0,)), ((0, 2), (), (3,)))
    assert (rules.start.levels, rules.targets.units) == ((2, 1), (3,))
    assert [rules.job(*asked).queue for asked in ((1, "mill", 2), (3, "scout"))] == [1, 3]
    assert rules.outputs[0][2].rates == (3 * rules.grains,)
    assert rules.capacities[1][0] == (0, 50 * rules.grains, 500 * rules.grains)
    assert rules.upgrades[1][1].name == "barn 2"


def test_a_tech_without_levels_has_level_0():
    techs = "tech axe { time: 1s }\ntech saw { level 1..2 { time: 1s * level } }"
    rules = Rules.of(
        compiled(f"economy e {{ resources: ore\n{techs} }}\ncastle c {{ economy: e\ntargets: axe }}")
    )
    assert [(job.name, job.level) for job in rules.techs] == [("axe", 0), ("saw 1", 1)]
