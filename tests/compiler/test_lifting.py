"""Lifting one finding hides no other, and whatever passes `check` starts."""

import re
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playproof.codes import all_codes, codes_by_owner
from playproof.games import game_named
from playproof.output.text import render_text
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.protocol import Host
from tests.compiling import checked

EXAMPLES = {
    game: {code.name: code.bad for code in codes if isinstance(code.bad, str) and not code.is_integrity}
    for game, codes in codes_by_owner().items()
    if game != "language"
}
NO_AP = ("ap.initial: 0", "ap.emergency: 0", "ap.cost: 12 quick, 12 thorough, 99 exhaustive")


def lift(text, codes, ways):
    """Each way is a severity, or an allowance on every line."""
    for code, way in zip(codes, ways, strict=False):
        if way == "allow":
            text = re.sub(
                r"(?m)^(?=.*\S)", f"# allow {code}: a test\n", text, count=0 if "|" not in text else 1
            )
            text = re.sub(r"(?m)^(?= *\|)", f"# allow {code}: a test\n", text)
        else:
            text = with_policy(text, f"severity.{code}: {way}")
    return text


def with_policy(text, line):
    return (
        text.replace("policy {", f"policy {{\n{line}\n", 1)
        if "policy {" in text
        else f"{text}\npolicy {{ {line} }}"
    )


def sample_of(game):
    return game_named(game).text("checks/sample")


def check(game, text):
    return checked({"a.play": f'use "sample.play"\n{text}', "sample.play": sample_of(game)})


def findings(result):
    return {(each.code, each.message) for each in result.diagnostics if each.code != "unused-allowance"}


def assert_starts(result):
    host = Host(result.tables)
    for table in (table for table in result.tables if table.kind in PLAYED_KINDS):
        for seed in range(3):
            options = {} if table.kind == "castle" else {"seed": seed}
            assert host.handle({"do": "start", "id": table.id, **options})["ok"], render_text(result)


def lift_one_by_one(game, text, ways):
    """Until nothing is left that can be lifted."""
    result, lifted = check(game, text), set()
    for way in cycle(ways):
        if result.ok:
            assert_starts(result)
        left = sorted({code for code, _ in findings(result) if not all_codes()[code].is_integrity} - lifted)
        if not left:
            return
        lifted.add(left[0])
        text, before = lift(text, left[:1], [way]), findings(result)
        result = check(game, text)
        assert {found for found in before if found[0] != left[0]} <= findings(result), text


@pytest.mark.parametrize(("game", "code"), [(game, code) for game in EXAMPLES for code in EXAMPLES[game]])
def test_every_codes_own_example(game, code):
    lift_one_by_one(game, EXAMPLES[game][code], ["off", "allow"])


def combined(examples, base):
    """Each example's blocks become variants of the one before."""
    texts = [re.sub(r"(?m)^policy.*", "", example) for example in examples]
    for number, text in enumerate(texts):
        text = text.replace(
            "extends: sample", f"extends: layer{number - 1}" if number else f"extends: {base}"
        )
        if number < len(texts) - 1:
            text = re.sub(r"(?ms)^castle .*", "", text)
            text = re.sub(r"(?m)^(case|match|economy) \w+ \{", rf"\1 layer{number} {{\n  template: yes", text)
        texts[number] = text
    return "\n".join(texts)


@pytest.mark.parametrize("game", EXAMPLES)
@settings(max_examples=30)
@given(data=st.data(), ways=st.lists(st.sampled_from(["off", "warning", "allow"]), min_size=1, max_size=3))
def test_random_combinations_of_mistakes(game, data, ways):
    # A sample may have a variant of its own, such as a case with facts, which the layers then start from.
    base = data.draw(st.sampled_from(re.findall(r"(?m)^(?:case|match|economy) (\w+)", sample_of(game))))
    texts = [text.replace(f"extends: {base}", "extends: sample") for text in EXAMPLES[game].values()]
    layers = [text for text in texts if text.count("extends: sample") == 1]
    examples = data.draw(st.lists(st.sampled_from(layers), min_size=2, max_size=3, unique=True))
    lift_one_by_one(game, combined(examples, base), ways)


def case(*lines):
    return "\n".join(["case manor {", "extends: sample", *lines, "}"])


@pytest.mark.parametrize("way", ["allow", "off", "warning"])
@pytest.mark.parametrize(
    ("game", "text", "lifted", "left"),
    [
        ("detective", case(*NO_AP), "search-over-cap", "unaffordable-proof"),
        ("detective", case("evidence report { importance: critical }"), "no-source", "unreachable-proof"),
        ("detective", case("location kitchen { requires: poison }"), "gate-cycle", "unreachable-proof"),
        ("maze", EXAMPLES["maze"]["no-room"], "no-room", "setup-failed"),
        ("maze", EXAMPLES["maze"]["route-off-grid"], "route-off-grid", "setup-failed"),
        (
            "castle",
            EXAMPLES["castle"]["requirement-cycle"] + "\ncastle goal {\neconomy: realm\ntargets: bow\n}",
            "requirement-cycle",
            "locked-target",
        ),
    ],
)
def test_what_a_lifted_finding_explained_is_reported_instead(game, text, lifted, left, way):
    assert {error.code for error in check(game, text).errors} == {lifted}
    assert {error.code for error in check(game, lift(text, [lifted], [way])).errors} == {left}


def test_an_unwinnable_case_can_be_allowed_only_if_it_starts():
    raw, fair = (
        check(
            "detective", lift(case(*NO_AP, deal), ["search-over-cap", "unaffordable-proof"], ["off", "off"])
        )
        for deal in ("deal: raw", "deal: fair")
    )
    assert raw.ok
    assert [(error.code, error.notes[-1]) for error in fair.errors] == [
        ("unaffordable-proof", "a game could fail to start, so no allowance or policy can lift this")
    ]


@pytest.mark.parametrize("policy", ["severity.rare-fair-deal: off", "winnable_fair_deals: 0%"])
@pytest.mark.parametrize(("chance", "passes"), [("5%", True), ("2%", False)])
def test_fair_deals_may_be_rare_but_not_so_rare_that_dealing_gives_up(policy, chance, passes):
    specks = [f"evidence {item} {{ chance: {chance} }}" for item in ("mud", "candle")]
    assert check("detective", with_policy(case("proof: mud and candle", *specks), policy)).ok == passes


def test_a_match_that_passes_starts_on_a_seed_whose_own_mazes_all_fail():
    result = check("maze", "match night {\nextends: sample\ntimer: 5min\nmaze.route: 108m..250m\n}")
    host = Host(result.tables)
    assert result.ok and all(host.handle({"do": "start", "seed": seed})["ok"] for seed in (42, 55))
