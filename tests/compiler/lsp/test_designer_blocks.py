"""Completion in tests and house rules, where the names depend on other fields. `§` marks the cursor."""

import pytest

from playproof.lsp import navigation
from playproof.lsp.completion import suggestions
from tests.compiler.lsp.test_cursor import at
from tests.starters import starter


def offered(kind, marked):
    return {each.label for each in suggestions(at(starter(kind) + marked))}


@pytest.mark.parametrize(
    ("kind", "typed", "some", "withheld"),
    [
        ("case", "§", {"expect", "location"}, {"ticks", "building"}),
        ("case", "do: §", {"accuse", "save"}, {"build"}),
        ("case", "location: §", {"study"}, {"heir"}),
        ("castle", "building: §", {"barn"}, {"forager"}),
    ],
)
def test_a_step_takes_the_keys_of_its_game(kind, typed, some, withheld):
    labels = offered(kind, f"test t {{\n  on: starter\n  step 1 {{\n    {typed}\n  }}\n}}\n")
    assert some <= labels
    assert not withheld & labels


@pytest.mark.parametrize(
    ("kind", "row", "some", "withheld"),
    [
        ("case", "search | § |", {"ap", "found", "error", "count"}, {"outcome"}),
        ("case", "search | ap == 1 and found contains §", {"means", "apron"}, {"ap", "study"}),
        ("case", "search | error==lo§ |", {"locked"}, {"found"}),
        ("case", "view | view.suspects.§ |", {"id", "topics"}, {"ap"}),
        ("match", "step | seeker.§ |", {"stamina", "cell"}, {"heat"}),
        ("castle", "wait | levels.§ |", {"barn", "hall"}, {"timber"}),
        ("castle", "solve | count(actions, § |", {"kind", "finish"}, {"stock"}),
        ("castle", "solve | count(actions, kind == §) > 1 |", {"mission", "build"}, {"finish"}),
        ("castle", "solve | count(actions, end > 1) > § |", {"finish"}, {"kind"}),
    ],
)
def test_an_expectation_knows_the_reply(kind, row, some, withheld):
    labels = offered(kind, f"test t {{\n  on: starter\n  | step | do | expect |\n  | 1..2 | {row}\n}}\n")
    assert some <= labels
    assert not withheld & labels


@pytest.mark.parametrize(
    ("fields", "some", "withheld"),
    [
        ("each: §", {"evidence", "level", "maze"}, {"rule"}),
        ("each: evidence\n where: §", {"importance", "case", "count"}, {"reward"}),
        ("each: evidence\n where: importance == §", {"critical", "low"}, {"case"}),
        ("each: suspect\n require: sum(topics, §", {"reward", "topics"}, {"importance"}),
        ("each: level\n require: time > previous.§", {"time", "cost"}, {"previous"}),
        ("each: nothing\n require: §", {"count"}, {"id"}),
    ],
)
def test_a_rule_knows_its_subject(fields, some, withheld):
    labels = offered("case", f"rule r {{\n {fields}\n}}\n")
    assert some <= labels
    assert not withheld & labels


def test_an_id_in_an_expectation_leads_to_its_declaration():
    marked = "test t {\n on: starter\n step 1 { do: view\n expect: levels.ba§rn == 1 }\n}"
    span = navigation.definition(at(starter("castle") + marked))
    assert span.source.line_text(span.line).strip() == 'building barn "Barn" {'


def test_only_the_last_word_is_replaced():
    found = suggestions(at(starter("case") + "rule r {\n each: evidence\n require: 1<chance.qu§\n}"))
    assert {each.label: each.replaces for each in found} == {"quick": 2, "thorough": 2, "exhaustive": 2}
