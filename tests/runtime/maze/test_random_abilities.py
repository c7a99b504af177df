"""What must hold whatever abilities a designer makes up."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from playproof_runtime.maze import (
    Predictor,
    Recording,
    advance,
    play_back,
    seeker_view,
    set_up,
    statistics,
    step,
    trapper_view,
)
from playproof_runtime.maze.bots import Lineup, play_match
from playproof_runtime.maze.play.inputs import IDLE
from playproof_runtime.maze.play.tables import EFFECTS, OTHER, ROLES
from tests.runtime.maze.builders import crowded, match, random_inputs, with_random_abilities
from tests.runtime.maze.test_determinism import check_advance_against_step, check_rollback
from tests.runtime.maze.test_views import shown_to_seeker, shown_to_trapper

VIEWS = {"seeker": seeker_view, "trapper": trapper_view}


def invented(random):
    return with_random_abilities(random, crowded(random))


def test_advance_equals_step():
    seen = sum((check_advance_against_step(seed, invented) for seed in range(60)), Counter())
    assert all(seen[kind] > 10 for kind in ("trapped", "held", "freed", "pace", "arrived", "heard"))


@pytest.mark.parametrize("seed", range(10))
def test_rollback_is_exact(seed):
    check_rollback(seed, invented)


@pytest.mark.parametrize("seed", range(10))
def test_a_replay_plays_back(seed):
    random = Random(seed)
    recording = Recording(table := invented(random), seed)
    while not recording.state.outcome:
        recording.hold(random_inputs(random, recording.state), random.choice([3, 40]))
    assert play_back(table, recording.replay()).state == recording.state


def could_notice(state, role):
    """Generous, and from the state alone: anything of the opponent's is near, or is on this role."""
    kits, body, other = state.kits, state.body(role), state.body(OTHER[role])
    forces = kits[OTHER[role]].forces
    near = [
        cell
        for name in ("sound", "block")
        for force in forces.get(name, ())
        for cell in force.cells or [other.cell]
    ]
    is_exposed = not kits[OTHER[role]].hides(other.cell)
    if role == "trapper" and ("sound" in forces or (is_exposed and other.cell in state.watched)):
        return True
    return (
        any(state.rules.apart(body.cell, cell) <= 25 for cell in near + [other.cell] * is_exposed)
        or (is_exposed and "reveal" in kits[role].forces)
        or any(event.kind == "trapped" for event in state.events)
        or body.held
        or body.slows
    )


@pytest.mark.parametrize(("role", "shown"), [("seeker", shown_to_seeker), ("trapper", shown_to_trapper)])
def test_no_view_depends_on_an_opponent_who_cannot_be_noticed(role, shown):
    quiet = match(tick=10, maze__cameras=1, seeker__vault=None, seeker__slide=None, trapper__scan=None)
    compared, used = 0, set()
    for seed in range(60):
        random = Random(seed)
        one = set_up(with_random_abilities(random, quiet), seed)
        twins = (
            one,
            set_up(
                one.rules.match, seed, replace(one.layout, **{f"{OTHER[role]}_spawn": random.randrange(225)})
            ),
        )
        if any(could_notice(state, role) for state in twins):
            continue
        for tick in range(150):
            if tick % 4 == 0:
                pairs = [dict(zip(ROLES, random_inputs(random, state), strict=True)) for state in twins]
                pairs[1][role] = pairs[0][role]
            for state, pair in zip(twins, pairs, strict=True):
                step(state, replace(pair["seeker"], gait="sneak", dash=False), pair["trapper"])
            if any(state.outcome or could_notice(state, role) for state in twins):
                break
            assert shown(twins[0]) == shown(twins[1])
            compared += 1
            used |= set(one.kits[OTHER[role]].forces)
    assert compared > 1000 and len(used) >= len(EFFECTS) - 1


@pytest.mark.parametrize("role", ROLES)
def test_a_client_predicts_its_own_abilities_exactly(role):
    used = set()
    for seed in range(40):
        random = Random(seed)
        state = set_up(invented(random), seed)
        client = Predictor(state.rules.match, VIEWS[role](state))
        while not state.outcome and state.tick < 120:
            if state.tick % 3 == 0:
                wish = random_inputs(random, state)[ROLES.index(role)]
            cell = state.body(role).cell
            client.press(wish)
            step(state, *(wish if each == role else IDLE[each] for each in ROLES))
            # The Seeker may run into ground that they have not seen, and the opponent may stand on an ability.
            if (role == "trapper" or state.seeker.cell == cell == client.body.cell) and not state.outcome:
                assert (client.body, client.view().kit.effects) == (
                    state.body(role),
                    state.kits[role].effects,
                )
            client.reconcile(VIEWS[role](state))
            used |= set(state.kits[role].forces)
    assert used == set(EFFECTS)


def test_bots_use_every_effect_and_nothing_that_is_refused():
    used = {role: set() for role in ROLES}
    for seed in range(60):
        random, lineup = Random(seed), Lineup.mixed(seed)
        state = set_up(table := invented(random), seed)
        seats = lineup.seats(table, seed)
        while not state.outcome:
            inputs, most = seats.inputs(state)
            advance(state, inputs, random.choice([1, most]))
            for role in ROLES:
                used[role] |= {
                    (name, force.power.trigger)
                    for name, forces in state.kits[role].forces.items()
                    for force in forces
                }
                assert not [
                    each
                    for each in state.ignored
                    if each.role == role and each.input in state.rules.powers[role] and not state.events
                ]
        assert seed > 15 or statistics(state) == play_match(table, seed, lineup)
    for role in ROLES:
        assert {name for name, trigger in used[role] if trigger == "use"} == set(EFFECTS)
        assert any(trigger == "entry" for _, trigger in used[role])
