"""Prediction over the simulated link."""

import json
import random

import pytest

from playproof.maze.balance import Link, Players
from playproof.maze.balance.link import Connection, play_over
from playproof_runtime.maze import EAST, SeekerInput, TrapperInput, set_up, statistics
from playproof_runtime.maze.bots import play_match
from playproof_runtime.maze.play.grid import OPEN_SIDES
from tests.compiler.maze.matches import SMOKE_AND_TAR, on_disk, small
from tests.compiling import playproof
from tests.runtime.maze.builders import ability, corridor, match

BAD = Link(latency=150, jitter=50, loss=50_000)
IDLE = TrapperInput()


def tick(connection, seeker, trapper=IDLE):
    connection.tick({"seeker": seeker, "trapper": trapper}.get)


def hold(connection, ticks, wish):
    for _ in range(ticks):
        if not connection.state.outcome:
            tick(connection, wish)


@pytest.mark.parametrize("link", [Link(), Link(trapper_latency=0), Link(None, trapper_latency=0)])
def test_a_perfect_link_changes_nothing(link):
    yard = small()
    for seed in range(12):
        state, lineup = set_up(yard, seed), Players().lineup(seed)
        play_over(link, state, lineup)
        assert statistics(state) == play_match(yard, seed, lineup)


@pytest.mark.parametrize("link", [BAD, Link(300, 300, 600_000)])
def test_the_client_converges_after_any_play(link):
    corrections = 0
    for seed in range(6):
        chance = random.Random(seed)
        connection = Connection(set_up(match(maze__separation=40_000), seed), link)
        line = connection.lines["seeker"]
        client, state = line.client, connection.state
        for _ in range(15):
            move = chance.choice(OPEN_SIDES[state.layout.chart.grid.openings[client.body.cell]])
            hold(connection, chance.randrange(1, 20), SeekerInput(move, "sprint", dash=chance.random() < 0.2))
        hold(connection, 400, SeekerInput())  # until stamina and cooldowns are at rest
        assert (state.outcome, client.body) == (None, state.seeker)
        corrections += len(line.corrections)
    assert corrections > 0


def run_down_the_corridor(trap):
    state = corridor("T . S . . . . . . . . . . . . . . . . . E", trapper__trap__range=None)
    connection = Connection(state, BAD)
    hold(connection, 30, SeekerInput(light=True, face=EAST))
    tick(connection, SeekerInput(light=True), TrapperInput(ability="trap", target=5) if trap else IDLE)
    hold(connection, 100, SeekerInput(EAST, light=True))
    return connection


def test_an_unseen_trap_causes_a_correction():
    assert run_down_the_corridor(trap=False).lines["seeker"].corrections == []
    connection = run_down_the_corridor(trap=True)
    (correction,) = connection.lines["seeker"].corrections
    assert correction.cause == "trap"
    assert 4500 * 0.25 < correction.distance < 4500 * 0.55  # a walk for about one round trip
    assert connection.lines["seeker"].client.body.place() == connection.state.seeker.place()


def test_the_trappers_client_moves_at_once_and_is_corrected_by_an_unseen_snare():
    snare = ability("snare", "hold", target="cell", trigger="entry")
    state = corridor("T . . . . . . .#S E", seeker__abilities=(snare,))
    connection = Connection(state, Link(None, trapper_latency=150))
    line = connection.lines["trapper"]
    tick(connection, SeekerInput(), TrapperInput(EAST))
    assert (line.client.body.offset > 0, state.tick) == (True, 0)
    for number in range(90):
        tick(
            connection,
            SeekerInput(ability="snare", target=2) if number == 9 else SeekerInput(),
            TrapperInput(EAST),
        )
    hold(connection, 20, SeekerInput())
    assert [correction.cause for correction in line.corrections] == ["trap"]
    assert line.client.body.place() == state.trapper.place()


def test_each_role_has_a_latency_of_its_own(tmp_path):
    options = ("--seeker-latency", "50ms", "--trapper-latency", "200ms", "--loss", "20%", "--format", "json")
    ran = playproof("simulate", on_disk(tmp_path, *SMOKE_AND_TAR), "--matches", 3, "--workers", 1, *options)
    network = json.loads(ran.out)["network"]
    assert (network["latency_ms"], network["trapper_latency_ms"]) == (50, 200)
    assert list(network["corrections_by_role"]) == ["seeker", "trapper"] and network["corrections"]


def test_a_dead_link_leaves_the_seeker_standing():
    state = set_up(small("timer: 15s"), 1)
    connection = play_over(Link(loss=1_000_000), state, Players().lineup(0))
    assert (state.seeker.cell, connection.lines["seeker"].server.missed) == (
        state.layout.seeker_spawn,
        state.tick,
    )
