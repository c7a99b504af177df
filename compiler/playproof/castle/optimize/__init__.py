"""The search for faster plans, and the bound that says how much faster one could still be.

A candidate is an *order*: a list of purchases, with steps between them that direct the missions. A compiled model
(`play`, `missions`, `stocks`) starts each purchase at the first second at which it is legal, and first buys whatever
it lacks, so any order can be played. Chains of simulated annealing (`population`, `anneal`, `moves`) change the
orders. The best one loses the steps that save no time (`orders`), and the exact rules replay it (`exact`).

Work is counted in evaluations and ticks, and the model uses only integers and basic IEEE arithmetic. So neither the
machine nor the number of threads changes the result.
"""

from playproof.castle.optimize.search import Optimized, Progress, optimize

__all__ = ["Optimized", "Progress", "optimize"]
