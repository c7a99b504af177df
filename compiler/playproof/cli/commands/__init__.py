"""Commands that belong to no one game. Each module exports `COMMANDS`."""
