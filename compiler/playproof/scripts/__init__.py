"""`test` blocks: how they are written and checked. `testing` plays them."""
