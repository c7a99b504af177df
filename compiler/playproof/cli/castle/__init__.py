"""The commands for castles."""
