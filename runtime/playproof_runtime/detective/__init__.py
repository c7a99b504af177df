"""Detective cases, for a game server.

case = load_tables("tables.json").get(Case, "skerry_point")
game = Investigation.start(case, seed=7)
game.ask("ines", "Where were you last night?", "Out on the launch, checking the pots until late.")
game.search("cottage", "thorough")
"""

from typing import TYPE_CHECKING

from playproof_runtime.exports import export_lazily

if TYPE_CHECKING:
    from playproof_runtime.detective.integrity import Integrity
    from playproof_runtime.detective.investigation import Answer, Finding, Investigation, rules_hash
    from playproof_runtime.detective.records import Outcome, State
    from playproof_runtime.detective.tables import Case, Depth
    from playproof_runtime.detective.view import View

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

export_lazily(
    __name__,
    {
        ".integrity": "Integrity",
        ".investigation": "Answer Finding Investigation rules_hash",
        ".records": "Outcome State",
        ".tables": "Case Depth",
        ".view": "View",
    },
)
