"""`rule` blocks: the checks that a project writes for itself."""
