import json
from random import Random

import pytest

from playproof_runtime import Refused
from playproof_runtime.maze import Recording, play_back, statistics
from tests.runtime.maze.builders import DEFAULT, crowded, match, random_inputs

SHORT = match(timer=20_000)


def recorded(table, seed, buffs=(), until=10**9):
    random, recording = Random(seed), Recording(table, seed, buffs)
    while not recording.state.outcome and recording.state.tick < until:
        recording.hold(random_inputs(random, recording.state), random.choice([1, 5, 40]))
    return recording


def through_json(document):
    return json.loads(json.dumps(document))


@pytest.mark.parametrize("seed", range(10))
def test_a_replay_plays_back_to_the_same_end(seed):
    table = crowded(Random(seed))
    recording = recorded(table, seed, ["seeker", "trapper"][: seed % 3])
    again = play_back(table, through_json(recording.replay()))
    assert again.state.checksum() == recording.state.checksum()
    assert statistics(again.state) == statistics(recording.state)
    assert again.replay() == recording.replay()


def test_a_loaded_save_goes_on_as_the_match_would_have():
    recording = recorded(SHORT, 4, until=100)
    loaded = play_back(SHORT, through_json(recording.save()))
    inputs = random_inputs(Random(0), recording.state)
    for each in (recording, loaded):
        each.hold(inputs, 50)
    assert loaded.save() == recording.save()


def test_a_buff_changes_only_its_own_role():
    buffed = Recording(DEFAULT, 0, ["seeker"]).state.rules.match
    assert buffed == match(seeker__stamina=7500)


@pytest.mark.parametrize(
    ("tamper", "code", "step"),
    [
        (lambda replay: replay.update(seed=5), "replay_mismatch", 0),
        (lambda replay: replay.update(buffs=["seeker"]), "replay_mismatch", 0),
        (lambda replay: replay["steps"][2].update(ticks=77), "replay_mismatch", 3),
        (lambda replay: replay["steps"][2].update(ticks=10**15), "replay_mismatch", 3),
        (lambda replay: replay["steps"][0].update(trapper={"ability": "scan"}), "replay_mismatch", 1),
        (lambda replay: replay["steps"][4].update(checksum="0" * 16), "replay_mismatch", 5),
        (lambda replay: replay["steps"].pop(1), "replay_mismatch", 2),
        (lambda replay: replay["steps"].pop(), "replay_mismatch", ...),
        (lambda replay: replay["steps"].append(replay["steps"][-1]), "replay_mismatch", ...),
        (lambda replay: replay.update(outcome="exit"), "replay_mismatch", ...),
        (lambda replay: replay["steps"][0].update(ticks=0), "malformed", None),
        (lambda replay: replay["steps"][0].update(seeker={"move": "up"}), "malformed", None),
        (lambda replay: replay.pop("steps"), "malformed", None),
        (lambda replay: replay.update(id="other"), "wrong_content", None),
        (lambda replay: replay.update(version=99), "newer_format", None),
    ],
)
def test_a_tampered_replay_is_refused_at_the_step_where_it_goes_wrong(tamper, code, step):
    replay = through_json(recorded(SHORT, 4).replay())
    tamper(replay)
    with pytest.raises(Refused) as refusal:
        play_back(SHORT, replay)
    assert refusal.value.code == code
    assert refusal.value.facts.get("step") == (len(replay["steps"]) if step is ... else step)


def test_a_change_of_rules_is_told_from_tampering():
    replay = recorded(SHORT, 4).replay()
    with pytest.raises(Refused) as refusal:
        play_back(match(SHORT, seeker__walk__speed=4400), replay)
    assert refusal.value.code == "content_changed"


def test_a_change_that_does_not_touch_the_match_leaves_its_replay_good():
    recording = recorded(SHORT, 4)
    edited = match(SHORT, title="Copse", maze__meta={"music": "owls"}, comeback__after=5)
    assert play_back(edited, recording.replay()).state.outcome == recording.state.outcome
