"""Bots that play a match from their role's view and the public rules alone. They are not people."""

from playproof_runtime.maze.bots.bot import SKILLS, Player
from playproof_runtime.maze.bots.seats import STYLES, Lineup, Seats, built_in_bot, play_match
from playproof_runtime.maze.bots.seeker import SEEKER_STYLES, SeekerBot
from playproof_runtime.maze.bots.trapper import TRAPPER_STYLES, TrapperBot

__all__ = [
    "SEEKER_STYLES",
    "SKILLS",
    "STYLES",
    "TRAPPER_STYLES",
    "Lineup",
    "Player",
    "Seats",
    "SeekerBot",
    "TrapperBot",
    "built_in_bot",
    "play_match",
]
