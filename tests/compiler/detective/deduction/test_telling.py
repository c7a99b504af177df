"""What a writer reads: traits in words, `prove`'s paragraphs, and findings beside a broken case."""

import pytest

from playproof.detective.checks.examples import evening, variant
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
        ("had_key", "had a key", "did not have a key"),
        ("owns_a_pistol", "had a pistol", "did not have a pistol"),
        ("speaks_French", "could speak French", "could not speak French"),
        ("swims", "could swim", "could not swim"),
        ("wears_glasses", "was wearing glasses", "was not wearing glasses"),
        ("in_debt", "was in debt", "was not in debt"),
        ("heavy_smoker", "was a heavy smoker", "was not a heavy smoker"),
    ],
)
def test_a_trait_gets_its_verb(trait, has, lacks):
    case = table_of(f"traits: {trait}", f"evidence mud {{ shows: culprit has {trait}, maid lacks {trait} }}")
    assert case.reasoning(case.deduction[0])[:2] == (f"The culprit {has}.", f"Maid {lacks}.")


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Mail room", "the Mail room"),
        ("The Rose and Crown", "the Rose and Crown"),
        ("Baker Street", "Baker Street"),
        ("Blackwood Manor", "Blackwood Manor"),
        ("Manor", "the Manor"),
        ("St Anne", "St Anne"),
        ("Cabin 12", "Cabin 12"),
    ],
)
def test_a_place_gets_an_article_unless_it_is_a_name(title, words):
    case = table_of(f'location study "{title}" {{}}')
    assert case.reasoning(case.deduction[0])[0] == f"The crime happened at {words}."


def only_error(*lines):
    (error,) = checked(with_sample(evening(*lines))).errors
    return error


def test_a_crime_in_two_places_is_not_blamed_on_the_walk():
    error = only_error("truth: crime at study, crime at cellar")
    assert error.notes == ("The crime happened in one place.",)
    assert [each.span.text for each in error.related] == ["crime at study"]


def test_a_story_tells_each_walk_that_the_culprit_had_to_make():
    error = only_error(
        "location kitchen { walk: 2min study }",
        "evidence ticket { shows: maid at cellar 22:00, maid at cellar 22:30 }",
        "evidence mud { shows: culprit at kitchen 22:10 }",
    )
    assert error.notes == (
        "Maid could have left the cellar at 22:00, and reached the kitchen by 22:07, "
        "in time to be there at 22:10: the walk takes 7 minutes.",
        "Maid could have left the kitchen at 22:10, and reached the study by 22:12: the walk takes 2 minutes.",
        "Maid could have left the study at 22:15, and reached the cellar by 22:20, "
        "in time to be there at 22:30: the walk takes 5 minutes.",
    )


def test_a_story_shows_the_open_side_of_an_or_and_an_absence_that_is_no_alibi():
    error = only_error(
        "traits: a_key, a_ladder",
        "evidence ticket { shows: maid outside kitchen 22:00..22:30, maid lacks a_key }",
        "evidence mud { shows: culprit has a_key or culprit has a_ladder }",
    )
    assert error.notes == ("Nothing shows that maid did not have a ladder.",)
    assert {"maid outside kitchen 22:00..22:30", "culprit has a_key or culprit has a_ladder"} <= {
        each.span.text for each in error.related
    }


def test_a_story_does_not_deny_an_item_that_is_out_of_reach():
    result = checked(with_sample(evening("evidence ticket { chance: 0% }")))
    notes = next(each.notes for each in result.errors if each.code == "not-deducible")
    assert notes[0] == "No item that can be reached says where maid was."


def test_nested_choices_end_with_one_conclusion():
    case = table_of(
        "evidence will { shows: crime at study or crime at kitchen }",
        "evidence ticket { shows: maid at cellar 22:10..22:20 or not culprit is maid }",
    )
    sentences = case.reasoning(case.deduction[0])
    assert sentences.count("Then maid is ruled out.") == 4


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
