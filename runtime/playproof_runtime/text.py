"""How text is compared, the same in every game and port."""

from unicodedata import normalize


def nfc(text: str) -> str:
    return normalize("NFC", text)


def fold(text: str) -> str:
    """NFC, then Unicode full case folding (no Turkic rule), then NFC again."""
    return text.lower() if text.isascii() else nfc(nfc(text).casefold())
