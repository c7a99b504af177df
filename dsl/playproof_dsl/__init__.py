"""The syntax of `.play` files and sheets. It knows no game, and is internal to Playproof."""
