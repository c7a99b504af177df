"""`diff`: what an edit does to the figures of each game, and to what players have stored."""
