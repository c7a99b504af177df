"""The planner, the bound, and proofs that targets cannot be met."""
