"""A case in the terminal."""
