"""Plays `test` blocks and shows their verdicts, and saves a played game as a test."""
