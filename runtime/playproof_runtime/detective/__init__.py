"""Detective cases, for a game server.

case = load_tables("tables.json").get(Case, "skerry_point")
game = Investigation.start(case, seed=7)
game.ask("ines", "Where were you last night?", "Out on the launch, checking the pots until late.")
game.search("cottage", "thorough")
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

# Imported on first use, so that a program which only reads or proves cases does not pay for playing them.
_HOMES = {
    "integrity": ("Integrity",),
    "investigation": ("Answer", "Finding", "Investigation", "rules_hash"),
    "records": ("Outcome", "State"),
    "tables": ("Case", "Depth"),
    "view": ("View",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
