"""A time that no plan can beat, counting resources as well as queues.

`relaxation` is a linear programme that every legal plan satisfies; the reason for each row stands beside it, there and
in `purchases`, `yields` and `runs`. What it does not model (stores, housing, what single copies require, scales that
several buildings change) is taken at its best for the player. `questions` and `refuting` choose what to ask it, and
`programme` turns the solver's floats into an exact proof.

Where resources delay a plan, the bound often stays over 5% below it, for three reasons:

- A share of a level gives that share of its output, so the programme never has to save up. To prevent that needs
  branching on whole purchases, which takes far longer than the search.
- It may send power to whichever mine it likes, and never loses anything to a full store.
- Within an interval, early production can be spent as if it came evenly. More intervals cost more than linear time.
"""

from playproof.castle.optimize.bound.questions import lower_bounds

__all__ = ["lower_bounds"]
