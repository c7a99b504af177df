"""`tune`."""

import json
from dataclasses import dataclass

import pytest

from playproof.build.loading import load_any
from playproof.checking.checks import example_files
from playproof.cli.maze.tuning import screen_for
from playproof.maze.balance import Players, simulate
from playproof.maze.balance.pools import Pool
from playproof.maze.checks import CODES
from playproof.maze.checks.examples import FAIR_MAP
from playproof.maze.game import GAME
from playproof.maze.tuning.parameters import read_parameters, read_target
from playproof.maze.tuning.screening import default_screen
from playproof.maze.tuning.search import Evaluator, tune
from playproof.maze.tuning.wording import tuning_json, tuning_text
from playproof_runtime.maze.play.variants import with_value
from tests.compiler.maze.matches import HOPELESS, on_disk, small, source
from tests.compiling import checked, compiled, playproof


def test_a_one_sided_match_is_brought_into_its_band(tmp_path):
    # With time enough the Seeker wins about 40%, so this band is decided in few matches.
    path = on_disk(tmp_path, *HOPELESS, "balance.seeker_wins: 20%..70%", "balance.matches: 40")
    ran = playproof("tune", path, "--param", "timer=10s..40s", "--workers", 1, "--format", "json")
    found = json.loads(ran.out)
    assert (ran.status, found["reached"], found["before"]["seeker_wins"] < 0.15) == (0, True, True)
    tuned = compiled(path.read_text() + found["edit"]).pick("yard_tuned")
    assert simulate(tuned, seed=77).measurement.standing == "inside"


def searched(curve, *parameters, target=None, fresh=None, path=None, matches=1000):
    """With a known curve in place of the bots. Gives the result, and the seeds that were asked for."""
    asked = []

    @dataclass(frozen=True)
    class Known(Evaluator):
        def wins(self, match, seeds, numbers):
            asked.append(seeds)
            share = (fresh if fresh and seeds.startswith("confirm") else curve)(match)
            return round(min(1, max(0, share)) * len(numbers))

    built = load_any([path], keep_analyses=True) if path else None
    match = built.tables.pick() if path else small()
    screen = screen_for(match, built.analyses.get(match.id) if path else None)
    evaluator = Known(Pool(), Players(), 0, matches)
    return tune(
        match, read_parameters(match, parameters), read_target(match, target), evaluator, screen
    ), asked


def test_each_number_moves_the_way_that_helps_and_an_idle_one_stays():
    def curve(match):
        return 0.1 + (match.seeker.stamina - 6000) / 40_000 + (3500 - match.trapper.speed) / 8000

    found, asked = searched(curve, "seeker.stamina,trapper.speed", "trapper.sight", target="60%")
    stamina, speed, sight = found.best.values
    assert (stamina > 6000, speed < 3500, sight) == (True, True, 8000)
    assert found.confirmed.rate.share == pytest.approx(0.6, abs=0.0125)
    assert (set(asked[:-1]), asked[-1]) == ({"search/1"}, "confirm/1")


def test_it_stops_at_fair_play_and_says_so():
    found, _ = searched(lambda match: 1 - match.trapper.speed / 40_000, "trapper.speed")
    assert not found.is_reached
    assert 8500 < found.best.values[0] < 9000
    assert "was not reached" in tuning_text(found) and "no slower than a sprint" in tuning_text(found)


@pytest.mark.parametrize(
    ("project", "fastest"),
    [
        ("policy {\n  reaction_time: 1.5s\n}", 4666),  # 7m to close
        ("policy {\n  severity.trapper-too-fast: off\n}", 14_000),
        ('rule calm {\n  each: match\n  require: trapper.speed <= 6m/s\n  message: "too fast"\n}', 6000),
    ],
)
def test_fair_play_is_what_the_project_says(tmp_path, project, fastest):
    (tmp_path / "playproof.play").write_text(project)
    found, _ = searched(
        lambda match: 1 - match.trapper.speed / 40_000, "trapper.speed", path=on_disk(tmp_path)
    )
    assert 0.97 * fastest < found.best.values[0] <= fastest


def test_compiled_tables_are_held_to_the_default_policy(tmp_path):
    playproof("compile", on_disk(tmp_path), "-o", tmp_path / "yard.json")
    found, _ = searched(
        lambda match: 1 - match.trapper.speed / 40_000, "trapper.speed", path=tmp_path / "yard.json"
    )
    assert 8500 < found.best.values[0] < 9000


ERRORS = {each.name: each for each in CODES if each.severity == "error" and not each.is_integrity}
NO_SETUP = {"no-room", "route-off-grid", "setup-failed"}  # these leave no tables


