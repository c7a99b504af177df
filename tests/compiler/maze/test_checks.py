"""A match's checks. Each also has its own examples, which tests/compiler/test_codes.py runs."""

import pytest

from playproof.maze.checks.timer import perfect_run
from playproof.maze.tuning.screening import default_screen
from playproof_runtime.maze import EAST, SeekerInput, step
from playproof_runtime.maze.play.variants import with_value
from tests.compiler.maze.matches import small, source
from tests.compiling import checked, codes
from tests.runtime.maze.builders import corridor
from tests.shared import SHARED, needs_shared


def only(*lines):
    (found,) = checked(source(*lines)).diagnostics
    return found


@needs_shared
def test_hollow_wood_is_clean_until_it_is_broken():
    text = (SHARED / "examples/hollow_wood.play").read_text(encoding="utf-8")
    assert codes(text) == []
    assert codes(text.replace("timer: 4min", "timer: 5s")) == ["timer-too-short"]
    assert codes(text.replace("| 4s ", "| 21s")) == ["endless-trap"]


def test_a_short_timer_shows_its_sums():
    found = only("timer: 5s", "seeker.stamina: 2s", "seeker.recovery: 4s")
    assert found.span.text == "5s"
    assert found.notes == (
        "sprinting: 18m at 9m/s = 2s",
        "walking, and sprinting as stamina returns: 22m at 6m/s = 3.67s",
        "obstacles: up to 2 x 0.6s = 1.2s",
        "in all: 6.87s, which is 1.87s too long",
        "with the best use of `dash`: at least 5.73s",
    )


@pytest.mark.parametrize(("stamina", "recovery"), [(6000, 12_000), (1000, 9000), (60_000, 1000)])
def test_the_perfect_run_can_be_run(stamina, recovery):
    changes = {"seeker__stamina": stamina, "seeker__recovery": recovery, "maze__obstacles": 0}
    state = corridor(f"T S{' .' * 39} E", **changes)
    while not state.outcome:
        has_breath = state.seeker.stamina >= 2 * state.rules.stamina_drain
        step(state, SeekerInput(EAST, "sprint" if has_breath else "walk"))
    claimed = perfect_run(state.rules.match, 40).time
    assert state.outcome == "exit"
    assert claimed - 600 < state.tick * 1000 / 30 <= claimed  # an exit is reached at the edge of its cell


@pytest.mark.parametrize(
    "faster",
    [
        "seeker.dash { distance: 12m\n cooldown: 1s }",
        "seeker { ability boots { effect: haste\n strength: 200% } }",
    ],
)
def test_a_route_that_dashes_or_hastes_bring_within_the_timer_is_only_tight(faster):
    assert only("timer: 4s", "trapper.lock.enabled: no", "trapper.trap.enabled: no").code == "timer-too-short"
    found = only("timer: 4s", "trapper.lock.enabled: no", "trapper.trap.enabled: no", faster)
    assert (found.code, "with no use of `dash`" in found.notes[-1]) == ("tight-timer", True)


def test_without_a_route_the_seeds_tell_the_longest():
    assert "the longest route of 20 seeds" in only("maze.route: none", "timer: 3s").message


def test_a_trap_is_judged_in_ticks():
    assert codes(source("trapper.trap.duration: 19.9s", "trapper.lock.enabled: no")) == []
    assert "600 - 600 = 0 ticks" in only("trapper.trap.duration: 19.99s").notes[1]


def test_one_lock_may_not_outlast_the_match_unless_there_is_no_door():
    lock = ("trapper.lock.duration: 2min", "trapper.lock.cooldown: 3min")
    assert "for the whole match" in only(*lock).message
    assert only(*lock, "maze.doors: 0").code == "idle-ability"


@pytest.mark.parametrize(
    ("buff", "code"),
    [
        ("trapper.trap.duration: +400%", "endless-trap"),
        ("trapper.lock.cooldown: -20s", "endless-lock"),
        ("trapper.reach: +7m", "spawn-capture"),
        ("trapper.speed: +200%", "trapper-too-fast"),
        ("seeker.walk.speed: +100%", "gait-order"),
        ("seeker.dash.cooldown: -100%", "zero-ticks"),
    ],
)
def test_every_rule_holds_with_a_buff_on(buff, code):
    found = only(f"comeback.{buff}")
    assert (found.code, found.span.text) == (code, buff.split(": ")[1])
    assert "comeback buff" in found.message


