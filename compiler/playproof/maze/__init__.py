"""Maze matches: source models, checks, bots and balance."""
