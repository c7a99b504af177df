"""The checks of economies and castles, in the order in which they run."""

CODES = ()
