"""Reading drawn maps: what `playproof maze` writes, after the edits that people and Tiled make."""

import base64
import gzip
import json
import struct
import zlib
from dataclasses import replace

import pytest
import pytiled_parser
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from playproof.build.building import build
from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import text
from playproof.maze.drawing.tiled import tiled_map
from playproof.project.watching import WatchingReader
from playproof_runtime.errors import Refused
from playproof_runtime.maze import Match, Recording, play_back
from playproof_runtime.maze.play.faults import faults
from playproof_runtime.maze.play.maps import Map
from playproof_runtime.maze.play.placement import lay_out
from tests.compiler.maze.matches import on_disk, small
from tests.compiling import checked, playproof, write_files
from tests.runtime.maze.builders import match

LAYOUT = lay_out(small().maze, 3)
PICTURE = Picture.of(LAYOUT, "Yard")
TEXT = """\
+---+---+---+
| S   N v E |
+   +-d-+   +
| C       T |
+---+---+---+
"""
READING_CODES = ("bad-map", "possible-misread", "unreadable-file", "use-outside-root", "bad-encoding")


def read(name, content, **others):
    """The match's map if it has one, and what was said about reading it."""
    content = json.dumps(content) if isinstance(content, dict) else content
    files = {name: content, **others}
    encoded = {name: each if isinstance(each, bytes) else each.encode() for name, each in files.items()}
    result = checked({"m.play": f'match m {{ maze.map: "{name}" }}', **encoded})
    said = [each for each in result.diagnostics if each.code in READING_CODES]
    is_read = not any(each.severity == "error" for each in said)
    return result.tables.get(Match).maze.map if is_read else None, said


def in_any_order(drawn):
    return replace(drawn, obstacles=frozenset(drawn.obstacles))


@settings(max_examples=40)
@given(
    st.integers(1, 9), st.integers(2, 9), st.sampled_from([0, 300_000]), st.integers(0, 10**6), st.booleans()
)
def test_export_and_import_give_the_same_maze(width, height, loops, seed, is_turned):
    width, height = (height, width) if is_turned else (width, height)
    cells = width * height
    maze = replace(
        match().maze,
        width=width,
        height=height,
        loops=loops,
        route=None,
        separation=0,
        exits=1,
        doors=cells // 3,
        cameras=cells - 1,
        shadow_nodes=cells - 2,
        obstacles=min(3, (width - 1) * (height - 1)),
    )
    layout = lay_out(maze, seed)
    picture = Picture.of(layout, "+ | a title")
    assert read("a.tmj", tiled_map(picture))[0].layout.digest == layout.digest
    assert in_any_order(read("a.txt", text(picture))[0]) == in_any_order(Map.of(layout))


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "  \t\n").rstrip(),
        lambda text: "notes\n\n" + "".join(f"   {line}\n" for line in text.splitlines()) + "\nmore notes",
        lambda text: text.replace(" S ", "S  ").replace("-d-", " d "),
        lambda text: text.replace(" E |", " E"),
    ],
)
def test_a_text_editor_changes_nothing(edit):
    assert read("a.txt", edit(TEXT)) == (read("a.txt", TEXT)[0], [])


def test_text_gives_each_thing_its_place():
    drawn = read("a.txt", TEXT)[0]
    assert (drawn.rows, drawn.seeker_spawn, drawn.trapper_spawn) == (("332", "110"), 0, 5)
    assert (drawn.exits, drawn.doors, drawn.shadow_nodes, drawn.cameras) == ((2,), ((1, 4),), (1,), (3,))
    assert [(each.passage, each.kind) for each in drawn.obstacles] == [((1, 2), "vault")]


