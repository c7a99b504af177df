"""Plays a case as a game server would, with the runtime installed and nothing else."""

import sys
from importlib.metadata import distributions

from playproof_runtime import load_tables
from playproof_runtime.detective import Case, Investigation

(package,) = distributions()
assert package.name == "playproof-runtime", package.name
assert {path.parts[0] for path in package.files if ".dist-info" not in path.parts[0]} == {"playproof_runtime"}

case = load_tables(sys.argv[1]).get(Case)
game = Investigation.start(case, seed=7)
game.search(case.locations[0].id, "quick")
game = Investigation.load(case, game.save())
game.accuse(case.suspects[0].id)
assert game.state().outcome is not None
print(f"Played `{case.id}` on the runtime alone: {game.state().outcome}.")
