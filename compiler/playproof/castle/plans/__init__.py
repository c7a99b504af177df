"""Solving a castle, and showing its plan."""