@pytest.mark.parametrize(
    ("old", "new", "message", "place"),
    [
        (" C ", " Q ", "`Q` has no meaning in cell 0,1", (4, 2)),
        (" C ", " S ", "cell 0,1 has a second spawn for the Seeker; the first is in cell 0,0", (4, 2)),
        (" C ", "CC ", "cell 0,1 has more than one camera", (4, 2)),
        (" C ", "\tC", "a tab has no meaning in cell 0,1", (4, 2)),
        ("T |", "T  |", "this line goes on past the east side of cell 2,1", (4, 13)),
        ("T |", "T", "the outer wall has a gap on the east side of cell 2,1", (4, 12)),
        ("| C", "d C", "this door is in the outer wall, on the west side of cell 0,1", (4, 1)),
        ("-d-", "- -", "`- -` has no meaning on the south side of cell 1,0", (3, 6)),
        (" S ", "SE ", "cell 0,0 is both the Seeker's spawn and an exit", (2, 2)),
        (" E ", "   ", "the map has no exit", (1, 1)),
        ("+   +-d-+   +\n", "", "a line of corners is missing before this one, in row 1", (3, 1)),
        ("T |\n+---+---+---+", "T |", "the wall below row 1 is missing", (4, 1)),
        ("+\n| C", "+\n\n| C", "the maze ended at line 3, and here is more", (6, 1)),
        (TEXT, "", "this file holds no maze", (1, 1)),
        (TEXT, "+--+--+\n|ST  E|\n+--+--+", "the corners of this map are not four columns apart", (1, 1)),
    ],
)
def test_a_fault_in_text_names_its_cell(old, new, message, place):
    (fault,) = read("a.txt", TEXT.replace(old, new))[1]
    assert (fault.message, fault.file.endswith("a.txt"), (fault.line, fault.column)) == (message, True, place)


def test_a_map_need_not_be_a_rectangle():
    drawn, said = read("a.txt", "+---+\n| S |\n+   +---+\n| T   E |\n+---+---+\n")
    assert (drawn.rows, said) == (("20", "10"), [])


