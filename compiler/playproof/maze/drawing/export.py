"""The mazes of some seeds, as text to print or as files."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.svg import svg
from playproof.maze.drawing.text import text
from playproof.maze.drawing.tiled import TILESET_IMAGE, tiled_map, tileset_image
from playproof_runtime.errors import Refused

MAX_SHEET = 400  # mazes in one SVG


def as_files(
    picture_of: Callable[[int], Picture], seeds: range, format: str, output: Path
) -> dict[Path, bytes]:
    parts = rendered(picture_of, seeds, format)
    if format != "tmj":
        files = {output: "".join(f"{part}\n" for part in parts).encode()}
    else:
        # A Tiled file holds one map.
        names = (
            [output.parent / f"{output.stem}-{seed}{output.suffix}" for seed in seeds]
            if seeds[1:]
            else [output]
        )
        files = {name: f"{part}\n".encode() for name, part in zip(names, parts, strict=True)}
        is_device = os.path.exists(output) and not os.path.isfile(output)
        if not is_device and not os.path.lexists(image := output.parent / TILESET_IMAGE):
            files[image] = tileset_image()
    return files


def rendered(picture_of: Callable[[int], Picture], seeds: range, format: str) -> Iterator[str]:
    if format == "svg":
        if len(seeds) > MAX_SHEET:
            raise Refused("bad_option", f"one SVG sheet holds {MAX_SHEET} mazes at most; lower --count")
        yield svg([picture_of(seed) for seed in seeds])
        return
    for seed in seeds:
        picture = picture_of(seed)
        if format == "text":
            yield text(picture) + ("" if seed == seeds[-1] else "\n")
        else:
            document = tiled_map(picture) if format == "tmj" else {**picture.to_json(), "seed": seed}
            yield json.dumps(document, ensure_ascii=False)
