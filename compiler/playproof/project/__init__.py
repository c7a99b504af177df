"""Roots, entries, the reader and watching: the only place that finds and reads content."""
