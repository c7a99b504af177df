"""Castle economies: their source models, checks and lowering, and the `solve` command."""
