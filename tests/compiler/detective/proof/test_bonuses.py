"""One quick search leaves too little for the exhaustive one, so each game turns on whether the bonus can be had."""

import pytest

import playproof
from playproof.detective.proof.as_text import proof_text
from tests.compiler.detective.agreement import replies_to
from tests.compiling import checked


def proof_with(when, per="game", ada="", ben="requires: wax"):
    source = f"""case c {{
      culprit: ben
      ap.emergency: 0
      chances.critical: 0% quick, 0% thorough, 100% exhaustive
      suspect ada "Ada Finch" {{ {ada} }}
      suspect ben "Ben Okri" {{ {ben} }}
      bonus extra {{
        when: {when}
        per: {per}
        reward: 3
      }}
      location nave "The nave" {{}}
      evidence wax {{
        at: nave
        importance: critical
      }}
    }}"""
    return playproof.prove(checked(source).tables, games=0)


@pytest.mark.parametrize(
    "when",
    [
        'message contains "why"',
        'message contains "a" and message contains "b" and not message contains "c"',
        'length(message) > 100 and response contains "truth" and not response contains "lie"',
        'message != "" and response == "no"',
        'suspect == ada and message contains "why"',
        "any(other_suspects, response contains name)",
        "all(places, message contains name)",
        "count(other_suspects, message contains name) > 0",
    ],
)
def test_a_bonus_that_an_open_suspect_pays_saves_the_game(when):
    assert proof_with(when).soft_lock is None


@pytest.mark.parametrize(
    ("when", "options"),
    [
        ('message contains "why"', {"ada": "requires: wax"}),
        ('message contains "why"', {"ada": "requires: wax", "per": "suspect"}),
        ('suspect == ben and message contains "why"', {}),
        ("any(other_suspects, id == ada and response contains name)", {}),
        ('message contains "why not" and not message contains "why"', {}),
    ],
)
def test_a_bonus_that_no_open_suspect_pays_saves_nothing(when, options):
    proof = proof_with(when, **options)
    _, search = proof.soft_lock.line.messages
    assert search["depth"] != "exhaustive"
    assert (
        replies_to(proof.case, [{"do": "start"}, search, {**search, "depth": "exhaustive"}])[-1]["error"]
        == "insufficient"
    )


def test_a_bonus_that_is_neither_earned_nor_ruled_out_leaves_the_verdict_open():
    proof = proof_with("length(message) * length(message) == 2")
    assert proof.soft_lock == "unknown"
    assert "can depend on the bonus `extra`, and no words were found that earn it." in proof_text(proof)
    assert "--states" not in proof_text(proof)
