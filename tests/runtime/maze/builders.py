"""Matches and drawn mazes for tests. `DEFAULT` holds the default of every field."""

from dataclasses import replace

from playproof_runtime.maze import SeekerInput, TrapperInput, set_up, step
from playproof_runtime.maze.play import tables as t
from playproof_runtime.maze.play.faults import ability_fault
from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid
from playproof_runtime.maze.play.inputs import SEEKER_IDLE, TRAPPER_IDLE
from playproof_runtime.maze.play.layout import Chart, Layout, Obstacle
from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.variants import with_value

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
        hearing=16_000,
        sneak=t.Gait(speed=2200, noise=0, meta={}),
        walk=t.Gait(speed=4500, noise=12_000, meta={}),
        sprint=t.Gait(speed=9000, noise=32_000, meta={}),
        flashlight=t.Flashlight(range=16_000, glow=12_000, meta={}),
        dash=t.Dash(distance=6000, duration=200, cooldown=10_000, noise=16_000, meta={}),
        vault=t.Crossing(duration=600, noise=16_000, meta={}),
        slide=t.Crossing(duration=400, noise=8000, meta={}),
        meta={},
    ),
    trapper=t.Trapper(
        speed=3500,
        reach=1000,
        sight=8000,
        heatmap=t.Heatmap(fade=6000, zone=12_000, floor=0, meta={}),
        trap=t.Ability(cooldown=20_000, duration=4000, limit=3, range=8000, meta={}),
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


def drawn(picture, **changes):
    """A state on a maze drawn as text: cells at odd rows and columns, their sides between them.

    Cells: `S` Seeker, `T` Trapper, `E` exit, `N` shadow node, `C` camera, `t` Trapper on a node.
    Sides: `#` wall, `D` door, `V` vault, `L` slide.
    """
    rows = [row.strip() for row in picture.strip().splitlines()]
    width, height = len(rows[0]) // 2, len(rows) // 2
    grid, sides = Grid.walled(width, height), {}
    marks = [rows[2 * y + 1][2 * x + 1] for y in range(height) for x in range(width)]
    for passage in Grid.unwalled(width, height).passages():
        (y, x), (other_y, other_x) = (divmod(cell, width) for cell in passage)
        if (mark := rows[y + other_y + 1][x + other_x + 1]) != "#":
            grid.open(*passage)
            sides[passage] = mark

    def cells(letters):
        return tuple(cell for cell, mark in enumerate(marks) if mark in letters)

    kinds = {"V": "vault", "L": "slide"}
    doors = tuple(passage for passage, mark in sides.items() if mark == "D")
    obstacles = tuple(Obstacle(passage, kinds[mark]) for passage, mark in sides.items() if mark in kinds)
    chart = Chart(grid, cells("E"), doors, obstacles, cells("Nt"), cells("C"))
    table = match(maze__width=width, maze__height=height, **changes)
    return set_up(table, 0, Layout(chart, cells("S")[0], cells("Tt")[0]))


def corridor(cells, **changes):
    """One row, drawn without its outer walls: `corridor("S . .D. T")`."""
    wall = "#" * (len(cells) + 2)
    return drawn(f"{wall}\n#{cells}#\n{wall}", **changes)


def crowded(random):
    """A small match with random numbers, in which bodies meet and every ability comes up often."""
    pick = random.choice
    table = match(
        tick=pick([1, 3, 7, 30, 60]),
        timer=pick([20_000, 60_000]),
        maze__generator=pick(["wilson", "prim"]),
        maze__width=pick([4, 6]),
        maze__height=pick([4, 5]),
        maze__cell=pick([1001, 2500, 4000]),
        maze__route=None,
        maze__separation=0,
        maze__exits=1,
        maze__loops=pick([0, 400_000]),
        maze__obstacles=4,
        maze__cameras=1,
        maze__camera_range=4000,
        seeker__stamina=pick([700, 3000]),
        seeker__recovery=pick([900, 5000]),
        seeker__dash__cooldown=pick([100, 2000]),
        seeker__slide=pick([None, DEFAULT.seeker.slide]),
        trapper__reach=pick([0, 300, 1000, 2600]),
        trapper__teleport__range=pick([0, None]),
    )
    for name in RELEASED:
        timing = {
            f"trapper__{name}__cooldown": pick([500, 3000]),
            f"trapper__{name}__duration": pick([300, 2000]),
        }
        table = match(table, **timing)
    return table


def ability(id, *effects, **changes):
    """By default it lasts a second, and its strength is a half."""
    return replace(t.Ability(5000, 1000, None, None, {}, id, effects=effects, strength=500_000), **changes)


def with_random_abilities(random, table):
    pick = random.choice
    for role in t.ROLES:
        rows = []
        while len(rows) < 4:
            row = ability(
                f"own{len(rows)}",
                *random.sample(t.EFFECTS, pick([1, 1, 2, 3])),
                target=pick(["self", "cell", "cell", "door", "node"]),
                trigger=pick(["use", "use", "entry"]),
                strength=pick([0, 333_333, 1_000_000]),
                duration=pick([1, 700, 3000]),
                cooldown=pick([500, 4000]),
                limit=pick([None, 1, 2]),
                range=pick([None, 0, 5000, 9000]),
            )
            rows += [] if ability_fault(table, role, row) else [row]
        table = with_value(table, f"{role}.abilities", tuple(rows))
    return table


def random_inputs(random, state):
    """Mostly legal, often not."""
    pick, chart = random.choice, state.layout.chart

    def move(body):
        return pick([None, random.randrange(4), *OPEN_SIDES[chart.grid.openings[body.cell]] * 3])

    ability = pick([None] * 10 + list(RELEASED))
    targets = {"lock": range(-1, len(chart.doors)), "teleport": chart.shadow_nodes}
    near_seeker = [None, 10**6, *chart.grid.neighbours(state.seeker.cell)]
    seeker = SeekerInput(
        move=move(state.seeker),
        gait=pick(t.GAITS),
        light=pick([True, False]),
        face=pick([None, None, random.randrange(4)]),
        dash=random.random() < 0.15,
    )
    inputs = [seeker, TrapperInput(move(state.trapper), ability, pick(targets.get(ability, near_seeker)))]
    for place, role in enumerate(t.ROLES if state.rules.has_own_abilities else ()):
        if random.random() < 0.3:
            power, cell = pick(list(state.rules.powers[role].values())), state.body(role).cell
            aim = pick(
                [cell, *chart.grid.neighbours(cell), *chart.grid.neighbours(state.body(t.OTHER[role]).cell)]
            )
            target = state.kits[role].target_near(state.rules, power, cell, aim)
            inputs[place] = replace(inputs[place], ability=power.id, target=target)
    return tuple(inputs)


def play(state, ticks, seeker=SEEKER_IDLE, trapper=TRAPPER_IDLE):
    """Holds both inputs tick by tick, and gives the first tick of each kind of event."""
    first = {}
    for _ in range(ticks):
        if not state.outcome:
            step(state, seeker, trapper)
            first = {**{event.kind: state.tick for event in state.events}, **first}
    return first


def use(state, ability, target=None):
    """One tick in which the Trapper tries an ability. Gives the reason why it was ignored, if it was."""
    step(state, SEEKER_IDLE, TrapperInput(None, ability, target))
    return state.ignored[0].reason if state.ignored else None
