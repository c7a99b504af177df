"""The only source of chance: Mulberry32, seeded through SHA-256 so that ports agree bit for bit."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

RANGE = 1 << 32
_MASK = RANGE - 1


def derive(*parts: int | str) -> int:
    """A 32-bit seed: the first four bytes, big-endian, of the SHA-256 of the parts joined by `/`."""
    return int.from_bytes(sha256("/".join(map(str, parts)).encode()).digest()[:4], "big")


class Random:
    """Mulberry32. `state` is all there is to copy, save or checksum."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state & _MASK

    def next(self) -> int:
        """The next 32 bits."""
        self.state = bits = (self.state + 0x6D2B79F5) & _MASK
        bits = (bits ^ bits >> 15) * (bits | 1) & _MASK
        bits ^= bits + (bits ^ bits >> 7) * (bits | 61) & _MASK
        return bits ^ bits >> 14

    def below(self, bound: int) -> int:
        """One of 0 to `bound` - 1. Draws past the last whole multiple are thrown away, to avoid bias."""
        limit = RANGE - RANGE % bound
        while (bits := self.next()) >= limit:
            pass
        return bits % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Fisher-Yates, from the last place down."""
        for place in range(len(items) - 1, 0, -1):
            other = self.below(place + 1)
            items[place], items[other] = items[other], items[place]
