"""A game server embeds the runtime with nothing else installed."""

import subprocess
import sys
from importlib import import_module

import pytest

from playproof_runtime.games import GAMES
from tests.shared import ROOT

IMPORT_ALL = """
import importlib, pkgutil, sys
sys.path.insert(0, sys.argv[1])
game = importlib.import_module("playproof_runtime." + sys.argv[2])
for module in pkgutil.walk_packages(game.__path__, game.__name__ + "."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_loads_without_site_packages_or_the_other_games(game):
    command = [sys.executable, "-I", "-S", "-B", "-c", IMPORT_ALL, ROOT / "runtime", game]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in GAMES if f"playproof_runtime.{name}" in loaded] == [game]


@pytest.mark.parametrize("game", GAMES)
def test_every_public_name_exists_and_no_other_is_made_up(game):
    package = import_module(f"playproof_runtime.{game}")
    assert [name for name in package.__all__ if not hasattr(package, name) or name not in dir(package)] == []
    assert not hasattr(package, "nothing")
