"""Every diagnostic of a detective case, in the order in which they run."""

from playproof.detective.checks import (
    clues,
    deducing,
    distribution,
    doubt,
    facts,
    json_codes,
    language_proofs,
    numbers,
    odds,
    proofs,
    spoilers,
    topics,
    translations,
)

CODES = (
    *json_codes.CODES,
    *odds.BASIC_CHECKS,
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
    *translations.CHECKS,
    *language_proofs.CHECKS,
    *doubt.CHECKS,
)
