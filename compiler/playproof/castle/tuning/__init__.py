"""Searching a castle's constants for a pace."""
