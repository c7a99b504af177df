"""A rectangle of cells and the passages between them. A cell is `y * width + x`, with y growing south."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import isqrt

NORTH, EAST, SOUTH, WEST = range(4)
DIRECTIONS = ("north", "east", "south", "west")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # east and south, by direction
# A cell's openings are a mask with bit `direction` set; these are the directions in each mask.
OPEN_SIDES = tuple(tuple(side for side in range(4) if mask >> side & 1) for mask in range(16))
UNREACHED = 1 << 30

Passage = tuple[int, int]  # two neighbouring cells, the lower first


def opposite(direction: int) -> int:
    return direction ^ 2


def edge(cell: int, direction: int) -> int:
    """The number of one side of one cell. A passage has two."""
    return cell * 4 + direction


@lru_cache(maxsize=16)
def _open_strides(strides: tuple[int, ...]) -> list[list[int]]:
    return [[strides[side] for side in sides] for sides in OPEN_SIDES]


@dataclass(slots=True)
class Grid:
    width: int
    height: int
    openings: list[int]
    strides: tuple[int, int, int, int] = field(init=False)  # from a cell to its neighbour, by direction
    _ways: list[list[int]] = field(init=False, repr=False)  # the strides that are open, by mask

    def __post_init__(self) -> None:
        self.strides = (-self.width, 1, self.width, -1)
        self._ways = _open_strides(self.strides)

    @classmethod
    def walled(cls, width: int, height: int) -> Grid:
        return cls(width, height, [0] * (width * height))

    @classmethod
    def unwalled(cls, width: int, height: int) -> Grid:
        row = [(x > 0) << WEST | (x < width - 1) << EAST for x in range(width)]
        ends = [(y > 0) << NORTH | (y < height - 1) << SOUTH for y in range(height)]
        return cls(width, height, [across | along for along in ends for across in row])

    def copy(self) -> Grid:
        return Grid(self.width, self.height, self.openings.copy())

    def direction(self, cell: int, neighbour: int) -> int:
        # North and south first, because in a maze one cell wide their strides are also 1.
        if abs(neighbour - cell) == self.width:
            return SOUTH if neighbour > cell else NORTH
        return EAST if neighbour > cell else WEST

    def open(self, cell: int, neighbour: int) -> None:
        direction = self.direction(cell, neighbour)
        self.openings[cell] |= 1 << direction
        self.openings[neighbour] |= 1 << opposite(direction)

    def close(self, cell: int, neighbour: int) -> None:
        direction = self.direction(cell, neighbour)
        self.openings[cell] &= ~(1 << direction)
        self.openings[neighbour] &= ~(1 << opposite(direction))

    def edges(self, passage: Passage) -> tuple[int, int]:
        direction = self.direction(*passage)
        return edge(passage[0], direction), edge(passage[1], opposite(direction))

    def neighbours(self, cell: int) -> list[int]:
        return [cell + stride for stride in self._ways[self.openings[cell]]]

    def passages(self) -> Iterator[Passage]:
        """In order of their cells."""
        for cell, mask in enumerate(self.openings):
            if mask >> EAST & 1:
                yield cell, cell + 1
            if mask >> SOUTH & 1:
                yield cell, cell + self.width

    def inner_walls(self) -> list[Passage]:
        everywhere = Grid.unwalled(self.width, self.height).openings
        closed = [sides & ~mask for sides, mask in zip(everywhere, self.openings, strict=True)]
        return list(Grid(self.width, self.height, closed).passages())

    def dead_ends(self) -> int:
        return sum(len(OPEN_SIDES[mask]) == 1 for mask in self.openings)

    def depth(self, cell: int) -> int:
        """How many cells lie between this one and the border: 0 on it."""
        y, x = divmod(cell, self.width)
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def apart(self, cell: int, other: int) -> int:
        """The square of the straight distance between two cells, in cells."""
        width = self.width
        across, down = cell % width - other % width, cell // width - other // width
        return across * across + down * down

    def within(self, cell: int, radius: int) -> Iterator[int]:
        """The cells that are no more than `radius` `apart` from one, whatever walls lie between."""
        (y, x), most, width = divmod(cell, self.width), isqrt(radius), self.width
        for row in range(max(0, y - most), min(self.height, y + most + 1)):
            across = isqrt(radius - (row - y) ** 2)
            yield from range(row * width + max(0, x - across), row * width + min(width, x + across + 1))

    def line(self, cell: int, direction: int, most: int) -> list[int]:
        """The cells seen from one, looking one way: up to `most`, nearest first."""
        cells: list[int] = []
        while len(cells) < most and self.openings[cell] >> direction & 1:
            cell += self.strides[direction]
            cells.append(cell)
        return cells

    def in_line(self, cell: int, other: int) -> bool:
        """Whether a straight corridor joins two cells."""
        first, last = (cell, other) if cell < other else (other, cell)
        side = EAST if first // self.width == last // self.width else SOUTH
        while first < last and self.openings[first] >> side & 1:
            first += self.strides[side]
        return first == last

    def nearest_neighbour(self, cell: int, steps: Mapping[int, int]) -> int:
        """The one with the fewest `steps`, and of equals the first from north round to west."""
        best, fewest = cell, UNREACHED + 1
        for stride in self._ways[self.openings[cell]]:
            if (count := steps.get(cell + stride, UNREACHED)) < fewest:
                best, fewest = cell + stride, count
        return best

    def cross(self, cell: int, most: int) -> list[int]:
        """A cell and those seen from it in all four directions."""
        return [cell, *(seen for side in range(4) for seen in self.line(cell, side, most))]

    def distances(self, sources: Sequence[int], most: int = UNREACHED) -> dict[int, int]:
        """Steps from the nearest source to each cell within `most` steps, nearest first."""
        steps = dict.fromkeys(sources, 0)
        openings, ways = self.openings, self._ways
        ring, further = list(steps), 0
        while ring and further < most:
            inner, ring, further = ring, [], further + 1
            for cell in inner:
                for stride in ways[openings[cell]]:
                    if (neighbour := cell + stride) not in steps:
                        steps[neighbour] = further
                        ring.append(neighbour)
        return steps
