"""What programs written for the first release do with actions and rules."""

import copy
import pickle

from playproof_runtime.castle import Action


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
