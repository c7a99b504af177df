"""Reads a map that a person has drawn or edited, as text or in Tiled."""
