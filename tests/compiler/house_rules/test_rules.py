"""`rule` blocks: what they see, and how their findings are reported."""

import json

import pytest

from playproof.house_rules.subjects import lineages
from playproof.output.machine import render_github
from playproof.output.sarif import render_sarif
from playproof.output.text import render_text
from playproof_runtime.games import PLAYED_KINDS
from tests.compiling import checked, codes, fair_case
from tests.starters import starter

RULE = 'rule no_digital {\n each: evidence\n require: type != financial\n message: "No money."\n}\n'


def rule(each, require, where="yes"):
    return f"rule mine {{\n each: {each}\n where: {where}\n require: {require}\n}}\n"


@pytest.mark.parametrize(
    ("kind", "each", "where", "require", "offenders"),
    [
        ("case", "evidence", "importance == low", "implicates contains heir", ["apron"]),
        ("case", "evidence", "implicates contains case.culprit", "not at contains office", ["motive"]),
        ("case", "evidence", "at contains study", 'not shows contains "crime at study"', ["means"]),
        ("case", "location", "yes", "sum(walk) < 3min", ["kitchen"]),
        ("case", "evidence", "at contains study", "chance.quick >= 60%", ["means"]),
        ("case", "location", "yes", "count(case.evidence, at contains location.id) == 3", ["hall", "office"]),
        ("case", "location", "yes", "count(evidence, importance == critical) == 1", ["kitchen"]),
        ("case", "location", "yes", "count(requires) == 0", ["office"]),
        ("case", "suspect", "yes", "sum(topics, reward) == 6 and sum(topics.reward) == 6", []),
        ("case", "suspect", "yes", 'not topics.keywords contains "wages"', ["cook"]),
        ("case", "suspect.topic", "suspect.id == heir", "reward < 2", ["motive"]),
        (
            "case",
            "case",
            "yes",
            "sum(evidence, weight) == 21 and count(proof) == 2 and ap.cost.quick == 1",
            [],
        ),
        ("case", "case", "yes", "count(suspects.topics) == 14", ["starter"]),
        ("case", "bonus", "yes", 'when contains "response"', ["digging"]),
        ("case", "ap", "yes", "maximum < initial * 4", ["ap"]),
        ("match", "gait", "speed > 2.2m/s", "noise / speed >= 3s", ["walk"]),
        ("match", "ability", "yes", "cooldown < match.timer / 8", ["scan"]),
        ("match", "match", "yes", "maze.route.high == 160m and seeker.sprint.speed > trapper.speed * 2", []),
        ("castle", "level", "building.id == barn", "capacity <= previous.capacity * 2.24", ["2"]),
        ("castle", "level", "building.id == hall", "sum(cost) < 800 and time <= 1h * level", ["3"]),
        ("castle", "building", "count(produces) > 0", "max(levels, rate) >= 300/h", ["clay_pit"]),
        (
            "castle",
            "tech",
            "yes",
            "cost.workers == 0 and not cost contains workers and requires contains hall",
            [],
        ),
        (
            "castle",
            "mission",
            "yes",
            "reward.timber.high <= 2 * reward.timber.low and reward.clay.high == 0",
            [],
        ),
        ("castle", "castle", "yes", "sum(start.stock) > 200", ["starter"]),
    ],
)
def test_a_rule_finds_just_the_blocks_that_break_it(kind, each, where, require, offenders):
    result = checked(starter(kind) + rule(each, require, where))
    assert {found.code for found in result.diagnostics} <= {"mine"}, render_text(result)
    assert [found.message.split("`")[1] for found in result.diagnostics] == offenders
    assert result.tables is not None


def test_every_kind_of_block_can_be_ruled():
    kinds = {lineage[-1][0] for lineage in lineages()}
    rules = "".join(f"rule {kind} {{ each: {kind}\n require: meta.owner != none }}\n" for kind in kinds)
    extra = "match banded { balance { matches: 1 } }\n"
    hut = "building hut { copies: 2\n copy 2 {}\n level 1 { time: 1s } }"
    queued = f"economy queued {{ resources: wood\n queue forge {{}}\n {hut} }}\n"
    translated = "case korean { extends: supper\n translation ko { text title {} } }\n"
    sources = [*(starter(kind) + extra for kind in PLAYED_KINDS), queued, fair_case() + translated]
    assert {code for source in sources for code in codes(source + rules)} >= kinds


def test_an_ability_that_is_not_listed_is_not_enabled():
    source = "match m { trapper { ability scan { cooldown: 30s } } }\n" + rule("ability", "no", "enabled")
    assert [found.message.split("`")[1] for found in checked(source).diagnostics] == ["scan"]


