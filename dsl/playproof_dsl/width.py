"""How many columns text takes in a terminal or an editor."""

from rich.cells import cell_len

from playproof_dsl.tokens import clean


def display_width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(clean(text))
