"""Abilities of the designer's own: from source, through the checks, to every tool."""

import json
from functools import cache
from itertools import product
from random import Random

import pytest

from playproof.maze.balance import Players, simulate
from playproof.maze.checks.turns import unbroken_turns
from playproof_runtime.maze import with_comeback
from playproof_runtime.maze.play.released import abilities_of
from playproof_runtime.maze.play.variants import value_at, with_value
from tests.compiler.maze.matches import SMOKE_AND_TAR, on_disk, small, source
from tests.compiling import checked, codes, compiled, playproof


def table(role, *rows):
    return (
        f"{role} {{",
        "| ability | target | effect | duration | cooldown |",
        *(f"| {row} |" for row in rows),
        "}",
    )


def test_the_default_abilities_can_be_written_out_in_full():
    lines = (
        "target: cell",
        "trigger: entry",
        "effect: reveal, hold",
        "duration: 4s",
        "limit: 3",
        "range: 8m",
    )
    (own,) = abilities_of(small("trapper { ability snare {", *lines, "} }").trapper)
    assert vars(own) == {**vars(abilities_of(small().trapper)[0]), "id": "snare"}


def test_a_default_ability_can_be_given_another_effect_or_to_the_seeker():
    match = small("trapper.trap.effect: slow", "seeker { ability decoy { cooldown: 9s } }")
    assert (match.trapper.trap, value_at(match, "trapper.trap.effects")) == (None, ("slow",))
    assert [(row.target, row.effects, row.duration, row.cooldown) for row in match.seeker.abilities] == [
        ("cell", ("sound",), 5000, 9000)
    ]


@pytest.mark.parametrize("name", ["tar", "lock"])
@pytest.mark.parametrize("forms", list(product(("dotted", "block"), repeat=3)))
def test_the_latest_variant_wins_however_each_is_written(name, forms):
    lines = {"dotted": "trapper.NAME.FIELD", "block": "trapper { ability NAME { FIELD } }"}
    text = source(*(SMOKE_AND_TAR if name == "tar" else ()), f"trapper.{name}.cooldown: 50s")
    for place, (base, form) in enumerate(zip(("yard", "v0", "v1"), forms, strict=True)):
        line = lines[form].replace("NAME", name).replace("FIELD", f"duration: {place + 1}s")
        text += f"match v{place} {{ extends: {base}\n {line} }}\n"
    tables = compiled(text)
    durations = [value_at(tables.pick(f"v{place}"), f"trapper.{name}.duration") for place in range(3)]
    assert (durations, value_at(tables.pick("v2"), f"trapper.{name}.cooldown")) == (
        [1000, 2000, 3000],
        50_000,
    )


def test_a_lock_that_outlasts_a_short_timer_is_told_once_the_timer_is_allowed():
    text = source("timer: 2s", "trapper.trap.duration: 1s")
    assert codes(text) == ["timer-too-short"]
    allowed = checked(text + "policy { severity.timer-too-short: off }")
    assert ("endless-lock", "warning") in [(each.code, each.severity) for each in allowed.diagnostics]


