"""The checks of economies and castles, in the order in which they run."""

from playproof.castle.checks import balance, cycles, levels, reachability, requirements

CODES = (*levels.CODES, *requirements.CODES, *cycles.CODES, *reachability.CODES, *balance.CODES)
