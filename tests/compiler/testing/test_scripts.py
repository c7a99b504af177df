"""`test` blocks: what `check` finds in them, and what makes one pass or fail."""

import pytest

from playproof.output.text import render_text
from playproof.testing.running import first_failure
from tests.compiling import checked
from tests.starters import starter

QUICK = "do: search\n location: study\n depth: quick"
SHUT = "do: search\n location: office\n depth: quick"
ASK = 'do: ask\n suspect: partner\n message: "the accounts"'


def with_steps(kind, *steps):
    blocks = "".join(f"step {number} {{\n {step}\n}}\n" for number, step in enumerate(steps, 1))
    return checked(starter(kind) + f"test t {{\n on: starter\n seed: 1\n{blocks}}}\n")


def failure(kind, *steps):
    result = with_steps(kind, *steps)
    assert not result.diagnostics, render_text(result)
    return first_failure(result.tables, result.scripts[0])


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        ("case", [f"{ASK}\n expect: ap == 5, topics == [motive], bonus == none"]),
        ("case", [f"{SHUT}\n expect: error == locked and ap == 3", f"{SHUT}\n expect: not ok"]),
        ("case", [f"{QUICK}\n expect: error == none", f"{SHUT}\n expect: error != none"]),
        ("case", [f"{SHUT}\n expect: not ok or found contains motive"]),
        ("case", [ASK, "do: save", QUICK, "do: load\n expect: ap == 5", "do: start\n expect: ap == 3"]),
        (
            "case",
            ["do: view\n expect: count(view.locations, locked) == 1 and view.suspects.id contains heir"],
        ),
        ("match", ["do: step\n ticks: 45", "do: statistics\n expect: statistics.duration == 1.5s"]),
        ("match", ["do: step\n ticks: 45", "do: statistics\n expect: statistics.duration == 1500"]),
        ("match", ["do: step\n ticks: 45", "do: statistics\n expect: 1499 < statistics.duration"]),
        (
            "match",
            ["do: start\n buffs: seeker\n expect: buffs == [seeker] and cell_size == 4m and seed == 1"],
        ),
        ("match", ["do: step\n seeker { light: yes }\n expect: seeker.light"]),
        (
            "castle",
            [
                "do: wait\n seconds: 90min\n expect: time == 5400",
                "do: wait\n until: 7200\n expect: time == 2h",
            ],
        ),
        ("castle", ["do: train\n id: forager\n expect: stock.timber == 80 and running.id == [forager]"]),
        (
            "castle",
            [
                "do: solve\n missions: no\n expect: count(actions, kind == mission) == 0 and finish >= lower_bound"
            ],
        ),
    ],
)
def test_true_expectations_pass(kind, steps):
    assert failure(kind, *steps) is None


@pytest.mark.parametrize(
    ("kind", "step", "expected", "actual"),
    [
        ("case", f"{ASK}\n expect: ok and ap == 4", "ap == 4", "ap is 5"),
        ("case", f"{ASK}\n expect: count(topics) > 1", "count(topics) > 1", "count(topics) is 1"),
        ("case", f"{SHUT}\n expect: error == none", "error == none", "error is locked"),
        ("case", f"{QUICK}\n expect: error != none", "error != none", "error is none"),
        ("case", SHUT, "the step is accepted", "refused with `locked`"),
        ("case", f"{SHUT}\n expect: ap == 3", "ap == 3", "refused with `locked`"),
        ("case", f"{QUICK}\n expect: error != locked", "error != locked", "the reply has no `error`"),
        ("case", f"{SHUT}\n expect: not ok, not found contains motive", "not found", "no `found`"),
        ("case", f"{SHUT}\n expect: not ok, count(found) == 0", "count(found) == 0", "no `found`"),
        ("case", f"{ASK}\n expect: ap / forfeited > 0", "ap / forfeited", "divides by zero"),
        ("match", "do: step\n expect: statistics.trapped != 1", "trapped", "no `statistics`"),
        ("match", "do: step\n expect: seeker.trapper.cell != 1", "cell", "no `seeker.trapper.cell`"),
        ("castle", "do: view\n expect: finish < 1d", "finish < 1d", "finish is none"),
        ("castle", "do: build\n building: barn\n expect: end <= 19min", "end <= 19min", "end is 20min"),
    ],
)
def test_a_failure_gives_the_step_the_expected_and_the_actual(kind, step, expected, actual):
    found = failure(kind, "do: view", step)
    assert (found.step, expected in found.expected, actual in found.actual) == (2, True, True), found


