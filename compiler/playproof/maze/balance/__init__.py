"""What bots make of a match: win rates, what each ability is worth, series, and the effect of a bad network."""

from playproof.maze.balance.contest import Players
from playproof.maze.balance.link import Link
from playproof.maze.balance.results import Simulation
from playproof.maze.balance.shares import Shift, WinRate
from playproof.maze.balance.simulation import simulate

__all__ = ["Link", "Players", "Shift", "Simulation", "WinRate", "simulate"]
