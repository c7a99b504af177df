"""Every diagnostic of a detective case, in the order in which they run."""

CODES = ()
