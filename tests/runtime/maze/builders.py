"""Matches and hand-drawn mazes for tests. `DEFAULT` holds the default of every field."""

from playproof_runtime.maze import tables as t
from playproof_runtime.maze.variants import with_value

DEFAULT = t.Match(
    id="wood",
    title="Wood",
    meta={},
    tick=30,
    timer=240_000,
    maze=t.Maze(
        generator="wilson",
        width=15,
        height=15,
        cell=4000,
        loops=120_000,
        exits=2,
        route=(80_000, 160_000),
        separation=8000,
        doors=8,
        obstacles=6,
        shadow_nodes=5,
        cameras=4,
        camera_range=12_000,
        meta={},
    ),
    seeker=t.Seeker(
        stamina=6000,
        recovery=12_000,
        second_wind=250_000,
        hearing=12_000,
        sneak=t.Gait(speed=2200, noise=0, meta={}),
        walk=t.Gait(speed=4500, noise=12_000, meta={}),
        sprint=t.Gait(speed=9000, noise=32_000, meta={}),
        flashlight=t.Flashlight(range=16_000, glow=20_000, meta={}),
        dash=t.Dash(distance=6000, duration=200, cooldown=10_000, noise=16_000, meta={}),
        vault=t.Crossing(duration=600, noise=16_000, meta={}),
        slide=t.Crossing(duration=400, noise=8000, meta={}),
        meta={},
    ),
    trapper=t.Trapper(
        speed=3500,
        reach=1000,
        sight=8000,
        heatmap=t.Heatmap(fade=6000, zone=12_000, meta={}),
        trap=t.Ability(cooldown=20_000, duration=4000, limit=3, range=12_000, meta={}),
        scan=t.Ability(cooldown=30_000, duration=2000, limit=None, range=None, meta={}),
        lock=t.Ability(cooldown=25_000, duration=8000, limit=1, range=None, meta={}),
        decoy=t.Ability(cooldown=20_000, duration=5000, limit=None, range=None, meta={}),
        teleport=t.Ability(cooldown=25_000, duration=2000, limit=None, range=0, meta={}),
        meta={},
    ),
    comeback=t.Comeback(
        after=2,
        buffs=(t.Buff("seeker.stamina", 250_000, 0), t.Buff("trapper.speed", 100_000, 0)),
        meta={},
    ),
    network=t.Network(repeat=250, meta={}),
    balance=None,
)


def match(base=DEFAULT, **changes):
    """`match(maze__width=5)` is the default match with `maze.width` changed."""
    for path, value in changes.items():
        base = with_value(base, path.replace("__", "."), value)
    return base