def test_compiled_tables_are_held_to_a_maze_that_can_be_set_up():
    assert default_screen(small())(with_value(small(), "maze.doors", 500))


def test_a_warning_does_not_stop_a_candidate_of_compiled_tables():
    # The dash makes this timer possible, and it is still shorter than a lock.
    result = checked(source("seeker.dash { distance: 12m\n cooldown: 1s }", "timer: 4s"))
    assert result.ok and "endless-lock" in [each.code for each in result.warnings]
    assert default_screen(small())(result.tables.pick()) is None


@pytest.mark.parametrize("name", sorted(ERRORS.keys() - NO_SETUP))
def test_compiled_tables_are_held_to_every_error_of_fair_play(name):
    def table_of(example):
        files = example_files(example)
        files[next(iter(files))] += f'use "sample.play"\npolicy {{ severity.{name}: off }}\n'
        return compiled({**files, "sample.play": GAME.text("checks/sample")}).pick()

    screen = default_screen(small())
    assert screen(table_of(ERRORS[name].bad)) and not screen(table_of(ERRORS[name].good))


def test_a_variant_does_not_inherit_a_band_that_it_was_tuned_away_from(tmp_path):
    path = on_disk(tmp_path, "balance.seeker_wins: 45%..55%")
    found, _ = searched(lambda match: match.timer / 240_000, "timer", target="60%..72.5%", path=path)
    tuned = compiled(path.read_text() + tuning_json(found)["edit"]).pick("yard_tuned")
    assert tuned.balance.seeker_wins == (600_000, 725_000)


def test_a_match_with_an_error_is_fixed_even_if_it_is_in_its_band(tmp_path):
    found, _ = searched(lambda match: 0.5, path=on_disk(tmp_path, "timer: 3s"))
    # The timer must outlast a lock, which holds for 8s.
    assert found.is_reached and found.best.values[0] == 3500 and 8000 < found.best.values[1] < 8500


def test_with_no_number_named_a_slight_help_is_left_out_of_the_edit():
    found, _ = searched(lambda match: 0.7 - match.trapper.speed / 10_000 + match.timer / 30_000_000)
    assert [parameter.path for parameter in found.parameters] == ["trapper.speed", "timer"]
    assert found.is_reached and found.best.values[1] == 60_000


def test_a_find_that_fresh_seeds_deny_is_no_success():
    found, asked = searched(lambda match: match.timer / 240_000, "timer", fresh=lambda match: 0.3)
    assert (found.is_reached, asked[-1]) == (False, "confirm/3")
    assert "fresh seeds did not agree" in tuning_text(found)


def test_a_share_just_within_the_band_is_undecided_and_not_reached():
    found, _ = searched(lambda match: match.timer / 240_000, "timer", fresh=lambda match: 0.54, matches=120)
    assert (found.is_reached, found.confirmed.standing, found.rounds) == (False, "undecided", 1)
    assert "undecided" in tuning_text(found) and "is reached" not in tuning_text(found)


@pytest.mark.parametrize(("share", "matches", "rounds"), [(0.5, 1600, 1), (0.525, 6400, 1), (0.545, 6400, 3)])
def test_fresh_seeds_are_played_until_they_decide(share, matches, rounds):
    found, _ = searched(lambda match: match.timer / 240_000, "timer", fresh=lambda match: share, matches=None)
    assert (found.confirmed.rate.matches, found.rounds, found.is_reached) == (matches, rounds, rounds == 1)


def test_a_balanced_match_is_left_alone():
    found, _ = searched(lambda match: 0.51, "timer")
    assert "needs no edit" in tuning_text(found)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-p trapper.sped", "did you mean `trapper.speed`"),
        ("-p stamina", "did you mean `seeker.stamina`"),
        ("-p timer=1m..2m", "a duration"),
        ("-p timer=1s..2s", "unfair"),
        ("-p timer,timer", "twice"),
        ("-p trapper.scan.range", "no value"),
        ("-p seeker.sneak.noise", "needs a range"),
        ("-p timer --target 50", "50"),
    ],
)
def test_wrong_calls_are_refused(tmp_path, options, words):
    ran = playproof("tune", on_disk(tmp_path), "--workers", 1, *options.split())
    assert (ran.status, words in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("number", ["maze.doors", "maze.width", "maze.loops=1%..9%"])
def test_what_a_drawn_map_settles_is_refused_before_any_trial(tmp_path, number):
    (tmp_path / "level.txt").write_text(FAIR_MAP)
    ran = playproof("tune", on_disk(tmp_path, 'maze.map: "level.txt"'), "--workers", 1, "-p", number)
    assert (ran.status, ran.out, len(ran.err.splitlines()), "has a drawn map" in ran.err) == (2, "", 1, True)
