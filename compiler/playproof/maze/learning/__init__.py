"""A match for learning agents."""
