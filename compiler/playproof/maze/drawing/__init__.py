"""Mazes as text, SVG, Tiled maps and JSON."""
