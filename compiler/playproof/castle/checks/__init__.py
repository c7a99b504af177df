"""The checks of economies and castles, in the order in which they run."""

from playproof.castle.checks import (
    balance,
    cycles,
    effects,
    levels,
    mechanics,
    playing,
    reachability,
    requirements,
)

CODES = tuple(
    code
    for module in (levels, mechanics, requirements, cycles, reachability, playing, effects, balance)
    for code in module.CODES
)
