"""Commands that belong to no one game."""
