"""The `maze` command. Each format is read back, and must give the maze that the match plays on."""

import json
from xml.etree import ElementTree

import pytest
import pytiled_parser

from playproof.maze.drawing.svg import CELL
from playproof_runtime.maze import set_up
from tests.compiler.maze.matches import on_disk, small
from tests.compiling import playproof

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def yard(tmp_path):
    return on_disk(tmp_path, "maze.height: 5")


@pytest.fixture(scope="module")
def layout():
    return set_up(small("maze.height: 5"), 4).layout


def passages_where(is_open, width=7, height=5):
    """`is_open` is given a side's place on a grid of twice the size, with cells at odd places."""
    cells = [(y * width + x, 2 * x + 1, 2 * y + 1) for y in range(height) for x in range(width)]
    east = {(cell, cell + 1) for cell, x, y in cells if is_open(x + 1, y)}
    return sorted(east | {(cell, cell + width) for cell, x, y in cells if is_open(x, y + 1)})


def test_json_is_a_line_for_each_seed(yard, layout):
    lines = playproof("maze", yard, "--seed", 3, "--count", 2, "--format", "json").out.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == [3, 4]
    assert json.loads(lines[1]) == {**layout.to_json(), "seed": 4}


@pytest.mark.parametrize("generator", ["wilson", "prim"])
def test_a_bare_maze_is_a_tree_unless_it_has_loops(generator):
    arguments = ("maze", "--generator", generator, "--size", "4x3", "--format", "json")
    maze = json.loads(playproof(*arguments).out)
    assert (maze["width"], maze["height"], len(maze["passages"])) == (4, 3, 11)
    assert len(json.loads(playproof(*arguments, "--loops", "100%").out)["passages"]) == 17


def test_text(yard, layout):
    title, *rows, legend = playproof("maze", yard, "--seed", 4).out.splitlines()
    assert passages_where(lambda x, y: rows[y][2 * x] not in "|-") == list(layout.chart.grid.passages())
    y, x = divmod(layout.seeker_spawn, 7)
    assert (title, rows[2 * y + 1][4 * x + 2], legend[:8]) == ("Yard, seed 4", "S", "S Seeker")


def test_the_smallest_maze():
    assert playproof("maze", "--size", "1x1").out.splitlines()[1:] == ["+---+", "|   |", "+---+"]


def test_svg(yard, layout):
    sheet = ElementTree.fromstring(playproof("maze", yard, "--seed", 4, "--format", "svg").out)
    walls = set()
    for stroke in sheet.find(f"{SVG}g/{SVG}path").get("d").split("M")[1:]:
        x, y, length = (2 * int(part) // CELL for part in stroke.replace("h", " ").replace("v", " ").split())
        walls |= {(x + step, y) if "h" in stroke else (x, y + step) for step in range(length)}
    assert passages_where(lambda x, y: (x, y) not in walls) == list(layout.chart.grid.passages())


def test_a_title_stays_text_in_svg(tmp_path):
    title = "<script>&</svg>"
    (tmp_path / "m.play").write_text(f'match m "{title}" {{ maze.width: 3\n maze.height: 3 }}')
    assert playproof("maze", tmp_path / "m.play", "--count", 3, "-o", tmp_path / "m.svg").status == 0
    captions = [text.text for text in ElementTree.parse(tmp_path / "m.svg").iter(f"{SVG}text")]
    assert all(f"{title}, seed {seed}" in captions for seed in range(3))


def test_tiled_maps_load(yard, layout, tmp_path):
    assert playproof("maze", yard, "--seed", 3, "--count", 2, "-o", tmp_path / "out/map.tmj").status == 0
    loaded = pytiled_parser.parse_map(tmp_path / "out/map-4.tmj")
    tiles, things = loaded.layers
    assert passages_where(lambda x, y: tiles.data[y][x] == 1) == list(layout.chart.grid.passages())
    exits = [thing.coordinates for thing in things.tiled_objects if thing.name == "exit"]
    assert tuple(y // 32 * 7 + x // 32 for x, y in exits) == layout.chart.exits
    assert (tmp_path / "out" / loaded.tilesets[1].image.name).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments",
    [
        "--size 0x3",
        "--size 3",
        "--size 9999x9999",
        "--loops 40",
        "--count 0",
        "--id m",
        "--format svg --count 999",
    ],
)
def test_wrong_calls_are_refused(arguments):
    ran = playproof("maze", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert arguments.split()[-2] in ran.err
