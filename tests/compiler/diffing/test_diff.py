"""`playproof diff`: its figures against the other commands', and its word on saves."""

import json
from pathlib import Path

import pytest

from playproof import load, solve
from playproof.games import game_of
from playproof.maze.balance import simulate
from tests.compiling import fair_case, playproof, write_files
from tests.starters import starter

SMALL_MAZE = """match starter {
  timer: 1min
  maze.width: 7
  maze.height: 7
  trapper.speed: 3m/s
  comeback.seeker.stamina: +25%
}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playproof.detective.figures._SAMPLES", 15)
    monkeypatch.setattr("playproof.maze.figures._SAMPLES", 4)


def run(old, new, *options):
    Path("old.play").write_text(old, encoding="utf-8")
    Path("new.play").write_text(new, encoding="utf-8")
    return playproof("diff", "old.play", "new.play", "--matches", "12", "--workers", "1", *options)


def diff(old, new):
    return json.loads(run(old, new, "--format", "json").out)


def edited(kind, *edits):
    return diff(starter(kind), starter(kind, *edits))


def pair(report, name):
    figure = report["changes"][-1]["figures"][name]
    return figure["old"], figure["new"]


@pytest.mark.parametrize(
    ("kind", "old", "new", "saves"),
    [
        ("case", "A stopped watch", "A stoped clock", "kept"),
        ("case", "money, accounts", "money, ledgers", "kept"),
        ("case", 'contains "why"', 'contains "how"', "kept"),
        ("case", "initial: 3", "initial: 4", "broken"),
        ("case", "culprit: partner", "culprit: heir", "broken"),
        ("case", "reward: 1\n", "reward: 2\n", "broken"),
        ("case", "  location hall", "  location attic { requires: apron }\n  location hall", "at_risk"),
        ("castle", '"Great hall"', '"Long hall"', "kept"),
        ("castle", "  targets:", "  planner.build_weight: 2\n  targets:", "kept"),
        ("castle", "time: 45min", "time: 46min", "broken"),
        ("castle", "  unit forager", "  tech idle { time: 9d }\n  unit forager", "at_risk"),
    ],
)
def test_saves_break_only_when_they_do(kind, old, new, saves):
    report = edited(kind, old, new)
    assert (report["saves"], report["changes"][-1]["status"]) == (saves, "changed")


@pytest.mark.parametrize(
    ("old", "new", "saves"),
    [("starter {", 'starter "Named" {', "kept"), ("3m/s", "4m/s", "broken"), ("+25%", "+30%", "broken")],
)
def test_replays_break_only_when_they_do(old, new, saves):
    assert diff(SMALL_MAZE, SMALL_MAZE.replace(old, new))["saves"] == saves


@pytest.mark.parametrize(
    ("kind", "old", "new", "line"),
    [
        ("case", "3 exhaustive", "4 exhaustive", "ap.cost.exhaustive` from 3 to 4"),
        ("case", ": office_key", ": apron or heir.clue", "requires` from office_key to apron or heir.clue"),
        ("case", "low        | heir", "supporting | heir", "angry_letter.importance` from low to supporting"),
        ("case", "  deal", "  chances.critical: 5%, 70%, 99.5%\n  deal", "40%, 70%, 95% to 5%, 70%, 99.5%"),
        ("case", 'that night."', 'that day."', 'from …were there that night." to …were there that day."'),
        ("castle", "time: 45min", "time: 1h 1s", "iron_tools.time` from 45min to 1h 1s"),
        ("castle", "+10%", "+12.5%", "iron_tools.production` from 10% to 12.5%"),
        ("castle", "requires: hall 2", "requires: hall 2..3", "requires` from hall 2 to hall 2..3"),
        (
            "castle",
            "40/h * level",
            "40/h * level + 1/h * floor(abs(level - 4.5) / 3)",
            "1..8.rate.timber` (2 of those rows) from 40/h to 41/h at 1, and from 320/h to 321/h at 8",
        ),
        ("castle", "20..40 timber", "25 timber", "gather.reward.timber` from 20..40 to 25"),
        (
            "castle",
            "40/h *",
            "40.5/h *",
            "1..8.rate.timber` from 40/h to 40.5/h at 1, and from 320/h to 324/h at 8",
        ),
    ],
)
def test_an_edit_is_told_with_its_values_as_written(kind, old, new, line, monkeypatch):
    for slow_part in ("figures", "impacts"):
        monkeypatch.setattr(game_of(kind).figures(), slow_part, lambda old, new, effort: ())
    assert f"{line}\n" in run(starter(kind), starter(kind, old, new)).out


def test_a_matchs_edits_are_told_in_their_units():
    old, new = (
        f"match m {{\n maze.width: 2\n maze.height: 3\n {fields}\n}}".replace("; ", "\n")
        for fields in (
            "timer: 30s; maze.cell: 4m; maze.loops: 5%; trapper.speed: 3m/s; comeback.seeker.stamina: +25%",
            "timer: 1min; maze.cell: 4.5m; maze.loops: 7%; trapper.speed: 3.2m/s; comeback.seeker.stamina: -2s",
        )
    )
    assert {
        "Changed: `timer` from 30s to 1min",
        "Changed: `maze.cell` from 4m to 4.5m",
        "Changed: `maze.loops` from 5% to 7%",
        "Changed: `trapper.speed` from 3m/s to 3.2m/s",
        "Changed: `comeback.seeker.stamina` from +25% to -2s",
    } <= {line.strip() for line in run(old, new).out.splitlines()}


def test_two_checkouts_of_a_folder():
    for name, time in (("before", "45min"), ("after", "50min")):
        economy, castle = starter("castle", "time: 45min", f"time: {time}").split("castle starter")
        files = {
            "parts/economy.play": economy,
            "goal.play": f'use "parts/economy.play"\ncastle starter{castle}',
        }
        write_files(Path(name), {**files, "case.play": fair_case()})
    report = json.loads(playproof("diff", "before", "after", "--format", "json").out)
    notes = {change["id"]: change["note"] for change in report["changes"]}
    assert notes == {"starter_economy": "", "starter": "through economy `starter_economy`"}
    assert (report["unchanged"], report["saves"]) == (1, "broken")


def test_a_cases_figures():
    report = edited(
        "case",
        "initial: 3",
        "initial: 5",
        "deal: fair",
        "deal: raw",
        "  deal",
        "  chances.critical: 40%, 70%, 100%\n  deal",
    )
    assert pair(report, "winnable_deals") == (pytest.approx(0.95**3), 1)
    assert pair(report, "winnable_games") == (1, 1)
    assert pair(report, "spare_ap") == (3 + 18 + 2 - 12, 5 + 18 + 2 - 12)


def test_a_castles_days_are_those_of_solve():
    report = edited("castle", "production: +10%", "production: +90%")
    finishes = tuple(solve(load(name)).finish for name in ("old.play", "new.play"))
    assert pair(report, "finish") == finishes
    assert pair(report, "days") == tuple(finish / 86400 for finish in finishes)


def test_win_rates_are_those_of_simulate():
    report = diff(SMALL_MAZE, SMALL_MAZE.replace("3m/s", "8m/s"))
    old, new = (simulate(load(name).pick(), matches=12).seeker_wins for name in ("old.play", "new.play"))
    low, high = report["changes"][0]["figures"]["seeker_wins"]["interval"]
    assert pair(report, "seeker_wins") == (old, new)
    assert low < new - old < high


def test_a_match_that_cannot_be_set_up_has_no_win_rate():
    ran = run(SMALL_MAZE, SMALL_MAZE.replace("  timer", "  maze.route: 150m..190m\n  timer"))
    assert (ran.status, "%  cannot be set up" in ran.out) == (1, True)


def test_layout_and_comments_are_no_change():
    ran = run(starter("case"), "# A note.\n\n" + starter("case").replace("  ", " "), "--fail-on-break")
    assert (ran.status, ran.out) == (0, "No changes to the tables. Existing saves are not affected.\n")


def test_blocks_and_rows_that_come_and_go():
    variant = "case {} {{ extends: starter }}\n"
    report = diff(
        starter("case") + variant.format("gone"),
        starter("case", "bonus digging", "bonus prying") + variant.format("come"),
    )
    assert [(change["id"], change["status"]) for change in report["changes"]] == [
        ("come", "added"),
        ("gone", "removed"),
        ("starter", "changed"),
    ]
    assert report["changes"][2]["edits"] == [
        {"action": "removed", "path": "bonuses.digging", "old": None, "new": None},
        {"action": "added", "path": "bonuses.prying", "old": None, "new": None},
    ]


def test_only_findings_that_the_edit_brings_are_new():
    raw = ("deal: fair", "deal: raw")
    report = diff(starter("case", *raw), "\n\n" + starter("case", *raw, "money, accounts", "money, ac"))
    assert (len(report["new_findings"]), report["fixed_findings"]) == (1, [])
    assert [found["code"] for found in diff(starter("case", *raw), starter("case"))["fixed_findings"]] == [
        "unwinnable-deals"
    ]


def test_exit_status():
    good, richer, broken = (
        starter("case"),
        starter("case", "initial: 3", "initial: 4"),
        starter("case", "initial: 3", "initial: x"),
    )
    assert [run(good, richer).status, run(good, richer, "--fail-on-break").status] == [0, 1]
    assert [
        run(good, broken).status,
        run(broken, good).status,
        run(broken, good, "--fail-on-break").status,
    ] == [1, 0, 1]
    assert "is not known" in run(good, broken).out
    assert playproof("diff", "old.play", "absent.play").status == 2


def test_one_broken_block_leaves_the_others_compared():
    report = diff(
        starter("case") + "match m {}", starter("case", "initial: 3", "initial: 4") + "match m { timer: 3 }"
    )
    assert [change["status"] for change in report["changes"]] == ["changed", "not_compared"]


def test_a_block_that_the_old_errors_may_hide_is_not_called_new():
    old = starter("case", "case starter", "scase starter")
    ran = run(old, starter("case"), "--fail-on-break")
    assert (ran.status, "case `starter`: not compared" in ran.out, "not known" in ran.out) == (1, True, True)


def test_a_key_with_a_dot_is_told_from_a_nested_one():
    old, new = (starter("case", "  deal", f'  meta {{ "a.b": {n}\n a.b: {n} }}\n  deal') for n in (1, 2))
    assert all(f"`meta.{key}` from 1 to 2" in run(old, new).out for key in ('"a.b"', "a.b"))


def test_compiled_tables_and_an_empty_folder_can_be_the_old_side():
    run(starter("case"), starter("case", "initial: 3", "initial: 4"))
    playproof("compile", "old.play", "-o", "old.json")
    Path("empty").mkdir()
    assert playproof("diff", "old.json", "new.play").out == playproof("diff", "old.play", "new.play").out
    assert "case `starter`: added" in playproof("diff", "empty", "new.play").out


def test_markdown_keeps_designers_text_as_text():
    rule = 'rule r { each: case\n require: no\n message: "<img src=x> [a](http://b) @team #1 ``` \\n# c" }\n'
    out = run(starter("case"), starter("case", "initial: 3", "initial: 4") + rule, "--format", "markdown").out
    assert "| Spare AP | 11 | 12 | +1 |" in out
    assert not [part for part in ("<img", "[a]", "://", "@team", "#1", "```", "\n# c") if part in out]


@pytest.mark.parametrize(("old", "new"), [("1", "yes"), ("no", "0"), ("1, 2", "yes, 2")])
def test_a_number_in_meta_is_not_yes_or_no(old, new):
    before, after = (fair_case().replace("deal: fair", f"deal: fair\n meta.x: {each}") for each in (old, new))
    assert f"`meta.x` from {old} to {new}" in run(before, after).out
