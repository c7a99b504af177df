"""From source to a match's table."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof.binding.options import read_option
from playproof.maze import models
from playproof.maze.forms import measure_of
from playproof.maze.quantities import to_table, written
from playproof_runtime.errors import Refused
from playproof_runtime.maze import set_up
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.tables import Buff
from playproof_runtime.maze.play.variants import value_at, with_value
from tests.compiler.maze.matches import small, source
from tests.compiling import checked, codes, compiled
from tests.runtime.maze.builders import DEFAULT

BOUNDS = bounds_in(DEFAULT)
NUMBERS = {path: models.form_at(path) for path in BOUNDS}


def test_an_empty_match_has_the_defaults():
    expected = replace(with_value(DEFAULT, "maze.route", None), id="m", title="m", comeback=None)
    assert compiled("match m {}").pick() == expected


def test_quantities_become_whole_table_units():
    match = small(
        "tick: 60Hz",
        "timer: 1min 30.5s",
        "seeker.sprint.speed: 36km/h",
        "maze.loops: 12.5%",
        "trapper.reach: 0.9995m",
        'seeker.dash.meta.sound: "whoosh"',
        "balance.seeker_wins: 40..60%",
    )
    assert (match.tick, match.timer, match.seeker.sprint.speed) == (60, 90_500, 10_000)
    assert (match.maze.loops, match.maze.route, match.trapper.reach) == (125_000, (20_000, 40_000), 1000)
    assert match.seeker.dash.meta == {"sound": "whoosh"}
    assert (match.balance.seeker_wins, match.balance.matches) == ((400_000, 600_000), 400)


@pytest.mark.parametrize("path", BOUNDS)
def test_source_takes_the_range_that_the_runtime_takes(path):
    form = NUMBERS[path]
    measure, (least, most) = measure_of(form), BOUNDS[path]
    for inside in (least, most):
        assert to_table(read_option(path, written(inside, measure), form), measure) == inside
    for outside in (least - 1, most + 1):
        with pytest.raises(Refused):
            read_option(path, written(outside, measure), form)


@given(st.sampled_from(sorted(NUMBERS)), st.data())
def test_a_written_number_reads_back(path, data):
    value, measure = data.draw(st.integers(*BOUNDS[path])), measure_of(NUMBERS[path])
    assert to_table(read_option(path, written(value, measure), NUMBERS[path]), measure) == value


def abilities(match):
    return [name for name in RELEASED if getattr(match.trapper, name)]


def test_listed_abilities_are_the_only_ones_but_a_dotted_key_lists_nothing():
    assert abilities(small("trapper {", "| ability | cooldown |", "| trap | 9s |", "| scan | |", "}")) == [
        "trap",
        "scan",
    ]
    assert abilities(small("trapper.trap.cooldown: 9s")) == list(RELEASED)


def test_an_ability_can_be_disabled_or_dropped_by_a_variant():
    text = source("seeker.vault.enabled: no", "seeker.dash.distance: 3m", "trapper.scan.cooldown: 9s")
    match = compiled(text + "match bare { extends: yard\n without: seeker.dash, trapper.scan }").pick("bare")
    assert (match.seeker.vault, match.seeker.dash, match.trapper.scan) == (None, None, None)
    assert match.seeker.slide and match.trapper.trap


def test_buffs_are_shares_or_amounts():
    lines = (
        "seeker.stamina: +25%",
        "seeker.walk.speed: +0.5m/s",
        "trapper.trap { limit: +1\n cooldown: -5s }",
    )
    assert small("comeback {", *lines, "}").comeback.buffs == (
        Buff("seeker.stamina", 250_000, 0),
        Buff("seeker.walk.speed", 0, 500),
        Buff("trapper.trap.cooldown", 0, -5000),
        Buff("trapper.trap.limit", 0, 1),
    )


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("comeback.seeker.stamna: +5%", "unknown-field", "did you mean `stamina`"),
        ("comeback.seeker.stamina: 8s", "wrong-type", "needs a sign"),
        ("comeback.seeker.stamina: +2m", "wrong-unit", "a duration"),
        ("comeback.seeker: +5%", "wrong-type", "seeker.stamina"),
        ("comeback.trapper.trap.limit: +0.5", "wrong-type", "whole number"),
        ("tick: 29.5Hz", "wrong-type", "whole number of ticks"),
        ("timer: 3m", "wrong-unit", "3min"),
        ("maze.generator: prims", "unknown-choice", "`prim`"),
    ],
)
def test_mistakes_are_named(line, code, words):
    (found,) = checked(source(line)).diagnostics
    assert found.code == code
    assert words in " ".join([found.message, found.label, found.help])


@pytest.mark.parametrize(("width", "height"), [(2, 1), (1, 2), (2, 2), (3, 3), (1, 9), (40, 2)])
def test_defaults_shrink_to_fit_small_mazes(width, height):
    text = f"match m {{ maze.width: {width}\n maze.height: {height} }}"
    assert codes(text) == []
    assert set_up(compiled(text).pick(), 99).outcome is None


def test_a_default_duration_lasts_a_tick_however_slow_the_tick():
    assert value_at(small("tick: 2Hz"), "seeker.dash.duration") == 500
