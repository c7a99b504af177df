"""`simulate` with a designer's own class."""

import json

import pytest

from tests.compiler.maze.matches import on_disk
from tests.compiling import playproof

BOTS = """
from playproof_runtime.maze import SeekerInput, TrapperBot

class Statue:
    def act(self, view):
        print("standing")
        self.wake_at = view.tick + 300
        return SeekerInput()

class Camper(TrapperBot):
    def __init__(self, match, seed):
        super().__init__(match, "camping", seed=seed)

class Broken:
    def act(self, view):
        return view.map
"""


def simulated(folder, *options):
    (folder / "mine.py").write_text(BOTS)
    options = [str(option).replace("FILE", str(folder / "mine.py")) for option in options]
    return playproof("simulate", on_disk(folder), "--matches", 13, "--format", "json", *options)


def test_own_classes_play_both_roles_on_any_number_of_workers(tmp_path):
    bots = ("--seeker-bot", "FILE:Statue", "--trapper-bot", "FILE:Camper")
    found = json.loads(simulated(tmp_path, *bots, "--workers", 1).out)
    assert (found["seeker_wins"], len(found["matchups"]), found["uses"]["dash"]) == (0, 1, 0)
    assert found["uses"]["scan"] and json.loads(simulated(tmp_path, *bots, "--workers", 2).out) == found


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--seeker-bot Statue", "FILE.py:CLASS"),
        ("--seeker-bot nowhere.py:Statue", "no file nowhere.py"),
        ("--seeker-bot no_such_module:Statue", "No module named"),
        ("--seeker-bot FILE:Runner", "no class `Runner`"),
        ("--seeker-bot FILE:Broken", "failed at mine.py:16: AttributeError"),
        ("--trapper-bot FILE:Statue", "must give a TrapperInput"),
        ("--seeker-bot FILE:Statue --seeker-style rush", "cannot have the style"),
    ],
)
def test_a_bot_at_fault_is_named(tmp_path, options, words):
    ran = simulated(tmp_path, *options.split(), "--workers", 1)
    assert (ran.status, words in ran.err) == (2, True), ran.err
