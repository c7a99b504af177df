"""A time that no plan can beat, counting resources as well as queues. docs/optimizer.md gives the proof."""

from playproof.castle.optimize.bound.questions import lower_bounds

__all__ = ["lower_bounds"]
