"""What each check's own example leaves open: wording, places, thresholds, and one finding for one cause."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof.detective.proof.satisfiable import can_hold
from playproof_runtime.detective import Case
from playproof_runtime.expression import Expression, evaluate
from tests.compiler.detective.writing import CASES, codes_of, findings, manor
from tests.compiling import checked, compiled
from tests.shared import EXAMPLES, needs_shared


def skerry(source, old="", new=""):
    if source == "shared":
        files = {"case.play": (EXAMPLES / "skerry_point.play").read_text(encoding="utf-8")}
    else:
        files = {
            name: (CASES / name).read_text("utf-8")
            for name in ("skerry_point.play", "skerry_point_evidence.csv")
        }
    return checked({name: text.replace(old, new).encode() for name, text in files.items()}).diagnostics


each_skerry = pytest.mark.parametrize("source", ["ours", pytest.param("shared", marks=needs_shared)])


@each_skerry
def test_skerry_point_has_no_finding(source):
    assert skerry(source) == ()


@each_skerry
def test_a_raw_deal_warns_with_the_figure(source):
    (warning,) = skerry(source, "deal: fair", "deal: raw")
    assert (warning.code, warning.severity, warning.span.text) == ("unwinnable-deals", "warning", "raw")
    assert "14.3%" in warning.message
    assert f"{0.95**3:.6f}" in warning.label


@each_skerry
def test_the_brass_key_in_the_boathouse_explains_the_circle(source):
    row = "Brass key,{}" if source == "ours" else "Brass key                | {}"
    (error,) = skerry(source, row.format("cottage"), row.format("boathouse"))
    assert (error.code, error.severity, error.span.text) == ("gate-cycle", "error", "brass_key")
    assert (
        "`boathouse` requires evidence `brass_key`, which is found in location `boathouse`" in error.message
    )
    assert [related.span.text for related in error.related] == ["boathouse"]
    assert "`plotter`" in error.notes[0]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["evidence poison { at: kitchn }"], ["unknown-reference"]),
        (["culprit: cock"], ["unknown-reference"]),
        (["evidence poison { importance: critcal }"], ["unknown-choice"]),
        (["evidence poison { chance: 140% }"], ["out-of-range"]),
        (["without: poison.at"], ["no-source"]),
        (["chances.critical: 90% quick, 50% thorough"], ["falling-chance"]),
        (["evidence poison { chance.quick: 80% }"], ["falling-chance"]),
        (["chances.critical: 10% quick, 20% thorough, 90% exhaustive"], ["elusive-clue"]),
        (["ap.initial: 0", "ap.maximum: 0"], ["search-over-cap"]),
        (["suspect cook { topic fire { keywords: flames\n category: witness } }"], ["telltale-topics"]),
        (['suspect maid { topic past { keywords: "a" } }'], ["short-keyword"]),
        (["suspect maid { topic past { keywords: MIDNIGHT, midnight } }"], ["overlapping-keywords"]),
        (["suspect maid { topic past { keywords: [] } }"], ["unreachable-content"]),
        (["evidence mud { requires: mud }", "evidence candle { requires: mud }"], ["gate-cycle"]),
        (["suspect maid { requires: maid.alibi }"], ["gate-cycle"]),
        (["location kitchen { requires: key or ticket }"], []),
        (["location kitchen { requires: key }", "evidence key { at: kitchen, study }"], []),
        (["bonus first { when: yes }", "bonus second { when: yes }"], []),
    ],
)
def test_one_cause_gives_one_finding(lines, expected):
    assert codes_of(*lines) == expected


def test_independent_faults_are_all_reported():
    lines = ["ap.initial: 20", "evidence mud { at: celar }", "evidence ash { chance: 90%, 50%, 100% }"]
    lines += ["suspect maid { topic past { reward: 9 } }", "bonus never { when: no }"]
    expected = ["dead-bonus", "falling-chance", "initial-over-maximum", "topic-reward"]
    assert codes_of(*lines) == [*expected, "unknown-reference"]


@pytest.mark.parametrize(
    ("policy", "code"),
    [
        ("topics_per_suspect: 6..7", "topic-count"),
        ("topic_reward: 2", "topic-reward"),
        ("critical_clues: 4", "clue-count"),
        ("supporting_clues: 0..3", "clue-count"),
        ("red_herrings: 3", "clue-count"),
        ("items_per_location: 1..2", "location-size"),
        ("clues_against_culprit: 4", "too-few-clues"),
        ("critical_chance: 50% quick", "elusive-clue"),
        ("winnable_fair_deals: 86%", "rare-fair-deal"),
        ("blind_search_cover: 170%", "blind-search-cost"),
        ("keyword_length: 6", "short-keyword"),
        ("latin_keyword_length: 6", "short-keyword"),
    ],
)
def test_the_policy_sets_each_threshold(policy, code):
    assert set(codes_of(policy=policy)) == {code}


def test_a_quota_names_the_topic_in_full_and_the_share_that_was_asked_for():
    assert findings(policy="topic_reward: 2")[0].message == "topic `cook.alibi` pays 1 AP, and should pay 2"
    (cover,) = findings(policy="blind_search_cover: 170%")
    assert cover.message.endswith("costs 9 AP, the policy asks for 170% of that, and only 15 can be earned")


def test_thresholds_hold_at_their_edge():
    assert codes_of("deal: raw", policy="winnable_raw_deals: 85.7375%") == []
    assert codes_of("deal: raw", policy="winnable_raw_deals: 85.7376%") == ["unwinnable-deals"]
    in_two_places = ("evidence will { at: kitchen }", "evidence key { at: study }")
    assert codes_of(*in_two_places) == []
    assert codes_of(*in_two_places, policy="critical_locations: 3") == ["clues-in-one-place"]


@pytest.mark.parametrize(
    ("keyword", "is_short"),
    [
        ("화", True),
        ("전화", False),
        ("ex", True),
        ("đi", True),
        ("ăn ", True),
        ("gun", False),
        ("да", False),
        ("42", False),
    ],
)
def test_a_short_keyword_is_judged_by_its_script(keyword, is_short):
    assert (
        codes_of(f'suspect maid {{ topic past {{ keywords: "{keyword}" }} }}') == ["short-keyword"] * is_short
    )


def test_a_tie_with_the_culprit_is_already_unfair():
    framed = [
        "without: ticket.clears",
        *(f"evidence {id} {{ implicates: maid }}" for id in ("key", "mud", "candle")),
    ]
    assert codes_of(*framed, "evidence ash { implicates: maid }") == ["uncleared-red-herring"]
    (error,) = findings(*framed, "evidence ticket { implicates: maid }")
    assert (error.code, "9 against 9" in error.message) == ("rival-suspect", True)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("topic wages { reward: 2 }", "most AP in rewards: 6, against 5"),
        ("topic dog { keywords: barking }", "most topics: 6, against 5"),
        ("topic past { category: motive }", "most motive topics: 2, against 1"),
        ("topic wages { category: none }", "fewest motive topics: 0, against 1"),
    ],
)
def test_amounts_single_out_the_culprit(edit, words):
    (warning,) = findings("suspect valet { extends: maid }", f"suspect cook {{ {edit} }}")
    assert words in warning.message
    assert (
        codes_of(f"suspect valet {{\n extends: maid\n {edit.replace('topic wages', 'topic notice')} }}") == []
    )


@pytest.mark.parametrize(
    ("condition", "is_dead"),
    [
        ("length(message) < 0", True),
        ("100 < length(message) and length(message) <= 100", True),
        ("length(message) > 1.2 and length(message) < 1.9", True),
        ('message contains "why" and not message contains "WHY"', True),
        ('message contains "why not" and not (message contains "why" or no)', True),
        ('response contains "the truth" and length(response) < 9', True),
        ('message == "hello" and message contains "bye"', True),
        ("1 > 2", True),
        ('response contains "the truth" and length(response) < 10', False),
        ('message contains "why" and not response contains "why"', False),
        ('message contains "why" and not message contains "why not"', False),
        ("length(message) > length(response) * 2", False),
        ('length(message) < 0 or message == "hello"', False),
    ],
)
def test_a_bonus_is_dead_only_if_it_contradicts_itself(condition, is_dead):
    assert codes_of(f"bonus odd {{ when: {condition} }}") == ["dead-bonus"] * is_dead


def _apply(op, *operands):
    return Expression(op, None, operands)


_NAMES = st.sampled_from([Expression("name", name, ()) for name in ("message", "response")])
_WORDS = st.sampled_from([Expression("literal", word, ()) for word in ("", "a", "b", "ab")])
_NUMBERS = st.integers(0, 2).map(lambda number: Expression("literal", number, ()))
_TESTS = st.builds(_apply, st.sampled_from(["contains", "==", "!="]), _NAMES, _WORDS) | st.builds(
    _apply, st.sampled_from(["<", ">", "==", "<="]), st.builds(_apply, st.just("length"), _NAMES), _NUMBERS
)
_CONDITIONS = st.recursive(
    _TESTS,
    lambda part: (
        st.builds(_apply, st.sampled_from(["and", "and", "or"]), part, part)
        | st.builds(_apply, st.just("not"), part)
    ),
    max_leaves=6,
)
_TEXTS = ["".join(letters) for length in range(4) for letters in product("abc", repeat=length)]


@given(_CONDITIONS)
def test_no_condition_that_some_exchange_meets_is_called_dead(condition):
    exchanges = ({"message": message, "response": response} for message, response in product(_TEXTS, _TEXTS))
    assert can_hold(condition) or not any(evaluate(condition, texts) for texts in exchanges)


def test_every_source_of_evidence_is_lowered():
    lines = [
        "evidence letter { from: start }",
        "evidence gossip { from: maid.master, cook.master }",
        "evidence report { requires: poison and (key or maid.alibi) }",
        "evidence dust { at: any\n importance: 1 }",
        "evidence fluff { at: any\n chance.quick: 10% }",
        "location kitchen { requires: ticket }",
    ]
    items = {item.id: item for item in compiled(manor(*lines)).get(Case).evidence}
    assert [id for id, item in items.items() if item.automatic] == ["letter", "report"]
    assert [str(topic) for topic in items["gossip"].given_by] == ["maid.master", "cook.master"]
    assert items["report"].requires.nested[0].needs == "any"
    assert (items["dust"].at, items["fluff"].at) == (("study",), ("cellar",))
    assert items["dust"].chance.values() == (800_000, 900_000, 1_000_000)
    assert items["fluff"].chance.values() == (100_000, 850_000, 1_000_000)


def test_a_case_with_next_to_nothing_in_it_gets_findings_and_no_crash():
    result = checked("case bare {\n culprit: me\n suspect me {}\n evidence note { at: any }\n}")
    assert {error.code for error in result.errors} == {"too-few-clues", "no-source"}
