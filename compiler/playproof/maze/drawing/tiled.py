"""A maze as a map for the Tiled editor. Cell (x, y) is tile (2x + 1, 2y + 1), with walls on the tiles between."""

from __future__ import annotations

import struct
import zlib

from playproof.maze.drawing.picture import Picture
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.grid import Grid

TILE = 16  # pixels
TILESET_IMAGE = "maze-tiles.png"
FLOOR, WALL = 1, 2
TILE_CLASSES = ("floor", "wall")
WALL_LAYER = "maze"  # and the name of the tileset


def tiled_map(picture: Picture) -> JsonObject:
    grid = picture.grid
    size = {"width": 2 * grid.width + 1, "height": 2 * grid.height + 1}
    things = [(mark, (cell, cell)) for mark, cell in picture.marks()]
    objects = [
        _object(grid, number, kind, cells)
        for number, (kind, cells) in enumerate([*things, *picture.barriers()], start=1)
    ]
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": 3,
        "nextobjectid": len(objects) + 1,
        "properties": [{"name": "title", "type": "string", "value": picture.title}],
        "tilesets": [_tileset()],
        "layers": [
            {"id": 1, "name": WALL_LAYER, "type": "tilelayer", **layer, **size, "data": _tiles(grid)},
            {
                "id": 2,
                "name": "things",
                "type": "objectgroup",
                **layer,
                "draworder": "index",
                "objects": objects,
            },
        ],
    }


def _between(grid: Grid, cells: tuple[int, int]) -> tuple[int, int]:
    """The tile midway between two cells; of one cell twice, its own."""
    (y, x), (other_y, other_x) = (divmod(cell, grid.width) for cell in cells)
    return x + other_x + 1, y + other_y + 1


def _tiles(grid: Grid) -> list[int]:
    across = 2 * grid.width + 1
    tiles = [WALL] * (across * (2 * grid.height + 1))
    for cells in (*((cell, cell) for cell in range(len(grid.openings))), *grid.passages()):
        x, y = _between(grid, cells)
        tiles[y * across + x] = FLOOR
    return tiles


def _object(grid: Grid, number: int, kind: str, cells: tuple[int, int]) -> JsonObject:
    x, y = _between(grid, cells)
    place = {"x": x * TILE, "y": y * TILE, "width": TILE, "height": TILE, "rotation": 0}
    return {"id": number, "name": kind, "type": kind, **place, "visible": True}


def _tileset() -> JsonObject:
    return {
        "firstgid": FLOOR,
        "name": WALL_LAYER,
        "image": TILESET_IMAGE,
        "imagewidth": 2 * TILE,
        "imageheight": TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": 2,
        "columns": 2,
        "margin": 0,
        "spacing": 0,
        "tiles": [{"id": id, "type": kind} for id, kind in enumerate(TILE_CLASSES)],
    }


def tileset_image() -> bytes:
    """A greyscale PNG of two tiles, a light floor and a dark wall."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    row = bytes([0, *[240] * TILE, *[45] * TILE])  # the leading 0 says that the row is not filtered
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 2 * TILE, TILE, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(row * TILE)) + chunk(b"IEND", b"")
