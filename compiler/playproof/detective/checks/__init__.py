"""Every diagnostic of a detective case, in the order in which they run."""

from playproof.detective.checks import (
    clues,
    deducing,
    distribution,
    facts,
    json_codes,
    naming,
    numbers,
    odds,
    proofs,
    spoilers,
    topics,
)

CODES = (
    *json_codes.CODES,
    *numbers.CHECKS,
    *clues.BASIC_CHECKS,
    *facts.CHECKS,
    *deducing.CHECKS,
    *clues.CHECKS,
    *distribution.CHECKS,
    *topics.CHECKS,
    *spoilers.CHECKS,
    *proofs.CHECKS,
    *odds.CHECKS,
    *naming.CHECKS,
)
