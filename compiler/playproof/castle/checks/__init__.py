"""The checks of economies and castles, in the order in which they run."""

from playproof.castle.checks import balance, cycles, levels, mechanics, reachability, requirements

CODES = (
    *levels.CODES,
    *mechanics.CODES,
    *requirements.CODES,
    *cycles.CODES,
    *reachability.CODES,
    *balance.CODES,
)