@pytest.mark.parametrize(
    "typo", ["maze.generatr: prim", "seeker.hearing: 3s", "comeback.after: x", "maze.doors: 99"]
)
def test_a_typo_hides_no_other_fault(typo):
    found = codes(source(typo, "timer: 5s", "trapper.trap.duration: 30s", "seeker.sneak.noise: 20m"))
    assert (len(found), {"timer-too-short", "endless-trap", "gait-order"} < set(found)) == (4, True)


@pytest.mark.parametrize(
    "lines",
    [
        ("trapper.speed: 10m/s", "seeker.sprint.sped: 12m/s"),
        ("trapper.trap.duration: 30s", "trapper.trap.cooldown: 1m"),
        ("trapper.trap.duration: 30s", "trapper.trap.enabled: nope"),
        ("maze.route: 400m..800m", "maze.widht: 40"),
        ("timer: 5s", "seekr { sprint.speed: 90m/s }"),
        ("comeback.seeker.sprint.speed: -100%",),
        ("timer: 0s",),
        ("maze.width: 1", "maze.height: 1"),
    ],
)
def test_no_fault_follows_from_another(lines):
    assert len(codes(source(*lines))) == 1


def test_a_problem_is_not_repeated_for_the_buffs():
    assert only("trapper.speed: 9m/s", "comeback.trapper.speed: +10%").span.text == "9m/s"


def test_a_teleport_beside_the_spawn_counts():
    assert "teleport" in only("trapper.teleport.duration: 100ms", "trapper.reach: 4m").notes[0]


def test_in_a_corridor_a_short_jump_cannot_reach_the_spawn():
    corridor = "match m { maze { width: 1\n height: 30\n separation: 20m }\n trapper { ability hop {"
    hop = "target: cell\n effect: jump\n duration: 100ms\n range: %s } } }"
    assert codes(corridor + hop % "16m") == []
    assert codes(corridor + hop % "20m") == ["spawn-capture"]


@pytest.mark.parametrize(("target", "expected"), [("cell", ["endless-trap"]), ("door", []), ("node", [])])
def test_a_hold_that_waits_at_a_door_or_a_node_cannot_follow_the_seeker(target, expected):
    pit = f"target: {target}\n trigger: entry\n effect: hold\n duration: 6s\n cooldown: 5s"
    assert codes(source(f"trapper {{ ability pit {{ {pit} }} }}")) == expected


def test_a_route_between_two_whole_steps_is_off_the_grid():
    assert "no whole number of 4m cells" in only("maze.route: 21m..23m").message


def test_set_up_blames_the_generator_for_a_maze_that_is_too_long_for_it():
    assert "`generator: prim`" in only("maze.width: 3000", "maze.height: 2").help


def test_set_up_blames_the_separation_when_only_that_fails():
    found = only("maze.separation: 180m")
    assert (found.code, found.span.text) == ("setup-failed", "180m")


def test_the_policy_sets_the_thresholds():
    assert codes(source() + "policy { reaction_time: 3s }") == ["spawn-capture"]
    assert codes(source() + "policy { timer_margin: 2000% }") == ["tight-timer"]


@pytest.mark.parametrize(
    ("path", "value", "line"),
    [
        ("timer", 3000, "timer: 3s"),
        ("trapper.speed", 9000, "trapper.speed: 9m/s"),
        ("trapper.trap.cooldown", 4000, "trapper.trap.cooldown: 4s"),
        ("trapper.lock.cooldown", 8000, "trapper.lock.cooldown: 8s"),
        ("trapper.reach", 8000, "trapper.reach: 8m"),
        ("seeker.sneak.speed", 5000, "seeker.sneak.speed: 5m/s"),
        ("trapper.scan.duration", 1, "trapper.scan.duration: 1ms"),
    ],
)
def test_the_screen_objects_to_a_table_as_check_does_to_source(path, value, line):
    match = small()
    assert default_screen(match)(match) is None
    assert default_screen(match)(with_value(match, path, value)) == only(line).message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "comeback.seeker.stamina: -10s",
            "takes `seeker.stamina` from 6s to -4s, and it must be at least 0s",
        ),
        ("comeback.trapper.trap.limit: +300", "from 3 to 303, and it must be at most 250"),
        ("comeback.trapper.speed: -100%", "from 3.5m/s to 0m/s"),
    ],
)
def test_a_buff_beyond_a_numbers_range_is_told_in_the_designers_units(line, words):
    assert words in only(line).message


def test_a_band_of_one_share_is_given_a_range():
    assert only("balance.seeker_wins: 3%").help == "write a range, such as `0%..8%`"
