"""What a writer reads: traits in words, `prove`'s paragraphs, and findings beside a broken case."""

import pytest

from playproof.detective.checks.showing import evening
from playproof.detective.checks.wording import variant
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.deduction_wording import lie_lines, reasoning_lines
from playproof.games import game_named
from playproof_runtime.detective.play.tables import Case
from tests.compiling import checked, compiled


def with_sample(text):
    return f"{text}\n{game_named('detective').text('checks/sample')}"


def table_of(*lines):
    return compiled(with_sample(evening(*lines))).get(Case)


@pytest.mark.parametrize(
    ("trait", "has", "lacks"),
    [
        ("key", "had a key", "did not have a key"),
        ("has_key_to_the_safe", "had a key to the safe", "did not have a key to the safe"),
        ("an_alibi", "had an alibi", "did not have an alibi"),
        ("red_hair", "had red hair", "did not have red hair"),
        ("left_handed", "was left handed", "was not left handed"),
        ("is_a_doctor", "was a doctor", "was not a doctor"),
        ("can_swim", "could swim", "could not swim"),
        ("knows_the_code", "knew the code", "did not know the code"),
    ],
)
def test_a_trait_gets_its_verb(trait, has, lacks):
    case = table_of(f"traits: {trait}", f"evidence mud {{ shows: culprit has {trait}, maid lacks {trait} }}")
    assert case.reasoning(case.deduction[0])[:2] == (f"The culprit {has}.", f"Maid {lacks}.")


def test_a_set_that_differs_by_one_item_tells_only_what_is_new():
    lines = list(reasoning_lines(table_of("evidence mud { shows: crime during 22:15..22:17 }")))
    assert lines[0].startswith("Maid is ruled out by")
    assert lines[-4:-2] == [
        'Or likewise, with "mud" in place of "poison":',
        "  The crime happened between 22:15 and 22:17.",
    ]


def test_innocence_is_concluded_once():
    case = table_of(
        "evidence mud { shows: maid at study 22:40 or not culprit is maid, maid at cellar 22:40 }"
    )
    assert case.reasoning(case.deduction[0])[-1] == "So maid is not the culprit."


def test_a_lie_is_told_with_what_catches_it():
    lie = "topic alibi { lies: maid at kitchen 22:00..22:30 }"
    case = table_of("suspect maid {", lie, "topic sorry { refutes: alibi }", "}")
    assert list(lie_lines(case)) == [
        "Maid claims, in topic alibi: Maid was at the kitchen from 22:00 to 22:30.",
        '  To catch the lie, present "ticket". The answer is topic sorry.',
    ]


def test_a_story_across_the_start_of_the_day_says_so():
    lines = (
        "truth: none",
        "evidence poison { shows: crime during 06:01 }",
        "evidence ticket { shows: maid at cellar 05:58 }",
    )
    (error,) = checked(with_sample(evening(*lines))).errors
    assert "The day starts at 06:00, so an earlier time is on the next morning" in error.notes[-1]


@pytest.mark.parametrize(
    "fault", ["evidence ash { at: nowhere }", 'suspect cook { topic past { keywords: "" } }']
)
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("without: bottle.implicates", "too-few-clues"),
        ("without: ticket.clears", "uncleared-red-herring"),
        (
            "evidence ticket { clears: none\nimportance: critical\nimplicates: maid }\n"
            "evidence key { importance: critical\nimplicates: maid }\nevidence mud { implicates: maid }",
            "rival-suspect",
        ),
        ('suspect maid { topic past { keywords: "schoolmaster" } }', "overlapping-keywords"),
    ],
)
def test_a_finding_on_clues_does_not_wait_for_an_integrity_error(fault, line, code):
    result = checked(with_sample(variant(line, fault)))
    assert result.tables is None and code in [each.code for each in result.diagnostics]


def test_a_broken_case_of_elimination_gets_no_false_finding():
    text = evening(
        "without: poison.implicates, will.implicates, bottle.implicates", "evidence ash { at: nowhere }"
    )
    assert [each.code for each in checked(with_sample(text)).diagnostics] == ["unknown-reference"]


def test_many_needed_items_in_mixed_order_get_exact_odds():
    chance = "chance: 99% quick, 100% thorough"
    rows = [f"evidence e{item} {{ at: room{item % 12}\n{chance}\nimplicates: a }}" for item in range(60)]
    rooms = [f"location room{room} {{}}" for room in range(12)]
    proof = ", ".join(f"e{item}" for item in range(60))
    head = f"case big {{\nculprit: a\nsuspect a {{}}\nap.initial: 13\nap.maximum: 13\nap.emergency: 0\nproof: {proof}"
    case = compiled("\n".join([head, *rooms, *rows, "}"])).get(Case)
    low, high = assess(case, states=3_000).winnable_bounds
    quick = 0.99**5
    assert low == high and float(low) == pytest.approx(quick**12 + 12 * quick**11 * (1 - quick))
