"""`play`: a match in the terminal, from either side, against a bot."""
