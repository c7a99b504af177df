"""The checks of a case, in the order in which they run."""

from playproof.detective.checks import (
    clues,
    conclusive_proof,
    deducing,
    distribution,
    facts,
    json_codes,
    language_proofs,
    numbers,
    odds,
    proofs,
    spoilers,
    times,
    topics,
    translations,
)

CODES = (
    *json_codes.CODES,
    *odds.BASIC_CODES,
    *numbers.CODES,
    *clues.BASIC_CODES,
    *times.CODES,
    *facts.CODES,
    *deducing.CODES,
    *clues.CODES,
    *distribution.CODES,
    *topics.CODES,
    *spoilers.CODES,
    *proofs.CODES,
    *odds.CODES,
    *translations.CODES,
    *language_proofs.CODES,
    *conclusive_proof.CODES,
)
