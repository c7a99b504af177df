"""Maze matches: a Seeker runs for an exit in the dark, and a Trapper with a map tries to stop them."""

from typing import TYPE_CHECKING

from playproof_runtime.exports import export_lazily

if TYPE_CHECKING:
    from playproof_runtime.maze.grid import EAST, NORTH, SOUTH, WEST
    from playproof_runtime.maze.inputs import SeekerInput, TrapperInput
    from playproof_runtime.maze.prediction import Correction, InputBuffer, Packet, Predictor
    from playproof_runtime.maze.replay import Recording, play_back
    from playproof_runtime.maze.series import Series
    from playproof_runtime.maze.state import State
    from playproof_runtime.maze.summary import Statistics, statistics
    from playproof_runtime.maze.tables import Match
    from playproof_runtime.maze.tick import advance, set_up, step
    from playproof_runtime.maze.variants import with_comeback
    from playproof_runtime.maze.views import SeekerView, TrapperView, seeker_view, trapper_view

__all__ = [
    "EAST",
    "NORTH",
    "SOUTH",
    "WEST",
    "Correction",
    "InputBuffer",
    "Match",
    "Packet",
    "Predictor",
    "Recording",
    "SeekerInput",
    "SeekerView",
    "Series",
    "State",
    "Statistics",
    "TrapperInput",
    "TrapperView",
    "advance",
    "play_back",
    "seeker_view",
    "set_up",
    "statistics",
    "step",
    "trapper_view",
    "with_comeback",
]

export_lazily(
    __name__,
    {
        ".grid": "EAST NORTH SOUTH WEST",
        ".inputs": "SeekerInput TrapperInput",
        ".prediction": "Correction InputBuffer Packet Predictor",
        ".replay": "Recording play_back",
        ".series": "Series",
        ".state": "State",
        ".summary": "Statistics statistics",
        ".tables": "Match",
        ".tick": "advance set_up step",
        ".variants": "with_comeback",
        ".views": "SeekerView TrapperView seeker_view trapper_view",
    },
)
