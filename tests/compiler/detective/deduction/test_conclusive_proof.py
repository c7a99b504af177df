"""The checks that need no facts: proofs that name nobody, elimination, changed stories and spoilers."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from playproof.build.building import build
from playproof.detective.checks.ways_to_proof import Ways
from playproof_runtime.detective import Case
from playproof_runtime.detective.play.tables import ByDepth
from tests.compiler.detective.deduction.test_facts import SETS
from tests.compiler.detective.writing import codes_of, findings
from tests.runtime.detective.builders import suspect
from tests.runtime.detective.naive_rules import holds
from tests.runtime.detective.random_cases import small_case
from tests.shared import SHARED, needs_shared


def pointing_case(seed):
    """Nothing is sure to be found, and no search costs more than a player can hold."""
    random, case = Random(seed), small_case(seed)

    def some(share):
        return tuple(who for who in ("ann", "bob", "cat") if random.random() < share)

    def pointing(item):
        weight = random.randint(1, 3)
        return replace(
            item, implicates=some(0.5), clears=some(0.3), importance=weight, chance=ByDepth(1, 1, 1)
        )

    suspects, evidence = (*case.suspects, suspect("cat")), tuple(map(pointing, case.evidence))
    return replace(case, suspects=suspects, evidence=evidence, ap=replace(case.ap, maximum=30))


def every_way(case):
    """The items held after each minimal choice of things that meets the proof, found by trying all choices."""
    rows = {
        **{
            item.id: (item.requires, None if item.automatic else [*item.at, *map(str, item.given_by)])
            for item in case.evidence
        },
        **{row.id: (row.requires, None) for row in (*case.locations, *case.suspects[:2])},
        **{
            f"{who.id}.{topic.id}": (topic.requires, [who.id])
            for who in case.suspects
            for topic in who.topics
        },
    }

    def opened(chosen, have=frozenset()):
        more = {
            id
            for id in chosen
            if holds(rows[id][0], have) and (rows[id][1] is None or have & set(rows[id][1]))
        }
        return have if more <= have else opened(chosen, have | more)

    ways, unsearched = [], [item.id for item in case.evidence if item.automatic or item.given_by]
    useful = sorted(opened(rows))
    for chosen in (set(some) for size in range(len(useful) + 1) for some in combinations(useful, size)):
        if not any(map(chosen.issuperset, ways)) and holds(case.proof, opened(chosen)):
            ways.append(chosen)
            told = frozenset(chosen) - {place.id for place in case.locations}
            held = opened(unsearched, told)
            yield [item for item in case.evidence if item.id in held]


def left_by(items):
    weights = {
        who: sum(item.importance for item in items if who in item.implicates) for who in ("ann", "bob", "cat")
    }
    cleared = {who for item in items for who in item.clears}
    return tuple(who for who in ("bob", "cat") if who not in cleared and weights[who] >= weights["ann"])


def test_a_way_that_leaves_doubt_is_found_just_when_there_is_one():
    verdicts = Counter()
    for seed in range(150):
        case = pointing_case(seed)
        if sum(len(who.topics) for who in case.suspects) > 3:
            continue
        ways = {tuple(item.id for item in items): left_by(items) for items in every_way(case)}
        way = Ways(case).leaving_doubt(counting_guilt=True)
        assert (ways[way.held] == way.doubted) if way else not any(ways.values()), seed
        verdicts[way is not None, len(ways) > 1] += bool(ways)
    assert min(verdicts.values()) >= 3 and len(verdicts) == 4, verdicts


@pytest.mark.parametrize(
    ("lines", "is_named"),
    [
        (["proof: apron"], False),
        (["proof: mud or poison"], False),
        (["proof: mud", "location cellar { requires: ticket }"], True),
        (["proof: mud", "location cellar { requires: ticket or key }"], False),
        (["proof: ash", "evidence ticket { chance: 100% }"], True),
        (["proof: ash", "evidence ticket { chance: 99%, 100%, 100% }"], False),
    ],
)
def test_only_what_the_player_must_hold_counts(lines, is_named):
    found = [each for each in findings(*lines) if each.code == "proof-names-nobody"]
    assert ["`maid`" in each.message for each in found] == ([] if is_named else [True])


@pytest.mark.parametrize(("proof", "is_refused"), [("ticket and mud", False), ("ticket or mud", True)])
def test_a_proof_by_elimination_needs_no_clue_against_the_culprit(proof, is_refused):
    bare = "without: poison.implicates, will.implicates, bottle.implicates"
    assert ("too-few-clues" in codes_of(bare, f"proof: {proof}")) == is_refused


@pytest.mark.parametrize(
    ("requires", "overlaps"),
    [("maid.alibi", False), ("word", False), ("maid.alibi or key", True), ("key", True)],
)
def test_topics_may_share_a_keyword_if_one_waits_for_the_other(requires, overlaps):
    topic = f"suspect maid {{ topic past {{ keywords: midnight\n requires: {requires} }} }}"
    assert ("overlapping-keywords" in codes_of(topic, "evidence word { from: maid.alibi }")) == overlaps


@pytest.mark.parametrize(
    ("hint", "spoils"),
    [
        ("The cook is the killer.", True),
        ("Look closely. The murderer must be Mrs Patmore!", True),
        ("This proves the cook's guilt.", True),
        ("He was poisoned by the cook.", True),
        ("Patmore did it.", True),
        ("범인은 cook입니다.", True),
        ("The maid is the killer.", False),
        ("Is the cook the killer, or was the cook guilty?", False),
        ("The cook is not the killer.", False),
        ("The cook was the killer's friend.", False),
        ("The cook says that the killer wore gloves.", False),
    ],
)
def test_a_hint_spoils_only_if_it_says_that_the_culprit_did_it(hint, spoils):
    assert (
        codes_of('suspect cook "Mrs Patmore" {}', f'evidence mud {{ hint: "{hint}" }}')
        == ["visible-spoiler"] * spoils
    )


@pytest.mark.parametrize(
    ("id", "importance", "spoils"),
    [
        ("evidence-critical-1", 3, True),
        ("redHerring2", 1, True),
        ("critical_review", 1, False),
        ("herring_tin", 1, False),
    ],
)
def test_an_id_spoils_if_it_tells_the_importance(id, importance, spoils):
    assert (
        "visible-spoiler" in codes_of(f"evidence {id} {{ at: study\n importance: {importance} }}")
    ) == spoils


@needs_shared
@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("proof_is_red_herring", "proof-names-nobody", "`heir` and `cook`"),
        ("alibi_hidden", "proof-names-nobody", "while `heir` could"),
        ("by_elimination", "clue-count", ""),
        ("changed_story", None, ""),
    ],
)
def test_the_known_faults(name, code, words):
    result = build([SHARED / "faults" / "cases" / f"{name}.play"])
    assert result.ok
    assert [(each.code, words in each.message) for each in result.diagnostics] == [(code, True)] * bool(code)


@needs_shared
def test_the_wanted_case_gives_the_sets_of_its_design():
    result = build([SHARED / "wanted" / "kestrel_ridge.play"])
    found = [(each.suspect, list(each.evidence)) for each in result.tables.get(Case).deduction]
    assert result.ok and found == [(who, items) for who, sets in SETS.items() for items in sets]
