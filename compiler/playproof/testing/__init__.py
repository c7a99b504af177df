"""`test` blocks: scripted plays of any game, from their source to their verdicts."""
