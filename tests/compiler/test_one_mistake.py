"""Whatever line a mistake is made on, it gets one diagnostic: never none, and none that follows from it."""

import re

import pytest

from playproof.games import game_named
from playproof.output.text import render_text
from playproof_runtime.games import GAMES
from tests.compiling import checked, codes, fair_case
from tests.starters import starter

MISTAKES = {
    "no colon": (r"^( *[\w.]+):", r"\1"),
    "swapped letters in a key": (r"^( *\w\w)(\w)(?!\2)(\w)", r"\1\3\2"),
    "no value": (r"^( *[\w.]+:).*", r"\1"),
    "no closing quote": (r'^([^#\n]*)"', r"\1"),
    "no opening brace": (r" \{$", ""),
    "no closing brace": (r"\}$", ""),
    "a stray sign in a header": (r"(\w) \{", r"\1.. {"),
    "no bar": (r"^( *\|[^|]*)\|", r"\1 "),
    "a doubled brace": (r" \{$", " {{"),
    "a space in an id": (r"^( *(?:location|building|match) \w)(\w)", r"\1 \2"),
    "a blank line in a table": (r"(\|\n)( *\|)", r"\1\n\2"),
}
TRIES = 5


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("game", GAMES)
def test_one_mistake_is_one_error(game, mistake):
    text = re.sub(r"(?m)^ *#.*\n", "", game_named(game).text("starter"))
    pattern, wrong = MISTAKES[mistake]
    places = list(re.finditer(pattern, text, re.MULTILINE))
    assert places
    for place in [*places[:: 1 + len(places) // TRIES], places[-1]]:
        result = checked(text[: place.start()] + place.expand(wrong) + text[place.end() :])
        assert [each.severity for each in result.diagnostics] == ["error"], render_text(result)


def test_a_last_row_of_plain_words_is_not_lost_below_a_blank_line():
    assert codes(fair_case().replace("    | past ", "\n    | past ", 1)) == ["unknown-block"]


@pytest.mark.parametrize("keywords", ['"money" "debts"', 'money", "debts"', '"money", "debts'])
def test_a_mistake_with_quotes_does_not_become_a_keyword(keywords):
    assert codes(starter("case").replace("money, accounts", keywords)) == ["syntax-error"]


def test_a_block_written_as_a_field_still_counts_as_declared():
    assert codes(starter("case").replace("location hall", "location: hall")) == ["syntax-error"]


def test_each_missing_field_of_a_block_is_reported():
    found = checked(starter("castle") + "castle bare {}").errors
    assert [error.message for error in found] == [
        "castle `bare` needs `economy`",
        "castle `bare` needs `targets`",
    ]


@pytest.mark.parametrize(
    ("addition", "advice"),
    [
        ("case short { extends: starter\nwithout: office_key }", "case `short` drops it with `without`"),
        ('rule r { each: topic\nrequire: suspect == cook\nmessage: "m" }', "write `suspect.id == cook`"),
        ('rule r { each: topic\nrequire: "a" in keywords\nmessage: "m" }', 'write `keywords contains "a"`'),
    ],
)
def test_the_error_names_the_cause(addition, advice):
    [error] = checked(starter("case") + addition).errors
    assert advice in (error.label, error.help)


def test_a_table_may_have_no_rows():
    assert (
        codes(fair_case().replace("  location study {}", "  location study {}\n\n  | bonus | when |\n")) == []
    )


def mill(body, after=""):
    return f"economy e {{\nresources: wood\nconstants {{ top: 3 }}\nbuilding mill {{\n{body}\n}}\n}}\n{after}"


@pytest.mark.parametrize("header", ["1..top", "top..5", "top", "1..2 * top", "1..(top)", "top - 1"])
@pytest.mark.parametrize("form", ["level {} {{ time: 1s }}", "| level | time |\n| {} | 1s |"])
def test_a_constant_in_place_of_a_level_is_explained(form, header):
    [error] = checked(mill(form.format(header))).errors
    assert "constant" in error.help


@pytest.mark.parametrize("header", ["cost.wood * top", "time / top", "time (min)"])
def test_a_formula_in_a_tables_header_is_explained(header):
    [error] = checked(mill(f"| level | {header} |\n| 1 | 5 |")).errors
    assert error.help.endswith("the formula in each cell")


def test_a_constant_in_the_levels_to_drop_is_explained():
    variant = "economy f { extends: e\nbuilding mill { without: level 2..top } }"
    [error] = checked(mill("level 1..3 { time: 1s * top }", variant)).errors
    assert "constant" in error.help


def test_a_policy_is_no_variant():
    [error] = checked("policy { extends: strict }").errors
    assert (error.code, error.fix) == ("unknown-field", None)


@pytest.mark.parametrize(
    ("row", "code"),
    [(",2s", "missing-id"), ("#REF!,2s", "bad-sheet"), ("2,#REF!", "bad-sheet"), ("2,2s,5", "ragged-row")],
)
def test_a_broken_row_of_a_sheet_leaves_no_gap_in_the_levels(row, code):
    sheet = f"level,time\n1,1s * top\n{row}\n3,9s\n"
    assert codes({"a.play": mill('use "levels.csv"'), "levels.csv": sheet}) == [code]


def test_a_row_of_units_is_a_second_row_of_headers():
    sheet = "level,time,cost.wood\n-,s,pieces\n1,1s,5\n"
    [error] = checked({"a.play": mill('use "levels.csv"'), "levels.csv": sheet}).errors
    assert "a row of units" in error.help


def test_a_dash_is_an_id_in_a_row_without_units():
    source = 'economy e { resources: wood\nunit scout { time: 1s }\nuse "units.csv" }'
    assert codes({"a.play": source, "units.csv": "unit,title,extends\n-,Nobody,scout\n"}) == []


@pytest.mark.parametrize(("item", "words"), [("cost.wood", "dropped whole"), ("copy 1", "no copy called")])
def test_a_word_is_never_suggested_in_place_of_itself(item, words):
    body = "level 1 { time: 1s * top }\n}\ntech axe { time: 1s\ncost: 3 wood"
    owner = "tech axe" if item == "cost.wood" else "building mill"
    [error] = checked(mill(body, f"economy f {{ extends: e\n{owner} {{ without: {item} }} }}")).errors
    assert (words in error.message, error.label) == (True, "")


def test_a_castle_with_the_id_of_its_economy_is_an_error_at_its_place():
    source = (
        "economy e { resources: ore\nunit scout { time: 1s } }\ncastle e { economy: e\ntargets: 1 scout }"
    )
    [error] = checked(source).diagnostics
    assert (error.code, error.line) == ("duplicate-id", 3)
