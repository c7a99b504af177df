"""The search for faster plans, and the bound that says how much faster one could still be."""

from playproof.castle.optimize.search import Optimized, Progress, optimize

__all__ = ["Optimized", "Progress", "optimize"]
