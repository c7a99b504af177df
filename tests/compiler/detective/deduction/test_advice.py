"""What a writer is told to do next."""

import re

import pytest

from tests.compiler.detective.deduction.test_facts import CARD, kestrel
from tests.compiler.detective.writing import CASES
from tests.compiling import checked, playproof


@pytest.mark.parametrize(
    ("fact", "advice"),
    [
        ("culprit two_good_hands", "write `culprit has two_good_hands`"),
        ("ben at shed 22:09..22:01", "swap the two times"),
    ],
)
def test_a_wrong_fact_is_told_its_likely_fix(fact, advice):
    assert advice in checked(kestrel(CARD, fact)).errors[0].help


@pytest.mark.parametrize(
    ("times", "start"), [("05:00..06:30", "21:00"), ("05:40..20:30", "05:00"), ("23:30..07:00", "21:00")]
)
def test_a_range_that_passes_the_start_of_the_day_is_told_a_start_that_works(times, start):
    source = kestrel(CARD, f"{CARD}, ben outside library {times}")
    (error,) = checked(source).errors
    chosen = re.match(r"write `(day_starts: (.*?))`", error.help)
    assert checked(source.replace("culprit: dev", f"culprit: dev\n {chosen[1]}")).ok
    assert chosen[2] == start


def test_ranges_that_cover_the_whole_day_are_told_no_start():
    source = kestrel(CARD, f"{CARD}, ben outside library 05:00..18:00, ada outside shed 17:00..05:00")
    assert [each.help.startswith("no `day_starts` fits") for each in checked(source).errors] == [True]


def test_a_soft_lock_names_its_one_cause():
    """The last 2 AP are for presenting the radio's log, and the search for that log is what cannot be paid for."""
    text = playproof("prove", CASES / "kestrel_ridge.play", "--games", 0).out
    assert "the player has 0. The case has 2 more AP, but the player cannot pay for the searches" in text
