"""The PettingZoo environment."""

import sys

import pytest

import playproof
from playproof_runtime.maze import play_back
from tests.compiler.maze.matches import SMOKE_AND_TAR, small

pettingzoo_test = pytest.importorskip("pettingzoo.test")


def make():
    return playproof.parallel_env(small("timer: 20s", *SMOKE_AND_TAR), ticks=10)


@pytest.mark.filterwarnings("error")
def test_it_passes_the_librarys_own_tests():
    pettingzoo_test.parallel_api_test(make(), num_cycles=200)
    pettingzoo_test.parallel_seed_test(make, num_cycles=50)


def test_observations_fit_their_spaces_and_the_winner_is_rewarded():
    env = make()
    observations, _ = env.reset(seed=4)
    assert (observations["seeker"]["map"][4].sum(), observations["trapper"]["map"][4].sum()) == (1, 49)
    for agent in env.agents:
        env.action_space(agent).seed(1)
    while env.agents:
        observations, rewards, *_ = env.step(
            {agent: env.action_space(agent).sample() for agent in env.agents}
        )
        assert all(env.observation_space(agent).contains(each) for agent, each in observations.items())
    state = play_back(env.recording.match, env.recording.replay()).state
    assert rewards["seeker"] == -rewards["trapper"] == (1 if state.outcome == "exit" else -1)
    assert state.tally["smoke"] and state.tally["tar"]


def test_an_action_outside_its_space_is_refused():
    env = make()
    env.reset()
    with pytest.raises(playproof.Refused, match="is not in"):
        env.step({"trapper": [9, 0, 0]})


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "playproof.maze.learning.environment", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(playproof.Refused, match=r"pip install .\.\[pettingzoo\]"):
        make()
