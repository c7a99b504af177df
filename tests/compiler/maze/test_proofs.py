"""The proofs on a maze, against play in the runtime: every input on tiny maps, and greedy or random ones on others."""

import json
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from playproof.maze.proof.arrivals import Arrival
from playproof.maze.proof.proofs import KINDS, Proofs
from playproof.maze.proof.runs import run
from playproof_runtime.maze import SeekerInput, TrapperInput, set_up, step
from playproof_runtime.maze.play import tables as t
from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid
from playproof_runtime.maze.play.layout import Chart, Layout, Obstacle
from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.rules import rules_of
from tests.compiler.maze.matches import on_disk, source
from tests.compiling import checked, codes, playproof
from tests.runtime.maze.builders import match

BLINK = "seeker { ability blink {\n target: cell\n effect: jump\n range: 8m\n duration: 100ms\n} }"


def findings(drawing, *lines):
    text = "\n".join(["match m {", 'maze.map: "a.txt"', *lines, "}"])
    return {each.code: each for each in checked({"m.play": text, "a.txt": drawing}).diagnostics}


def row(cells):
    wall = "+---" * (len(cells) // 4) + "+"
    return f"{wall}\n{cells}\n{wall}"


def own(role, *fields):
    return "\n".join([f"{role} {{ ability own {{", *fields, "} }"])


def test_a_choke_point_is_drawn_with_both_routes():
    found = findings(row("| S           T       E |"))["choke-point"]
    assert found.notes[:2] == (
        "the Trapper starts there, and the Seeker needs at least 0.66s",  # 6m by dash, then 4m at 9m/s
        "a Trapper who waits at its centre wins every match",
    )
    assert "    0 | S*  *   *   T!  *   E |" in found.notes


def test_a_jump_goes_over_a_wall_and_past_a_choke_point():
    walled, guarded = row("| S     | E   T |"), row("| S       T       E |")
    assert "unreachable-exit" in findings(walled) and "unreachable-exit" not in findings(walled, BLINK)
    assert "choke-point" in findings(guarded) and "choke-point" not in findings(guarded, BLINK)


def test_an_obstacle_shuts_out_only_a_seeker_who_cannot_pass_it():
    drawing = row("| T   S v E |")
    assert "unreachable-exit" not in findings(drawing)
    found = findings(drawing, "seeker.vault.enabled: no")["unreachable-exit"]
    assert "cannot pass the vault on the east side of cell 1,0" in found.notes[0]


@pytest.mark.parametrize("between", ["d", " ", "s"])
def test_the_obstacle_is_named_even_beyond_another_exit(between):
    found = findings(row(f"| T   S   E {between}   v E |"), "seeker.vault.enabled: no")["unreachable-exit"]
    assert found.notes[0] == "they cannot pass the vault on the east side of cell 3,0"


@pytest.mark.parametrize(
    ("cells", "fields", "is_caught"),
    [
        ("| T           S   E |", ("target: cell", "range: 8m"), False),
        ("| T           S   E |", ("target: cell", "range: 12m"), True),
        ("| T   N      SN   E |", ("target: node", "range: 0m"), False),
        ("| TN         SN   E |", ("target: node", "range: 0m"), True),
    ],
)
def test_only_a_jump_that_the_rules_allow_catches_the_seeker_at_the_spawn(cells, fields, is_caught):
    jump = own("trapper", "effect: jump", "duration: 100ms", *fields)
    assert ("spawn-capture" in findings(row(cells), jump)) == is_caught


def test_an_ability_that_lacks_a_door_on_a_drawn_map_is_not_sent_to_the_generator():
    found = findings(row("| T   S   E |"), "trapper.lock.duration: 5s")["idle-ability"]
    assert found.help.startswith("add what it needs to the map")


def test_a_dash_that_cuts_through_a_door_is_not_taken_for_the_way_round_it():
    drawing = """
        +---+---+---+---+---+---+---+
        | T     | S     d         E |
        +---+---+---+   +   +---+---+
                    |       |
                    +---+---+"""
    lock = own("trapper", "target: door", "effect: block")
    found = findings(drawing, lock, "maze.cell: 50cm", "trapper.reach: 10cm")["unstoppable-exit"]
    assert (
        "in 0.34s" in found.message
    )  # 2.75m round the door at 9m/s is ten ticks; a dash through it takes two


def test_the_route_to_a_walled_off_exit_is_drawn_to_its_last_cell():
    found = findings(row("| T   S     | E |"))["unreachable-exit"]
    assert "in cell 2,0" in found.notes[0] and "| T   S*  * | E!|" in "".join(found.notes)


def test_a_node_helps_only_once_it_has_been_seen():
    teleport = own("seeker", "target: node", "effect: jump", "range: 0m")
    assert "unreachable-exit" in findings(row("| T  SN | N   E |"), teleport)


def test_the_timer_is_judged_to_the_tick():
    drawing, slow = row("| T   S" + "    " * 9 + "   E |"), ("seeker.dash.enabled: no", "tick: 10Hz")
    assert "exit-too-far" not in findings(drawing, *slow, "timer: 4.3s")  # 38m at 9m/s is 4.22s
    assert "it takes at least 4.3s" in findings(drawing, *slow, "timer: 4.2s")["exit-too-far"].message


@pytest.mark.parametrize(
    ("fields", "stops"),
    [
        (("effect: reveal",), False),
        (("effect: hold",), True),
        (("effect: slow", "range: 8m"), False),
        (("effect: slow", "range: 20m"), True),
        (("target: door", "effect: block"), True),
        (("target: door", "effect: block", "range: 8m"), False),
        (("target: node", "effect: block"), False),
        (("target: cell", "effect: block", "range: 8m"), False),
        (("target: cell", "effect: sound"), False),
        (("target: cell", "trigger: entry", "effect: hold"), True),
        (("target: cell", "effect: jump", "duration: 100ms"), True),
        (("target: cell", "effect: jump", "duration: 3s"), False),
        (("effect: haste", "strength: 1000%"), True),
    ],
)
def test_what_can_stop_the_seeker_goes_by_effects(fields, stops):
    found = findings(row("| T   N           S     d             E |"), own("trapper", *fields))
    assert ("unstoppable-exit" not in found) == stops


def test_an_unstoppable_route_need_not_be_the_shortest():
    drawing = """
        +---+---+---+---+---+---+---+---+
        | T                       S d E |
        +---+---+---+---+---+---+   +   +
                                |       |
                                +---+---+"""
    assert any("| *   * |" in note for note in findings(drawing)["unstoppable-exit"].notes)


def test_simulate_names_seeds_that_check_then_finds_the_fault_in(tmp_path):
    lines = (
        "maze.loops: 0%",
        "maze.doors: 0",
        "trapper.lock.enabled: no",
        "maze.exits: 1",
        "trapper.speed: 7m/s",
    )
    assert codes(source(*lines)) == []
    ran = playproof(
        "simulate", on_disk(tmp_path, *lines), "--matches", 20, "--workers", 1, "--format", "json"
    )
    faults = json.loads(ran.out)["mazes"]["faults"]
    found = [set(codes(source(*lines, f"maze.seed: {seed}"))) for seed in range(20)]
    for kind in KINDS:
        seeds = [seed for seed in range(20) if kind in found[seed]]
        assert (faults[kind]["share"], faults[kind]["seed"]) == (len(seeds) / 20, min(seeds, default=None))
    assert faults["choke-point"]["share"] and faults["unstoppable-exit"]["share"]


def random_ability(random, id):
    pick = random.choice
    effect = pick(["hold", "slow", "haste", "block", "jump", "jump"])
    places = {"jump": ["cell", "node"], "block": ["cell", "door", "node"]}
    target = pick(places.get(effect, ["self", "cell", "door", "node"]))
    trigger = "use" if target == "self" else pick(["use", "use", "entry"])
    timing = (pick([1000, 9000]), pick([500, 1500]), 1, pick([0, 4000, 6000]), {})
    return t.Ability(*timing, id, id, target, trigger, (effect,), 500_000 * (effect in ("slow", "haste")))


def random_level(random, width, height, tick, seeker_abilities, trapper_abilities):
    pick, grid = random.choice, Grid.unwalled(width, height)
    spawn, trapper_spawn, *exits = random.sample(range(width * height), pick([3, 4]))
    for passage in list(grid.passages()):
        if random.random() < 0.25 and (spawn not in passage or len(grid.neighbours(spawn)) > 1):
            grid.close(*passage)
    door, *blocked = random.sample(passages := list(grid.passages()), min(2, len(passages)))
    nodes = tuple(random.sample(range(width * height), 2))
    chart = Chart(grid, tuple(exits), (door,), tuple(Obstacle(each, "vault") for each in blocked), nodes, ())
    table = match(
        tick=tick,
        timer=8000,
        maze__width=width,
        maze__height=height,
        comeback=None,
        **{f"trapper__{name}": None for name in RELEASED},
        seeker__stamina=pick([1000, 3000]),
        seeker__recovery=1000,
        seeker__walk__speed=2000,
        seeker__sneak__speed=2000,
        seeker__sprint__speed=4000,
        seeker__dash=pick([None, t.Dash(4000, 1000, 3000, 0, {})]),
        seeker__vault=pick([None, t.Crossing(1000, 0, {})]),
        trapper__speed=pick([2000, 4000]),
    )
    seeker = tuple(random_ability(random, f"s{number}") for number in range(seeker_abilities))
    trapper = tuple(random_ability(random, f"t{number}") for number in range(trapper_abilities))
    table = replace(
        table,
        seeker=replace(table.seeker, abilities=seeker),
        trapper=replace(table.trapper, abilities=trapper),
    )
    return Proofs(rules_of(table), Layout(chart, spawn, trapper_spawn))


def uses(state, role):
    kit, body = state.kits[role], state.body(role)
    for power in state.rules.powers[role].values():
        for target in [None] if power.target == "self" else state.rules.cells:
            if not kit.objection(state.rules, body.cell, body.held, power.id, target):
                yield power.id, target


def every_input(state, role):
    moves = [None, *OPEN_SIDES[state.layout.chart.grid.openings[state.body(role).cell]]]
    for move, use in product(moves, [(None, None), *uses(state, role)]):
        if role == "trapper":
            yield TrapperInput(move, *use)
            continue
        can_dash = state.rules.dash_distance and state.seeker.dash_wait <= 1
        for gait, dash in product(["walk", "sprint"], [False, True] if can_dash else [False]):
            yield SeekerInput(move, gait, True, None, dash, *use)


def every_play(proofs, role, ticks, other_inputs=()):
    """Each state that the role can bring about, tick by tick. Captures count only against `other_inputs`."""
    states = [set_up(proofs.rules.match, 0, proofs.layout)]
    for tick in range(ticks):
        onward = {}
        for state in states:
            for wish in every_input(state, role):
                after = state.copy()
                if role == "seeker":
                    step(after, wish)
                else:
                    step(after, other_inputs[tick] if other_inputs else SeekerInput(), wish)
                if after.outcome == "capture" and not other_inputs:
                    after.outcome = None
                body = replace(after.seeker, loudest=0, facing=0)
                onward[repr((body, after.trapper, after.kits))] = after
        yield list(onward.values())
        states = [state for state in onward.values() if not state.outcome]


@pytest.mark.parametrize("role", t.ROLES)
def test_no_play_reaches_a_cell_before_its_bound_and_plain_play_comes_within_a_tick_or_two(role):
    exact = 0
    for seed in range(16):
        abilities = seed % 2
        proofs = random_level(Random(seed), 3, 2, 2 - abilities * (role == "seeker"), abilities, abilities)
        bounds, first = proofs.arrivals(role), {}
        for tick, states in enumerate(every_play(proofs, role, 3 if abilities else 6), start=1):
            first = {state.body(role).cell: tick for state in states} | first
        for cell, tick in first.items():
            assert bounds.tick(cell) <= tick, (seed, cell)
            if not abilities and (arrival := bounds.first(cell)):
                assert tick <= arrival.tick + 2, (seed, cell)
                exact += arrival.tick == tick
        unreached = {fault.cell for kind in KINDS[:2] for fault in proofs.faults(kind)}
        assert role == "trapper" or unreached.isdisjoint(first)
    assert exact > 10


def seekers_inputs(proofs, fault, monkeypatch):
    """Those of the run that the proof rests on."""
    route, inputs = [Arrival(cell, 0) for cell in fault.seeker_route], []
    with monkeypatch.context() as patch:
        patch.setattr(
            "playproof.maze.proof.runs.step", lambda state, wish: inputs.append(wish) or step(state, wish)
        )
        for hurries in (True, False):
            inputs.clear()
            if run(proofs.rules, proofs.layout, "seeker", route, fault.seeker_ticks, hurries):
                return inputs
    raise AssertionError("the route cannot be run in the time that was given for it")


def test_no_play_by_the_trapper_stops_an_unstoppable_run(monkeypatch):
    tried = 0
    for seed in range(150):
        proofs = random_level(Random(seed), 4, 2, 2, 0, 1)
        for fault in proofs.faults("unstoppable-exit"):
            if fault.seeker_ticks <= 5:
                inputs = seekers_inputs(proofs, fault, monkeypatch)
                *before, last = every_play(proofs, "trapper", len(inputs), inputs)
                assert not any(state.outcome for states in before for state in states), seed
                assert {state.outcome for state in last} == {"exit"}, seed
                tried += 1
    assert tried > 40


def test_choke_points_are_the_cells_whose_removal_cuts_every_way_and_that_the_trapper_enters_first():
    found = 0
    for seed in range(150):
        proofs = random_level(Random(seed), 5, 3, 10, 0, 0)
        layout, chart, rules = proofs.layout, proofs.layout.chart, proofs.rules
        grid = chart.grid if rules.crossings.get("vault") else chart.footpaths

        def way_out_without(cell, grid=grid, layout=layout):
            cut = grid.copy()
            for neighbour in grid.neighbours(cell) if cell is not None else ():
                cut.close(cell, neighbour)
            return not cut.distances([layout.seeker_spawn]).keys().isdisjoint(layout.chart.exits)

        walk = chart.on_foot(layout.trapper_spawn)
        ticks = {
            cell: -(-max(0, 2 * steps - 1) * rules.half_cell // rules.trapper_speed)
            for cell, steps in walk.items()
        }
        expected = {
            cell: ticks[cell]
            for cell in walk
            if way_out_without(None) and not way_out_without(cell) and cell != layout.seeker_spawn
            if ticks[cell] < proofs.arrivals("seeker").tick(cell) and ticks[cell] <= rules.timer
        }
        assert {fault.cell: fault.trapper_ticks for fault in proofs.faults("choke-point")} == expected, seed
        found += bool(expected)
    assert found > 20


def test_a_trapper_who_waits_at_a_sure_choke_point_catches_a_seeker_who_runs_at_it():
    tried = 0
    for seed in range(100):
        proofs = random_level(Random(seed), 5, 3, 10, 0, 0)
        grid, random = proofs.layout.chart.grid, Random(seed)
        for fault in (fault for fault in proofs.faults("choke-point") if fault.is_sure_win):
            state = set_up(proofs.rules.match, 0, proofs.layout)
            ways = [dict(pairwise(route)) for route in (fault.seeker_route, fault.trapper_route)]
            while not state.outcome:
                seeker, trapper = state.seeker, state.trapper
                move = trapper.side ^ 2 if trapper.offset >= proofs.rules.trapper_speed else None
                if trapper.cell != fault.cell:
                    move = grid.direction(trapper.cell, ways[1][trapper.cell])
                ahead = grid.direction(seeker.cell, ways[0][seeker.cell])
                step(state, SeekerInput(ahead, "sprint", dash=random.random() < 0.3), TrapperInput(move))
            assert state.outcome != "exit", seed
            tried += 1
    assert tried > 10
