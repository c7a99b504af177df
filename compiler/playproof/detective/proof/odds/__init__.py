"""How many of all the deals, or of all the games, can be won."""
