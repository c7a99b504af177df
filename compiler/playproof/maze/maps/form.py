"""The form of `maze.map`."""

from __future__ import annotations

from playproof.binding.forms.base import AlreadyReported, Form, Reading
from playproof.binding.forms.words import Text
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.tree import Value
from playproof_runtime.maze.play.maps import Map


class MapFile(Form):
    noun = 'the name of a `.tmj` or `.txt` file, such as `"level.tmj"`'

    def read(self, value: Value, reading: Reading) -> Map:
        from playproof.maze.maps.text_map import read_text_map
        from playproof.maze.maps.tiled_map import read_tiled_map

        written, at = Text().read(value, reading), value.span
        if not written.lower().endswith((".tmj", ".txt")):
            advice = "`map` takes a `.txt` file, or a `.tmj`: in Tiled, use Save As and choose JSON map files"
            raise Fault("unreadable-file", f"cannot read {quoted(written)} as a map", at, help=advice)
        assert reading.files is not None, "only the defaults are bound without files"
        source = reading.files.read(written, at.source, at)
        is_tiled = written.lower().endswith(".tmj")
        builder = read_tiled_map(source, at, reading.files) if is_tiled else read_text_map(source)
        drawn = builder.finished()
        reading.diagnostics += builder.diagnostics
        if drawn is None:
            raise AlreadyReported(at)
        return drawn