def test_a_curve_repeats_a_step_and_rows_run_by_number():
    steps = "| step | do | seconds | expect |\n| 10 | view | | time == 3h |\n| 1..3 | wait | 1h | time == step * 1h |"
    result = checked(starter("castle") + f"test t {{\n on: starter\n{steps}\n}}")
    assert [step.number for step in result.scripts[0].steps] == [1, 2, 3, 10]
    assert first_failure(result.tables, result.scripts[0]) is None


@pytest.mark.parametrize(
    ("kind", "step", "code", "hint"),
    [
        ("case", "do: serch", "unknown-choice", "`search`"),
        ("case", "do: build", "unknown-choice", "`accuse`"),
        ("case", QUICK.replace("study", "studdy"), "unknown-reference", "`study`"),
        ("case", QUICK.replace("depth", "deph"), "unknown-field", "`depth`"),
        ("case", "do: search\n location: study", "missing-field", "`depth`"),
        ("case", f"{ASK}\n depth: quick", "unknown-field", "`ask` takes no `depth`"),
        ("case", f"{QUICK}\n expect: not found contains meens", "unknown-choice", "`means`"),
        ("case", f"{QUICK}\n expect: error != lokced", "unknown-choice", "`locked`"),
        ("case", f"{QUICK}\n expect: outcome != wrong", "unknown-name", "means nothing here"),
        ("case", f"{QUICK}\n expect: ap", "wrong-type", "yes or no"),
        ("case", f"{QUICK}\n expect: 1 == 1", "wrong-type", "says nothing about the reply"),
        ("case", f"{QUICK}\n expect: found != means", "wrong-type", "`contains means`"),
        ("case", f"{QUICK}\n expect: not found contains [means, apron]", "wrong-type", "is a list"),
        ("case", "do: load", "missing-field", "`save`"),
        ("match", "do: step\n seeker.move: nort", "unknown-choice", "`north`"),
        ("match", "do: step\n expect: seeker.stamna > 0", "unknown-name", "`stamina`"),
        ("castle", "do: build\n building: sawmil", "unknown-reference", "`sawmill`"),
        ("castle", "do: view\n expect: stock.timbr != 0", "unknown-name", "`timber`"),
        ("castle", "do: solve\n expect: finish < 3m", "wrong-unit", "a duration"),
        ("castle", "do: wait\n seconds: 1.5s", "out-of-range", "whole seconds"),
    ],
)
def test_check_finds_a_mistake_once_and_keeps_the_tables(kind, step, code, hint):
    result = with_steps(kind, step)
    assert [found.code for found in result.diagnostics] == [code], render_text(result)
    assert hint in render_text(result)
    assert (result.scripts, result.tables is None) == ((), False)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("on: starter", "missing-field"),
        ("on: startr\n step 1 { do: wait }", "unknown-reference"),
        ("on: starter_economy\n step 1 { do: view }", "unknown-reference"),
    ],
)
def test_a_test_needs_steps_and_something_to_play(body, code):
    assert [found.code for found in checked(starter("castle") + f"test t {{\n{body}\n}}").diagnostics] == [
        code
    ]


def test_a_fault_in_the_content_is_not_repeated_by_its_tests():
    test = "test t {\n on: starter\n step 1 { do: view\n expect: stock.clay > 0 and levels.barn == 1 }\n}"
    result = checked(starter("castle", "resources: timber, clay", "resources: timber, clay,,") + test)
    assert [found.code for found in result.diagnostics] == ["syntax-error"], render_text(result)


def test_a_variant_of_a_test_can_play_a_variant_of_the_content():
    result = checked(
        starter("case")
        + "case rich { extends: starter\n ap.initial: 9 }\n"
        + "test t { on: starter\n step 1 { do: start\n expect: ap == 3 } }\n"
        + "test u { extends: t\n on: rich }"
    )
    plain, rich = (first_failure(result.tables, script) for script in result.scripts)
    assert (plain, rich.actual) == (None, "ap is 9")