def test_a_finding_points_at_the_value_and_is_in_every_format():
    result = checked(starter("case") + RULE)
    (found,) = result.diagnostics
    assert (found.severity, found.span.text, found.label) == ("error", "financial", "type is financial")
    assert found.message == "evidence `motive`: No money."
    assert json.loads(render_sarif(result))["runs"][0]["results"][0]["ruleId"] == "no_digital"
    assert "title=no_digital::" in render_github(result)


@pytest.mark.parametrize(
    ("edits", "extra", "severities"),
    [
        ((), "policy { severity.no_digital: warning }", ["warning"]),
        ((), "policy { severity.no_digital: off }", []),
        ((), 'policy { allow no_digital { ids: motive\n reason: "The plot." } }', []),
        (("  | motive       |", "  # allow no_digital: the plot\n  | motive       |"), "", []),
    ],
)
def test_policy_and_allowances_apply(edits, extra, severities):
    result = checked(starter("case", *edits) + RULE + extra)
    assert [found.severity for found in result.diagnostics] == severities, render_text(result)


def test_an_allowance_that_a_rule_does_not_need_is_reported():
    assert codes(starter("case", "  bonus", "  # allow no_digital: no\n  bonus") + RULE) == [
        "unused-allowance",
        "no_digital",
    ]


@pytest.mark.parametrize("use", ["", 'use "rules.play"\n'])
def test_the_projects_rules_hold_once_for_each_entry(use):
    files = {"a.play": use + starter("case"), "playproof.play": 'use "rules.play"', "rules.play": RULE}
    assert codes(files) == ["no_digital"]


@pytest.mark.parametrize(
    ("source", "code", "hint"),
    [
        (rule("evidnce", "yes"), "unknown-choice", "`evidence`"),
        (rule("evidence", "count(implicats) > 0"), "unknown-name", "`implicates`"),
        (rule("evidence", "yes", "importance == critcal"), "unknown-choice", "`critical`"),
        (rule("evidence", "implicates > 0"), "wrong-type", "count"),
        (rule("gait", "speed > 3s"), "wrong-unit", "a speed"),
        (rule("topic", "1 / (reward - 1) > 0"), "bad-formula", "divides by zero"),
        (RULE.replace("no_digital", "wrong-unit"), "duplicate-id", "built-in"),
        (rule("case", "any(evidence, any(evidence, any(evidence, no)))"), "limit-exceeded", "nest"),
        ("rule mine { each: topic }", "missing-field", "`require`"),
    ],
)
def test_a_mistake_in_a_rule_is_reported_once(source, code, hint):
    result = checked(starter("case") + source)
    assert [found.code for found in result.diagnostics] == [code]
    assert hint in render_text(result)


def test_rules_that_read_too_much_are_stopped(monkeypatch):
    monkeypatch.setattr("playproof.house_rules.subjects.MAX_READS", 500)
    slow = rule("evidence", "all(case.evidence, all(case.evidence, weight > 0))")
    assert codes(starter("case") + slow) == ["limit-exceeded"]


def test_a_field_at_fault_raises_no_finding_and_hides_no_other():
    source = starter("case", "| low ", "| lwo ") + rule("evidence", "importance != low")
    assert codes(source) == ["unknown-choice", "mine"]


@pytest.mark.parametrize(
    ("kind", "each", "where", "meant"),
    [
        ("case", "evidence", "implicates contains partnr", ["partner"]),
        ("castle", "level", "building.id == sawmil or cost.tmiber > 0", ["sawmill", "timber"]),
        ("castle", "level", "building.id == smithy or cost.gold > 0", []),
        ("castle", "building", 'id == "sawmil" or id == barn2 or meta.halls', []),
    ],
)
def test_a_misspelt_id_does_not_switch_a_rule_off_silently(kind, each, where, meant):
    result = checked(starter(kind) + rule(each, "id == id", where))
    assert [found.fix.replacement for found in result.diagnostics] == meant


@pytest.mark.parametrize("factor", ["10 ^ 400 / 7", "(10 ^ 900) ^ 5"])
def test_an_enormous_value_can_be_shown(factor):
    economy = "economy e { resources: wood\n tech t { time: 1s } }\n"
    assert codes(economy + rule("tech", f"time * {factor} < 1s")) == ["mine"]


@pytest.mark.parametrize(
    ("require", "found"),
    [
        ("0 < timer and 0 != timer and 0 - timer < 0", []),
        ("max(0, timer - 1h) == 0s and min(0, 0, 5s) == 0s", []),
        ("0 > timer", ["mine"]),
        ("1 < timer", ["wrong-unit"]),
        ("max(0, timer, 5m) > 0", ["wrong-unit"]),
    ],
)
def test_zero_needs_no_unit_on_either_side(require, found):
    assert codes(starter("match") + rule("match", require)) == found
