"""`play`, by typed commands and by keys."""

import json
from itertools import pairwise

import pytest

from playproof.cli.maze.terminal.bot_match import BotMatch
from playproof.cli.maze.terminal.keyboard import keys_in
from playproof.cli.maze.terminal.live import frame, press
from playproof.cli.maze.terminal.seats import Steering
from playproof.maze.drawing.picture import Picture
from playproof_runtime.maze import EAST, NORTH, set_up
from playproof_runtime.maze.play.grid import DIRECTIONS
from tests.compiler.maze.matches import on_disk, small
from tests.compiling import playproof

HARMLESS = ("trapper.speed: 1mm/s", "trapper { ability scan {} }")


def test_the_seeker_walks_out_and_the_replay_and_the_test_hold(tmp_path):
    path, replay, test = on_disk(tmp_path, *HARMLESS), tmp_path / "replay.json", tmp_path / "played.play"
    picture = Picture.of(set_up(small(*HARMLESS), 2).layout, "")
    route = next(way for way in picture.routes() if picture.layout.trapper_spawn not in way)[::-1]
    moves = [DIRECTIONS[picture.grid.direction(*pair)] for pair in pairwise(route)]
    options = ("--seed", 2, "--replay", replay, "--save-test", test)
    ran = playproof("play", path, *options, stdin="\n".join(["sprint", *moves]))
    assert (ran.status, "You win" in ran.out) == (0, True)
    assert "reaching an exit" in playproof("verify", path, replay).out
    assert "outcome == exit" in test.read_text()
    assert playproof("test", test).status == 0


def test_the_trapper_uses_abilities_and_waits_for_the_end(tmp_path):
    replay = tmp_path / "replay.json"
    typed = "scan\nscan\ndecoy 3,1\nlock\nwait 5min\n"
    out = playproof("play", on_disk(tmp_path), "--as", "trapper", "--replay", replay, stdin=typed).out
    for words in ("(scan)", "No scan: it is not ready", "You use decoy at 3,1", "You use lock."):
        assert words in out
    assert json.loads(replay.read_text())["outcome"] is not None


@pytest.mark.parametrize("line", ["jump", "north 0", "wait soon", "trap", "face up", "\x1b[2J"])
def test_a_bad_command_costs_no_time(tmp_path, line):
    ran = playproof("play", on_disk(tmp_path), stdin=line + "\n")
    assert (ran.status, "You left after 0s" in ran.out, "\x1b" in ran.out) == (0, True, False)


@pytest.mark.parametrize("options", [("--style", "rush"), ("--replay", "."), ("--replay", "yard.play")])
def test_wrong_options_are_refused_before_play(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    ran = playproof("play", on_disk(tmp_path), *options)
    assert (ran.status, ran.out) == (2, "")


def test_neither_side_starts_knowing_the_other():
    seeker, trapper = (
        BotMatch(small("maze.separation: 24m"), 1, role, None, "regular") for role in ("seeker", "trapper")
    )
    scene = seeker.seat.scene()
    assert list(scene.known) == [scene.centre]
    assert not set("TE") & set("".join(scene.marks.values()))
    assert "S" not in "".join(trapper.seat.scene().marks.values())


def test_keys_pressed_together_all_count():
    game = BotMatch(small(), 1, "trapper", None, "regular")
    for key in keys_in("2\x1b[A3L4 "):
        press(game.seat, key)
    for _ in range(3):
        game.tick()
    assert [name for name, times in game.statistics().uses.items() if times][-3:] == [
        "scan",
        "lock",
        "decoy",
    ]
    assert keys_in("\x1b[A\x1bOCq") == ["up", "right", "q"]


def test_an_early_turn_waits_for_its_opening():
    steering = Steering()
    steering.steer(EAST)
    assert steering.move(1 << EAST) == EAST
    steering.steer(NORTH)
    assert [steering.move(openings) for openings in (0b0010, 0b0011, 0b0100)] == [EAST, NORTH, None]


def test_a_large_maze_scrolls_to_fit():
    game = BotMatch(small("maze.width: 40", "maze.height: 40"), 1, "trapper", None, "regular")
    lines = frame(game, 80, 24, is_paused=True).plain.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert any("@" in line for line in lines[2:-5])


@pytest.mark.parametrize("role", ["seeker", "trapper"])
def test_the_legend_has_every_barrier(tmp_path, role):
    out = playproof("play", on_disk(tmp_path), "--as", role).out
    assert "d door, X locked, v vault, s slide" in " ".join(out.split())
