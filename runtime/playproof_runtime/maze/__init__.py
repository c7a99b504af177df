"""Maze matches."""