def test_variants_and_buffs_reach_an_ability_by_its_id():
    text = source(
        *SMOKE_AND_TAR, "comeback.trapper.tar.strength: +25%", "comeback.seeker.smoke.duration: +1s"
    )
    text += "match deep { extends: yard\n trapper.tar.strength: 80% }\n"
    text += "match dry { extends: yard\n without: trapper.tar }"
    result = checked(text)
    assert [found.code for found in result.diagnostics] == ["idle-buff"]
    deep = with_comeback(result.tables.pick("deep"), ["seeker", "trapper"])
    assert (value_at(deep, "trapper.tar.strength"), value_at(deep, "seeker.smoke.duration")) == (
        1_000_000,
        5000,
    )
    assert result.tables.pick("dry").trapper.abilities == ()


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        (["trapper { ability scna { cooldown: 9s } }"], "bad-ability", "did you mean `scan`"),
        (["trapper { ability x { effect: slwo } }"], "unknown-choice", "`slow`"),
        (["trapper { ability x { effect: hold\n trigger: entry } }"], "bad-ability", "`entry` needs a cell"),
        (["trapper { ability x { effect: slow\n strength: 120% } }"], "bad-ability", "100% of the speed"),
        (["trapper.lock.target: self"], "bad-ability", "`block` needs"),
        (table("seeker", "dash | self | haste | 1s | 9s"), "bad-ability", "its id"),
        (table("seeker", "x | self | haste | 1ms | 9s"), "zero-ticks", "seeker.x.duration"),
        (
            table("seeker", *(f"x{n} | self | hide | 1s | 9s" for n in range(33))),
            "bad-ability",
            "limit is 32",
        ),
        (["maze.doors: 0", *table("seeker", "x | door | block | 1s | 9s")], "idle-ability", "no door"),
        (["trapper.scan.strength: 10%"], "idle-ability", "strength"),
        ([*SMOKE_AND_TAR, "trapper.tar.strength: 0%"], "idle-ability", "at 0%"),
        ([*SMOKE_AND_TAR, "seeker.smoke.range: 8m"], "idle-ability", "have a range"),
        (
            table("seeker", "x | self | hold | 9s | 9s"),
            "helpless-trapper",
            "the Trapper can be held without end",
        ),
        (
            [
                *SMOKE_AND_TAR,
                "trapper { ability tar { effect: slow } }",
                "comeback.trapper.tar.strength: +9%",
            ],
            "duplicate-id",
            "`tar`",
        ),
        ([*SMOKE_AND_TAR, "comeback.trapper.tar.strength: +90%"], "buff-out-of-range", "at most 100%"),
        ([*SMOKE_AND_TAR, "comeback.trapper.tarr.limit: +1"], "unknown-ability", "did you mean `tar`"),
        (table("trapper", "x | cell | jump | 100ms | 9s"), "spawn-capture", "`x` to the Seeker's cell"),
        (
            ["trapper { ability x { effect: slow\n strength: 100%\n duration: 20s } }"],
            "endless-trap",
            "without end",
        ),
        (
            table("trapper", "a | self | hold | 6s | 10s", "b | door | block | 4s | 10s"),
            "endless-abilities",
            "4s to 10s: `a`",
        ),
        (
            [
                *table("trapper", "a | self | hold | 5s | 10s", "b | door | block | 4s | 9s"),
                "comeback.trapper.b.duration: +1s",
            ],
            "endless-abilities",
            "with the Trapper's comeback buff",
        ),
    ],
)
def test_one_mistake_gets_one_finding(lines, code, words):
    (found,) = checked(source(*lines)).diagnostics
    assert (found.code, words in " ".join([found.message, found.label, found.help, *found.notes])) == (
        code,
        True,
    )


def test_abilities_whose_shares_add_up_but_which_cannot_take_turns_pass():
    rows = ("a | self | hold | 1s | 2s", "b | self | hold | 1s | 3s", "c | self | hold | 1s | 6s")
    assert codes(source(*table("trapper", *rows))) == []


def test_a_search_that_reaches_its_limit_says_so_and_is_no_error():
    rows = (f"x{number} | self | hold | 1s | {12 + number / 10}s" for number in range(10))
    (found,) = checked(source(*table("trapper", *rows, "last | self | hold | 3s | 13.9s"))).diagnostics
    assert (found.severity, "it is not known" in found.message) == ("warning", True)


def test_a_seeker_who_can_jump_is_not_said_to_be_too_slow():
    assert "timer-too-short" in codes(source("timer: 4s", *table("trapper", "scan | | | |")))
    assert codes(
        source("timer: 4s", *table("trapper", "scan | | | |"), *table("seeker", "x | cell | jump | 1s | 2s"))
    ) == ["tight-timer"]


