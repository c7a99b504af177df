"""The parts of Tiled's formats that a maze needs. A library's loader would open the files itself, with no limits."""

from __future__ import annotations

import base64
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, TypeVar
from xml.etree import ElementTree

import zstandard
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from playproof_dsl.diagnostics import Fault
from playproof_dsl.located_json import plain_value
from playproof_dsl.source import Source, Span

MAX_TILES = 2_000_000  # of all the layers that are read, unpacked
TILE_ID = 0x0FFFFFFF  # the bits above these flip and rotate a tile

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Size = Annotated[int, Field(ge=0, le=MAX_TILES)]
PartT = TypeVar("PartT", bound="Part")


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Classed(Part):
    id: int = 0
    kind: str = Field("", validation_alias=AliasChoices("class", "type"))  # only Tiled 1.9 says `class`


class Tileset(Part):
    firstgid: int = 1
    source: str = ""
    name: str = ""
    objectalignment: str = "unspecified"
    tiles: list[Classed] = []


class Object(Classed):
    name: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: int = 0
    template: str = ""
    text: Any = None


class Template(Part):
    object: Object
    tileset: Tileset | None = None


class Chunk(Part):
    x: int = 0
    y: int = 0
    width: Size = 0
    height: Size = 0
    data: str | list[int] = ""


class Layer(Chunk):
    type: str
    name: str = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list[Layer] = []


class TiledMap(Part):
    orientation: Literal["orthogonal"] = "orthogonal"
    tilewidth: Annotated[int, Field(gt=0, le=10**6)]
    tileheight: Annotated[int, Field(gt=0, le=10**6)]
    tilesets: list[Tileset]
    layers: list[Layer]


def parsed(shape: type[PartT], source: Source, at: Span) -> PartT:
    """A file in JSON or, for a tileset or a template, in XML."""
    is_xml = shape is not TiledMap and source.text.lstrip().startswith("<")
    try:
        return shape.model_validate(_from_xml(source) if is_xml else plain_value(source))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"/{step}" for step in first["loc"]) or "its top"
        problem = f"at {place}: {first['msg'][0].lower()}{first['msg'][1:]}"
    except ElementTree.ParseError as error:
        problem = str(error)
    raise Fault("bad-map", f"{source.name} is no Tiled file that a maze can use; {problem}", at)


def _from_xml(source: Source) -> dict[str, Any]:
    if "<!ENTITY" in source.text:
        raise ElementTree.ParseError("it declares entities, which could expand without limit")
    top = ElementTree.fromstring(source.text.strip())
    tiles = [tile.attrib for tile in top.findall("tile")]
    return {**top.attrib, **{child.tag: child.attrib for child in top}, "tiles": tiles}


def flattened(layers: list[Layer]) -> Iterator[Layer]:
    """From the bottom up, each with the offset and the visibility that its groups give it."""
    for layer in layers:
        yield layer
        for inner in flattened(layer.layers):
            offsets = {"offsetx": inner.offsetx + layer.offsetx, "offsety": inner.offsety + layer.offsety}
            yield inner.model_copy(update={**offsets, "visible": inner.visible and layer.visible})


def tiles_in(chunk: Chunk, compression: str) -> Sequence[int]:
    """Raises ValueError. Nothing is unpacked past the size that the chunk declares."""
    count, tiles = chunk.width * chunk.height, chunk.data
    wrong_size = ValueError(f"its data is not {chunk.width}x{chunk.height} tiles")
    if not isinstance(tiles, str):
        if len(tiles) != count:
            raise wrong_size
        return tiles
    try:
        data = base64.b64decode(tiles)
        if compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(data).read(4 * count + 1)
        elif compression:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, 4 * count + 1)  # either header
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise ValueError(f"its data is not valid {compression or 'base64'}") from None
    if len(data) != 4 * count:
        raise wrong_size
    return struct.unpack(f"<{count}I", data)
