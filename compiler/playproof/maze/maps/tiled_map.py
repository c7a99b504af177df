"""Reads a map from the Tiled editor: walls from its tiles, and all else from its objects."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import cos, floor, radians, sin

from playproof.binding.forms.base import Files
from playproof.maze.drawing.tiled import TILE_CLASSES, WALL_LAYER
from playproof.maze.maps.builder import KINDS, MARKS, MapBuilder, Spot, noun
from playproof.maze.maps.tiled_format import (
    MAX_TILES,
    TILE_ID,
    Layer,
    Object,
    Template,
    TiledMap,
    Tileset,
    flattened,
    parsed,
    tiles_in,
)
from playproof_dsl.cells import possible_misread
from playproof_dsl.diagnostics import Fault, nearest, quoted
from playproof_dsl.source import Source, Span

_CLASSES = "give the tile the class `wall` or `floor` in its tileset"


def read_tiled_map(source: Source, at: Span, files: Files) -> MapBuilder:
    return _Reading(source, at, files).builder


class _Reading:
    """Faults are shown at the field that names the map, since nobody edits its JSON by hand."""

    def __init__(self, source: Source, at: Span, files: Files) -> None:
        self._source, self._at, self._files = source, at, files
        self._map = parsed(TiledMap, source, at)
        self._unpacked = 0
        self._tile = cache(lambda gid: self._tile_in(self._map.tilesets, source, gid))
        self._file = cache(self._read_file)
        layers = list(flattened(self._map.layers))
        tiled = [layer for layer in layers if layer.type == "tilelayer"]
        named = [layer for layer in tiled if layer.name.strip().lower() == WALL_LAYER]
        shown = [layer for layer in tiled if layer.visible]
        read = [layer for layer in named if layer.visible] or named[:1] or shown
        self._walls, unknown = self._walls_in(read)
        self._corner, width, height = self._extent(bool(unknown))
        self.builder = MapBuilder(width, height, self._locate)
        for spot in map(self._spot, unknown if named or len(read) == 1 else ()):
            if self.builder.holds(spot) and (spot[0] % 2 or spot[1] % 2):
                self.builder.fault(
                    spot, f"the tile on {self.builder.name(spot)} has no known class", _CLASSES
                )
        self._open_sides()
        for layer in shown if named else ():
            if layer not in read:
                self._warn_of_walls_in(layer)
        for layer in layers:
            for thing in layer.objects if layer.visible or layer.name == "things" else ():
                self._place(thing, layer)

    def _fault(self, message: str, help: str = "") -> Fault:
        return Fault("bad-map", f"in {self._source.name}, {message}", self._at, help=help)

    def _warn(self, spot: Spot, message: str, help: str) -> None:
        self.builder.diagnostics.append(possible_misread(self._locate(spot)[1] + message, self._at, help))

    def _locate(self, spot: Spot | None) -> tuple[Span, str]:
        tile = " at tile {},{}".format(*self._tile_at(spot)) if spot else ""
        return self._at, f"in {self._source.name}{tile}, "

    def _spot(self, tile: Spot) -> Spot:
        return tile[0] - self._corner[0], tile[1] - self._corner[1]

    def _tile_at(self, spot: Spot) -> Spot:
        return spot[0] + self._corner[0], spot[1] + self._corner[1]

    def _is_wall(self, spot: Spot) -> bool:
        return self._tile_at(spot) in self._walls

    def _read_file(self, shape: type[Tileset | Template], name: str, beside: Source) -> tuple[Source, object]:
        source = self._files.read(name, beside, self._at)
        return source, parsed(shape, source, self._at)

    def _tile_in(self, tilesets: list[Tileset], beside: Source, gid: int) -> tuple[str, str]:
        """Its class, and its tileset's `objectalignment`. An external tileset is read when it is first needed."""
        earlier = [each for each in tilesets if each.firstgid <= gid]
        if not earlier:
            return "", ""
        entry = max(earlier, key=lambda each: each.firstgid)
        tileset = self._file(Tileset, entry.source, beside)[1] if entry.source else entry
        assert isinstance(tileset, Tileset)
        classes = {tile.id: _plain(tile.kind) for tile in tileset.tiles if tile.kind}
        if not classes and tileset.name == WALL_LAYER:
            classes = dict(enumerate(TILE_CLASSES))
        return classes.get(gid - entry.firstgid, ""), tileset.objectalignment

    def _painted(self, layer: Layer) -> Iterator[tuple[Spot, str]]:
        """Each tile that is not empty, with its class."""
        east, south = round(layer.offsetx / self._map.tilewidth), round(layer.offsety / self._map.tileheight)
        for chunk in [layer] if layer.chunks is None else layer.chunks:
            self._unpacked += chunk.width * chunk.height
            if self._unpacked > MAX_TILES:
                raise self._fault(f"the layers hold more than the limit of {MAX_TILES:,} tiles")
            try:
                tiles = tiles_in(chunk, layer.compression)
            except ValueError as error:
                raise self._fault(f"the layer {quoted(layer.name)} cannot be read: {error}") from None
            for place, gid in enumerate(tiles):
                if gid & TILE_ID:
                    y, x = divmod(place, chunk.width)
                    yield (chunk.x + east + x, chunk.y + south + y), self._tile(gid & TILE_ID)[0]

    def _walls_in(self, layers: list[Layer]) -> tuple[set[Spot], list[Spot]]:
        """And the tiles that are neither wall nor floor. A higher layer covers a lower one."""
        walls, unknown = set[Spot](), []
        for layer in layers:
            for tile, kind in self._painted(layer):
                if kind == "wall":
                    walls.add(tile)
                elif kind == "floor":
                    walls.discard(tile)
                else:
                    unknown.append(tile)
        return walls, unknown

    def _extent(self, has_unknown_tiles: bool) -> tuple[Spot, int, int]:
        """The maze is as large as its walls, wherever on the map they are."""
        if not self._walls:
            advice = (
                _CLASSES if has_unknown_tiles else f"paint the walls on a tile layer named `{WALL_LAYER}`"
            )
            raise self._fault("no tile is a wall", advice)
        (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*self._walls, strict=True))
        if (right - left) % 2 or (bottom - top) % 2:
            raise self._fault(
                f"the walls run from tile {left},{top} to tile {right},{bottom}, which is no whole number of cells",
                "cells and walls take turns, so a maze is an odd number of tiles wide and high; "
                "look for a stray wall outside it",
            )
        return (left, top), (right - left) // 2, (bottom - top) // 2

    def _open_sides(self) -> None:
        """A wall on a cell's own tile fills the cell, and so closes all its sides."""
        for y in range(2 * self.builder.grid.height + 1):
            for x in range(1 - y % 2, 2 * self.builder.grid.width + 1, 2):
                ends = ((x - 1, y), (x + 1, y)) if y % 2 else ((x, y - 1), (x, y + 1))
                if not any(map(self._is_wall, ((x, y), *ends))):
                    self.builder.open((x, y))

    def _warn_of_walls_in(self, layer: Layer) -> None:
        with suppress(Fault):  # nothing rests on this layer
            for tile, kind in self._painted(layer):
                spot = self._spot(tile)
                if kind == "wall" and self.builder.holds(spot) and not self._is_wall(spot):
                    message = f"the layer {quoted(layer.name)} has a wall on {self.builder.name(spot)}"
                    advice = f"paint it on the layer `{WALL_LAYER}`, or hide this layer"
                    self._warn(spot, f"{message}, which the match does not have", advice)
                    return

    def _completed(self, thing: Object) -> tuple[Object, str, str]:
        """With what its template gives it; then its tile's class and alignment, if it shows a tile."""
        tilesets, beside = self._map.tilesets, self._source
        if thing.template:
            source, template = self._file(Template, thing.template, self._source)
            assert isinstance(template, Template)
            if not thing.gid and template.tileset:
                tilesets, beside = [template.tileset], source
            thing = template.object.model_copy(update=thing.model_dump(exclude_unset=True))
        return thing, *(self._tile_in(tilesets, beside, thing.gid & TILE_ID) if thing.gid else ("", ""))

    def _middle(self, thing: Object, alignment: str, layer: Layer) -> tuple[float, float]:
        """In tiles from the maze's corner. An object turns about its anchor, which for a tile is at the bottom."""
        anchor = ("bottomleft" if alignment in ("", "unspecified") else alignment) if thing.gid else "topleft"
        east = thing.width / 2 * (("left" in anchor) - ("right" in anchor))
        south = thing.height / 2 * (("top" in anchor) - ("bottom" in anchor))
        turn = radians(thing.rotation)
        x = layer.offsetx + thing.x + east * cos(turn) - south * sin(turn)
        y = layer.offsety + thing.y + east * sin(turn) + south * cos(turn)
        return x / self._map.tilewidth - self._corner[0], y / self._map.tileheight - self._corner[1]

    def _place(self, thing: Object, layer: Layer) -> None:
        thing, tile_class, alignment = self._completed(thing)
        name = "" if thing.text else _plain(thing.name)
        kind = _plain(thing.kind) or tile_class or name
        x, y = self._middle(thing, alignment, layer)
        builder, spot = self.builder, (floor(x), floor(y))
        if kind not in KINDS:
            if builder.holds(spot) and (meant := nearest(kind, KINDS)):
                message = (
                    f"object {thing.id} on {builder.name(spot)} is left out: {quoted(kind)} is no known class"
                )
                self._warn(spot, message, f"did you mean `{meant}`?")
            return
        subject = f"this {noun(kind)} (object {thing.id})"
        if not builder.holds(spot):
            builder.fault(spot, f"{subject} is outside the maze", "move it inside the walls")
        elif self._is_wall(spot):
            builder.fault(
                spot, f"{subject} is in a wall, on {builder.name(spot)}", "move it, or paint floor there"
            )
        elif (home := self._home(kind, x, y)) is None:
            wanted = "in one cell" if kind in MARKS else "on the open tile between two cells"
            builder.fault(spot, f"{subject} is on {builder.name(spot)}", f"put it {wanted}")
        else:
            builder.place(kind, home)
            if name in KINDS and name != kind:
                message = (
                    f"object {thing.id} on {builder.name(home)} is named `{name}`, and its class is `{kind}`"
                )
                self._warn(home, message, "only the class counts; make the two agree")

    def _home(self, kind: str, x: float, y: float) -> Spot | None:
        """The nearest open spot of the right sort, less than a tile away, unless another is as near."""
        near = sorted(
            (round((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2, 6), (column, row))
            for column in range(floor(x) - 1, floor(x) + 2)
            for row in range(floor(y) - 1, floor(y) + 2)
            if column % 2 + row % 2 == (2 if kind in MARKS else 1) and self._is_open((column, row))
        )
        if not near or near[0][0] > 1 or (near[1:] and near[1][0] == near[0][0]):
            return None
        return near[0][1] if near[0][0] < 1 or kind in MARKS else None

    def _is_open(self, spot: Spot) -> bool:
        cells = self.builder.cells_at(spot) if self.builder.holds(spot) else []
        if len(cells) == 2:
            return cells[1] in self.builder.grid.neighbours(cells[0])
        return bool(cells) and not self._is_wall(spot)


def _plain(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())
