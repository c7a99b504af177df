"""Every diagnostic of a detective case, in the order in which they run."""

from playproof.detective.checks import clues, distribution, json_codes, numbers, proofs, topics

CODES = (
    *json_codes.CODES,
    *numbers.CHECKS,
    *clues.CHECKS,
    *distribution.CHECKS,
    *topics.CHECKS,
    *proofs.CHECKS,
)
