"""Bots that play a match from their role's view and the public rules alone. They are not people."""

from playproof.maze.bots.bot import SKILLS
from playproof.maze.bots.duel import Lineup, play_match
from playproof.maze.bots.seeker import SEEKER_STYLES, SeekerBot
from playproof.maze.bots.trapper import TRAPPER_STYLES, TrapperBot

__all__ = ["SEEKER_STYLES", "SKILLS", "TRAPPER_STYLES", "Lineup", "SeekerBot", "TrapperBot", "play_match"]
