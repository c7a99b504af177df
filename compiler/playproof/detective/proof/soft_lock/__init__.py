"""Finds a sensible way to lose a winnable deal, or proves that there is none."""
