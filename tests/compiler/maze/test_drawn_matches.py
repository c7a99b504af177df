"""Whole matches on drawn maps: the content that ships, and the other commands."""

from random import Random

from playproof.build.building import build
from playproof.maze.balance import simulate
from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import text
from playproof_runtime.maze import Match
from playproof_runtime.maze.bots import Lineup, play_match
from tests.compiler.maze.test_proofs import random_level
from tests.compiling import checked, playproof, write_files
from tests.shared import ROOT

MAP = "+---+---+---+\n| S     d E |\n+   +   +---+\n|     T   E |\n+---+---+---+\n"


def test_the_glass_works_has_no_fault_and_is_inside_its_band():
    result = build([ROOT / "cases/matches/glass_works.play"])
    simulation = simulate(result.tables.get(Match))
    assert (result.diagnostics, simulation.measurement.standing) == ((), "inside")
    assert all(simulation.uses[id] for id in ("steam", "marbles", "shards", "shutter", "flue"))


def test_the_toll_bridge_has_a_choke_point():
    (finding,) = build([ROOT / "gallery/toll_bridge.play"]).diagnostics
    assert (finding.code, "wins every match" in finding.notes[1]) == ("choke-point", True)


def test_bots_play_maps_with_sealed_cells_and_inner_exits():
    for seed in range(30):
        drawing = text(Picture.of(random_level(Random(seed), 4, 4, 10, 0, 0).layout, ""))
        content = 'match m {\n timer: 20s\n maze.map: "a.txt"\n}'
        match = checked({"m.play": content, "a.txt": drawing}).tables.get(Match)
        assert play_match(match, seed, Lineup.mixed(seed)).outcome


def test_a_house_rule_reads_the_size_of_the_drawn_map():
    rule = 'rule wide {\n each: match\n require: maze.width > 3\n message: "too narrow"\n}\n'
    found = checked({"m.play": rule + 'match m { maze.map: "a.txt" }', "a.txt": MAP}).diagnostics
    assert "wide" in [each.code for each in found]


def test_compiled_tables_need_no_map_file(tmp_path):
    write_files(tmp_path, {"m.play": 'match m { maze.map: "a.txt" }', "a.txt": MAP})
    assert playproof("compile", tmp_path / "m.play", "-o", tmp_path / "t.json").status == 0
    (tmp_path / "a.txt").unlink()
    assert MAP in playproof("maze", tmp_path / "t.json").out
    assert "has a drawn map" in playproof("maze", tmp_path / "t.json", "--size", "5x5").err


def test_a_trapper_who_is_walled_in_is_reported_unless_a_jump_leads_out():
    drawing = "+---+---+---+---+\n| S       E | T |\n+---+---+---+---+\n"
    leap = "trapper { ability leap { target: cell\n effect: jump\n duration: 3s } }"
    for lines, is_walled_in in (("", True), (leap, False)):
        result = checked({"m.play": f'match m {{ maze.map: "a.txt"\n {lines} }}', "a.txt": drawing})
        assert (
            result.ok and ("walled-in-trapper" in [each.code for each in result.diagnostics]) == is_walled_in
        )
