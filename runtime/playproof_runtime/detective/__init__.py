"""Detective cases, for a game server.

case = load_tables("tables.json").get(Case, "skerry_point")
game = Investigation.start(case, seed=7)
game.ask("ines", "Where were you last night?", "Out on the launch, checking the pots until late.")
game.search("cottage", "thorough")
"""

from playproof_runtime.detective.play.integrity import Integrity
from playproof_runtime.detective.play.investigation import Answer, Finding, Investigation, rules_hash
from playproof_runtime.detective.play.records import Outcome, State
from playproof_runtime.detective.play.tables import Case, Depth
from playproof_runtime.detective.play.views import View

__all__ = [
    "Answer",
    "Case",
    "Depth",
    "Finding",
    "Integrity",
    "Investigation",
    "Outcome",
    "State",
    "View",
    "rules_hash",
]
