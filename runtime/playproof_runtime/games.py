"""Which games exist."""

from __future__ import annotations

from collections.abc import Mapping

# A game's folder, and the kinds of top-level block that it owns. The last kind is the one that is played.
GAMES: Mapping[str, tuple[str, ...]] = {
    "detective": ("case",),
    "maze": ("match",),
    "castle": ("economy", "castle"),
}
GAME_OF_KIND = {kind: game for game, kinds in GAMES.items() for kind in kinds}
PLAYED_KINDS = tuple(kinds[-1] for kinds in GAMES.values())
