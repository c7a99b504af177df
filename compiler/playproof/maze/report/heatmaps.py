"""Where things happen on one maze, over many matches between bots."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from playproof_runtime.maze import Match, set_up
from playproof_runtime.maze.bots.seats import Lineup
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.rng import derive


class BotMatch(NamedTuple):
    """All that is needed to play one of the matches again."""

    seed: int
    lineup: Lineup


@dataclass
class Heatmaps:
    """Ticks and captures by cell, and the first match that came to each ending."""

    matches: int
    seeker: Counter[int] = field(default_factory=Counter)
    trapper: Counter[int] = field(default_factory=Counter)
    captures: Counter[int] = field(default_factory=Counter)
    examples: dict[str, BotMatch] = field(default_factory=dict)


def heatmaps_of(match: Match, layout: Layout, seed: int, matches: int) -> Heatmaps:
    found = Heatmaps(matches)
    for number in range(matches):
        played = BotMatch(derive("traffic", seed, number), Lineup.mixed(number))
        state = set_up(match, played.seed, layout)
        seeker, trapper = state.seeker.cell, state.trapper.cell
        # Entering a cell is an event, so every pause's ticks were spent in the cells from before it.
        for ticks in played.lineup.seats(match, played.seed).play_out(state):
            found.seeker[seeker] += ticks
            found.trapper[trapper] += ticks
            seeker, trapper = state.seeker.cell, state.trapper.cell
        if state.outcome == "capture":
            found.captures[seeker] += 1
        found.examples.setdefault(str(state.outcome), played)
    return found
