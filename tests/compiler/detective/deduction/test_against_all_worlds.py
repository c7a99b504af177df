"""The deduction and its checks against a list of every world.

For a long campaign: python -m tests.compiler.detective.deduction.test_against_all_worlds FIRST_SEED LAST_SEED
"""

import re
import sys
from collections import Counter
from itertools import combinations

import pytest

from playproof.detective.deduction import sat
from playproof.detective.deduction.solving import Deduction
from playproof.detective.proof.proving import prove
from playproof_runtime import Host
from playproof_runtime.detective import Case
from tests.compiler.detective.deduction.all_worlds import RandomCase
from tests.compiler.detective.deduction.compiled import model_of
from tests.compiling import checked
from tests.runtime.detective.naive_rules import holds

CLASHES = ("impossible-story", "false-clue")
CODES = (*CLASHES, "true-lie", "not-deducible", "nothing-refutes", "uncatchable-lie", "given-away")


def subject(finding):
    return None if finding.code in CLASHES else re.search("`(.*?)`", finding.message)[1]


def stated(fact, is_negated=False):
    """The parts of a fact that stand alone, once `not` has been pushed inwards."""
    if fact[0] == "not":
        return stated(fact[1], not is_negated)
    if fact[0] == ("or" if is_negated else "and"):
        return [each for part in fact[1:] for each in stated(part, is_negated)]
    return [("not", fact) if is_negated else fact]


def check_clash(case, finding):
    """The facts that it points at cannot hold together, and none of them can be spared."""

    def written(fact):
        inner = (
            [each for part in fact[1:] for each in written(part)] if fact[0] in ("and", "or", "not") else []
        )
        return [fact, *inner]

    facts = [*case.truth, case.says, *(fact for shown in case.shows.values() for fact in shown)]
    by_text = {re.sub("[()]", "", case.text(part)): part for fact in facts for part in written(fact)}
    by_text["person0"] = ("is", 0)
    spans = [finding.span, *(each.span for each in finding.related if "apart" not in each.message)]
    shown = [by_text[re.sub("[()]", "", span.text)] for span in spans]
    assert not case.worlds.allow(*shown)
    # A place may hold several facts, under one `not`, of which only one is meant.
    if all(len(stated(fact)) == 1 for fact in shown):
        assert all(case.worlds.allow(*fewer) for fewer in combinations(shown, len(shown) - 1))


def check_story(case, finding):
    who, place, time = re.search(r"person(\d) could have done it at (.*) at (.*)", finding.message).groups()
    minute = next((minute for minute in range(case.length) if case.clock(minute) == time), case.length)
    story = (
        ("is", int(who)),
        ("scene", int(place[-1]) if place[-1].isdigit() else -1),
        ("during", minute, minute),
    )
    assert case.allow(case.shows.keys() - case.lost, *story)


def check_sets(case, table):
    for who in range(1, case.suspects):
        sets = [frozenset(each.evidence) for each in table.deduction if each.suspect == f"person{who}"]
        assert Counter(sets) == Counter(case.minimal_sets(("is", who)))
    catching = case.minimal_sets(case.lies[0], largest=3)
    catching = {frozenset([item]) for item in case.shows} if frozenset() in catching else catching
    assert set(map(frozenset, table.suspects[0].topics[-1].contradicted_by)) == catching
    for items in (some for size in range(len(case.shows) + 1) for some in combinations(case.shows, size)):
        assert holds(table.proof, items) == (set(case.left_by(items)) <= {0})


def check_walkthroughs(case, tables):
    for seed in range(2):
        host = Host(tables)
        for message in prove(tables, seed=seed, games=0).walkthrough.line.messages:
            host.handle(message)
        view = host.handle({"do": "view"})["view"]
        assert case.left_by([item["id"] for item in view["evidence"]]) == [0]
        assert (view["outcome"], view["conclusion"]["remaining"]) == ("solved", ["person0"])


def campaign(seeds):
    kinds = Counter()
    for seed in seeds:
        case = RandomCase(seed)
        result = checked(case.source())
        findings = [finding for finding in result.diagnostics if finding.code in CODES]
        try:
            assert {(finding.code, subject(finding)) for finding in findings} == case.findings()
            check_sets(case, result.tables.get(Case))
            for finding in findings:
                if finding.code in (*CLASHES, "not-deducible"):
                    (check_clash if finding.code in CLASHES else check_story)(case, finding)
            codes = {finding.code for finding in findings}
            if codes.isdisjoint((*CLASHES, "not-deducible")):
                check_walkthroughs(case, result.tables)
                kinds["solvable"] += 1
        except AssertionError as error:
            error.add_note(f"in RandomCase({seed}):\n{case.source()}")
            raise
        kinds.update(codes)
    return kinds


def check_visits(seed):
    """One person with many visits at unknown minutes, so that their order has to be found."""
    case = RandomCase(seed, shape=(1, 3, 8))
    random, answers = case.random, Counter()

    def visit():
        kind, first = random.choice(["outside"] * 4 + ["at"]), random.randrange(5)
        return ("not", (kind, 0, random.randrange(3), first, min(7, first + random.randint(1, 6))))

    case.shows = {f"item{number}": [visit()] for number in range(8)}
    case.shows.update(item8=[("during", 2, 5)], item9=[("scene", 1)], item10=[case.fact()])
    deduction = Deduction(model_of(case.source()))
    for _ in range(60):
        items = random.sample(sorted(case.shows), random.randint(3, 9))
        answer = deduction.worlds.allow(claim.fact for claim in deduction.mystery.shown_by(items))
        assert answer == case.allow(items), (seed, items)
        answers[answer] += 1
    return answers


def test_sets_checks_stories_and_walkthroughs_agree_with_every_world():
    kinds = campaign(range(48))
    assert min(kinds[kind] for kind in (*CODES, "solvable")) >= 1, kinds


@pytest.mark.parametrize(("short", "seeds"), [(0, range(4)), (3, range(4, 7)), (100, range(7, 10))])
def test_visits_at_unknown_minutes_agree_with_every_timeline(short, seeds, monkeypatch):
    """With the orders of minutes added on demand, at once, and both ways."""
    monkeypatch.setattr(sat, "_MANY_ORDERS", 0)
    monkeypatch.setattr(sat, "_SHORT_RANGE", short)
    answers = sum(map(check_visits, seeds), Counter())
    assert min(answers[True], answers[False]) > 15, answers


if __name__ == "__main__":
    chosen = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    print(dict(campaign(chosen)), dict(sum(map(check_visits, chosen), Counter())))
