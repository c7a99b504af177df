"""How many columns text takes in a terminal or an editor."""

from unicodedata import normalize

from rich.cells import cell_len


def display_width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(normalize("NFC", text))
