"""Searching a match's numbers for a win rate."""
