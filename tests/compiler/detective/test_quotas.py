"""Quotas of size are few and can be turned off, and a case without AP is not advised about them."""

import re

import pytest

from playproof.output.text import render_text
from tests.compiling import checked, codes

SMALL = """
case small {
  culprit: cook
  deal: fair
  ap.initial: 9
  suspect cook { topic alibi { keywords: midnight } }
  suspect maid { topic alibi { keywords: laundry } }
  location hall {}
  location study {}
  location attic {}
  | evidence | at    | importance | implicates |
  | wax      | hall  | critical   | cook       |
  | rope     | study | critical   | cook       |
  | glove    | study | critical   | cook       |
}
"""


def small(line="", reward=""):
    return SMALL.replace("ap.initial: 9", line).replace("midnight", f"midnight\n  {reward}")


def test_each_kind_is_one_finding_that_names_every_place():
    found = {each.code: each for each in checked(SMALL).diagnostics}
    assert sorted(codes(SMALL)) == ["clue-count", "location-size", "topic-count"]
    assert (found["location-size"].message, *found["location-size"].notes) == (
        "location `hall` holds 1 item, and should hold 2 to 4",
        "also, location `attic` holds 0 items, and should hold 2 to 4",
    )


def test_an_allowance_still_covers_one_place_only():
    text = SMALL.replace("  location hall", "  # allow location-size: a corridor\n  location hall")
    (left,) = (each for each in checked(text).diagnostics if each.code == "location-size")
    assert (left.span.text, left.notes) == ("attic", ())


@pytest.mark.parametrize(("more", "left"), [("", []), ("severity.clue-count: error", ["clue-count"])])
def test_one_line_turns_them_off(more, left):
    assert codes(f"{SMALL}policy {{\nquotas: off\n{more}\n}}") == left


def test_only_a_case_that_uses_ap_hears_of_them():
    assert {"topic-reward", "telltale-topics"} <= set(codes(small(reward="reward: 9")))
    assert "blind-search-cost" in codes(small("ap.initial: 3"))
    for text in (
        re.sub(r"{ topic .*", "{}", small()),
        small("ap.cost: 0", "reward: 9"),
        small("ap.cost: 0", "reward: 0"),
    ):
        assert "AP" not in render_text(checked(text))
