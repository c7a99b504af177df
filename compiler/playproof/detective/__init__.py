"""Detective cases: their source models, checks, lowering and proofs."""
