"""From outlines to typed models, with references resolved."""