def packed(tiles, compression):
    squeeze = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
    return base64.b64encode(squeeze[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def as_chunks(walls, things):
    """An infinite map, with the maze moved 5 tiles west and 3 north."""
    size, tiles = walls["width"], walls.pop("data")

    def tile(x, y):
        return tiles[(y + 3) * size + x + 5] if 0 <= x + 5 < size and 0 <= y + 3 < size else 0

    walls["chunks"] = [
        {"x": left, "y": top, "width": 16, "height": 16}
        | {"data": [tile(left + x, top + y) for y in range(16) for x in range(16)]}
        for left in (-16, 0)
        for top in (-16, 0)
    ]
    for thing in things["objects"]:
        thing["x"], thing["y"] = thing["x"] - 80, thing["y"] - 48


TSX = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="stone.png" width="32" height="16"/><tile id="0" type="floor"/><tile id="1" class="Wall"/>
</tileset>"""


@settings(max_examples=40)
@given(st.data())
def test_what_tiled_does_to_a_map_changes_nothing(data):
    level, others = tiled_map(PICTURE), {}
    walls, things = level["layers"]
    first = data.draw(st.sampled_from([1, 70]))
    flips = data.draw(st.sampled_from([0, 0x80000000, 0x60000000, 0xF0000000]))
    floor = data.draw(st.sampled_from([0, first | flips]))
    walls["data"] = [floor if tile == 1 else first + 1 | flips for tile in walls["data"]]
    level["tilesets"][0]["firstgid"] = first
    if home := data.draw(st.sampled_from(["", "art/a.tsj", "art/a.tsx"])):
        others[f"maps/{home}"] = TSX if home.endswith("x") else json.dumps(level["tilesets"][0])
        level["tilesets"] = [{"firstgid": first, "source": home}]
    level["tilesets"].append({"firstgid": 500, "source": "never-read.tsx"})
    for thing in things["objects"]:
        thing["x"] += data.draw(st.floats(-7, 7))
        shape = data.draw(st.sampled_from(["box", "point", "tile", "turned", "class", "name"]))
        if shape == "point":
            thing.update(x=thing["x"] + 8, y=thing["y"] + 8, width=0, height=0, point=True)
        elif shape == "tile":
            thing.update(y=thing["y"] + 16, gid=first | flips)
        elif shape == "turned":
            thing.update(x=thing["x"] + 16, rotation=90)
        elif shape != "box":
            thing[shape] = thing.pop("type")
    if data.draw(st.booleans()):
        as_chunks(walls, things)
    if (compression := data.draw(st.sampled_from([None, "", "zlib", "gzip", "zstd"]))) is not None:
        walls.update(encoding="base64", compression=compression)
        for chunk in walls.get("chunks", [walls]):
            chunk["data"] = packed(chunk["data"], compression)
    if data.draw(st.booleans()):
        things["offsetx"] = -40
        level["layers"] = [walls, {"type": "group", "offsetx": 40, "layers": [things]}]
    decor = {"type": "tilelayer", "name": "decor", "width": 2, "height": 1, "data": [500, first]}
    notes = {"type": "objectgroup", "objects": [{"name": "exit", "x": 24, "y": 24, "text": {"text": "?"}}]}
    level["layers"] = [{"type": "imagelayer", "image": "sky.png"}, *level["layers"], decor, notes]
    assert read("maps/a.tmj", level, **others) == (Map.of(LAYOUT), [])


def test_another_reader_agrees_on_a_compressed_layer(tmp_path):
    level = tiled_map(PICTURE)
    tiles = level["layers"][0]["data"]
    level["layers"][0].update(encoding="base64", compression="zlib", data=packed(tiles, "zlib"))
    (tmp_path / "a.tmj").write_text(json.dumps(level))
    assert [
        tile for row in pytiled_parser.parse_map(tmp_path / "a.tmj").layers[0].data for tile in row
    ] == tiles
    assert read("a.tmj", level)[0] == Map.of(LAYOUT)


def tiled_text():
    return tiled_map(Picture.of(read("a.txt", TEXT)[0].layout, ""))


def test_a_template_gives_an_object_its_class_and_size():
    level = tiled_text()
    level["layers"][1]["objects"].append({"id": 9, "template": "eye.tx", "x": 48, "y": 48})
    template = '<template><object type="camera" width="16" height="16"/></template>'
    assert read("a.tmj", level, **{"eye.tx": template})[0].cameras == (3, 4)


def test_a_wall_on_a_cell_fills_it():
    level = tiled_text()
    level["layers"][0]["data"][3 * 7 + 3] = 2
    level["layers"][1]["objects"] = [each for each in level["layers"][1]["objects"] if each["type"] != "door"]
    assert read("a.tmj", level)[0].rows == ("312", "000")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            lambda tiles, things: things[2].update(x=96),
            "at tile 6,1, this exit (object 3) is in a wall, on the",
        ),
        (
            lambda tiles, things: things[2].update(x=500),
            "at tile 31,1, this exit (object 3) is outside the maze",
        ),
        (lambda tiles, things: things[2].update(x=32), "(object 3) is on the east side of cell 0,0"),
        (lambda tiles, things: things[5].update(y=48), "this door (object 6) is on cell 1,1"),
        (
            lambda tiles, things: things[5].update(x=64, y=16),
            "the east side of cell 1,0 has a door and a vault",
        ),
        (
            lambda tiles, things: things[4].update(type="camra"),
            "on cell 0,1 is left out: `camra` is no known",
        ),
        (lambda tiles, things: things[4].update(name="exit"), "is named `exit`, and its class is `camera`"),
        (lambda tiles, things: things.pop(1), "the map has no spawn for the Trapper"),
        (lambda tiles, things: tiles.__setitem__(3, 1), "a gap on the north side of cell 1,0"),
        (
            lambda tiles, things: tiles.__setitem__(9, 40),
            "the tile on the east side of cell 0,0 has no known",
        ),
        (lambda tiles, things: tiles.pop(), "the layer `maze` cannot be read: its data is not 7x5 tiles"),
        (lambda tiles, things: things[0].update(x="far"), "at /layers/1/objects/0/x: input should be"),
    ],
)
def test_a_fault_in_tiled_names_its_cell(edit, message):
    level = tiled_text()
    edit(level["layers"][0]["data"], level["layers"][1]["objects"])
    (fault,) = read("a.tmj", level)[1]
    assert message in fault.message


def test_walls_on_another_layer_are_pointed_out_unless_no_layer_is_the_maze():
    level = tiled_text()
    level["layers"].append(
        {"type": "tilelayer", "name": "more", "width": 3, "height": 2, "data": [0] * 5 + [2]}
    )
    drawn, (doubt,) = read("a.tmj", level)
    assert drawn.rows[0] == "332" and "`more` has a wall on the east side of cell 0,0" in doubt.message
    level["layers"][0]["name"] = "renamed"
    assert read("a.tmj", level)[0].rows[0] == "232"


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_never_unpacked_past_its_limit(compression):
    level = tiled_text()
    level["layers"][0].update(compression=compression, data=packed([2] * 100_000, compression))
    assert "its data is not 7x5 tiles" in read("a.tmj", level)[1][0].message
    level["layers"][0].update(width=3000, height=3000)
    assert "limit of 2,000,000 tiles" in read("a.tmj", level)[1][0].message


def test_a_tileset_outside_the_root_is_refused():
    level = tiled_text() | {"tilesets": [{"firstgid": 1, "source": "../../a.tsx"}]}
    assert [each.code for each in read("a.tmj", level)[1]] == ["use-outside-root"]


def test_the_path_is_relative_to_the_file_that_names_it():
    files = {
        "m.play": 'use "levels/base.play"\nmatch m { extends: base }\nmatch n { extends: base\n maze.map: none }',
        "levels/base.play": 'match base {\n template: yes\n maze.map: "a.txt"\n}',
        "levels/a.txt": TEXT,
    }
    tables = checked(files).tables
    assert (tables.get(Match, "m").maze.width, tables.get(Match, "n").maze.width) == (3, 15)


def test_an_edit_to_the_map_is_seen_and_the_map_is_never_written_over(tmp_path):
    write_files(tmp_path, {"m.play": 'match m { maze.map: "a.txt" }', "a.txt": TEXT})
    assert "bad-map" not in playproof("check", tmp_path).out
    assert playproof("maze", tmp_path / "m.play", "-o", tmp_path / "a.txt").status == 2
    assert (tmp_path / "a.txt").read_text() == TEXT
    (tmp_path / "a.txt").write_text(TEXT.replace("T", "?"))
    assert "bad-map" in playproof("check", tmp_path).out


def test_watching_notices_a_change_to_a_tileset(tmp_path):
    level = tiled_text() | {"tilesets": [{"firstgid": 1, "source": "a.tsx"}]}
    write_files(
        tmp_path, {"m.play": 'match m { maze.map: "a.tmj" }', "a.tmj": json.dumps(level), "a.tsx": TSX}
    )
    reader = WatchingReader()
    assert build([tmp_path / "m.play"], reader=reader).ok and reader.changed() is None
    (tmp_path / "a.tsx").write_text(TSX + "\n\n")
    assert reader.changed().name == "a.tsx"


def test_a_pinned_seed_gives_every_match_the_maze_that_was_drawn_for_it(tmp_path):
    pinned = small("maze.seed: 3")
    assert {lay_out(pinned.maze, seed).digest for seed in range(3)} == {LAYOUT.digest}
    drawn = playproof("maze", on_disk(tmp_path), "--seed", 3).out
    assert playproof("maze", on_disk(tmp_path, "maze.seed: 3"), "--seed", 9).out == drawn


def test_a_replay_on_a_drawn_map_plays_back_and_damaged_tables_are_refused():
    drawn = read("a.txt", TEXT)[0]
    table = match(maze=replace(match().maze, **drawn.numbers(), map=drawn))
    assert play_back(table, Recording(table, 5).replay()).state.layout == drawn.layout
    for damage in ({"rows": ()}, {"rows": ("311", "110")}, {"exits": (6,)}, {"doors": ((0, 4),)}):
        broken = match(table, maze__map=replace(drawn, **damage))
        assert any("`maze.map` cannot be played" in fault for fault in faults(broken))
        with pytest.raises(Refused):
            Recording(broken, 0)
