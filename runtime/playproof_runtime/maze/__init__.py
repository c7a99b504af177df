"""Maze matches: a Seeker runs for an exit in the dark, and a Trapper with a map tries to stop them."""

from playproof_runtime.maze.bots import Player, Seats, SeekerBot, TrapperBot
from playproof_runtime.maze.play.grid import EAST, NORTH, SOUTH, WEST
from playproof_runtime.maze.play.inputs import SeekerInput, TrapperInput
from playproof_runtime.maze.play.prediction import Correction, InputBuffer, Packet, Predictor
from playproof_runtime.maze.play.saves import Recording, play_back
from playproof_runtime.maze.play.series import Series
from playproof_runtime.maze.play.state import State
from playproof_runtime.maze.play.summary import Statistics, statistics
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.tick import advance, set_up, step
from playproof_runtime.maze.play.variants import with_comeback
from playproof_runtime.maze.play.views import SeekerView, TrapperView, seeker_view, trapper_view

__all__ = [
    "EAST",
    "NORTH",
    "SOUTH",
    "WEST",
    "Correction",
    "InputBuffer",
    "Match",
    "Packet",
    "Player",
    "Predictor",
    "Recording",
    "Seats",
    "SeekerBot",
    "SeekerInput",
    "SeekerView",
    "Series",
    "State",
    "Statistics",
    "TrapperBot",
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