@pytest.mark.parametrize("seed", range(60))
def test_the_search_for_turns_agrees_with_trying_every_use_at_every_tick(seed):
    random = Random(seed)
    timings = [
        (lasts := random.randint(1, 3), lasts + random.randint(1, 6)) for _ in range(random.randint(2, 3))
    ]

    @cache
    def can_cover(ticks, covered, waits):
        uses = [
            (max(covered, timings[n][0]), (*waits[:n], timings[n][1], *waits[n + 1 :]))
            for n, wait in enumerate(waits)
            if not wait
        ]
        return not ticks or any(
            left and can_cover(ticks - 1, left - 1, tuple(max(0, wait - 1) for wait in after))
            for left, after in [(covered, waits), *uses]
        )

    for ticks in (6, 80):
        assert (unbroken_turns(tuple(timings), ticks) is not None) == can_cover(ticks, 0, (0,) * len(timings))


def test_stronger_tar_and_longer_smoke_move_the_win_rate_the_right_way():
    yard = small("maze.route: 44m..56m", "trapper.speed: 5m/s", *SMOKE_AND_TAR)

    def wins(strength, duration):
        match = with_value(
            with_value(yard, "trapper.tar.strength", strength), "seeker.smoke.duration", duration
        )
        return simulate(match, matches=48, players=Players("expert", "expert")).seeker_wins

    hardest = wins(950_000, 100)
    assert wins(50_000, 100) > hardest + 0.1 and wins(950_000, 20_000) > hardest + 0.1


def test_simulate_tune_diff_and_the_report_know_them(tmp_path):
    path, few = on_disk(tmp_path, *SMOKE_AND_TAR), ("--matches", 3, "--workers", 1)
    found = json.loads(playproof("simulate", path, "--abilities", "--format", "json", *few).out)
    assert {"smoke", "tar"} <= set(found["abilities"]) & set(found["uses"]) and "trap" not in found[
        "abilities"
    ]
    tuned = json.loads(
        playproof("tune", path, "-p", "trapper.tar.strength=70%..90%", "--format", "json", *few).out
    )
    (tmp_path / "old.json").write_bytes(compiled(path.read_text()).to_bytes())
    assert (
        value_at(compiled(path.read_text() + tuned["edit"]).pick("yard_tuned"), "trapper.tar.strength")
        >= 700_000
    )
    path = on_disk(tmp_path, *SMOKE_AND_TAR, "trapper.tar.strength: 80%")
    assert (
        "`trapper.tar.strength` from 60% to 80%" in playproof("diff", tmp_path / "old.json", path, *few).out
    )
    # The legend names only what a replay shows, and in so few matches the tar may never be laid.
    path = on_disk(tmp_path, *SMOKE_AND_TAR, 'seeker.smoke.title: "Smoke <pit>"')
    playproof("report", path, "-o", tmp_path / "page.html", *few)
    assert "Smoke &lt;pit&gt;" in (page := (tmp_path / "page.html").read_text()) and "<pit>" not in page


def test_they_can_be_played_in_the_terminal_and_saved_as_a_test(tmp_path):
    path, test = on_disk(tmp_path, *SMOKE_AND_TAR), tmp_path / "saved.play"
    out = playproof("play", path, "--save-test", test, stdin="smoke\nuse smoke\n").out
    assert "You use smoke." in out and "smoke on" in out and "No smoke: it is not ready" in out
    assert "smoke" in test.read_text() and playproof("test", test).status == 0
    assert "You use Tar <pit> at" in playproof("play", path, "--as", "trapper", stdin="tar\n").out


def test_a_test_names_an_ability_that_the_match_has():
    steps = "test t {{ on: yard\n| step | do | seeker.ability | expect |\n"
    steps += "| 1 | step | {} | seeker.cooldowns.smoke > 0 |\n}}"
    assert codes(source(*SMOKE_AND_TAR) + steps.format("smoke")) == []
    assert codes(source(*SMOKE_AND_TAR) + steps.format("smok")) == ["unknown-reference"]
