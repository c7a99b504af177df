"""The TypeScript runtime against its reference: every reply is equal, down to the words of a refusal."""

import json
import unicodedata
from dataclasses import replace
from random import Random

import pytest

import playproof
from playproof.detective.proof.fair_deals import with_fair_deals
from playproof_runtime import Host, Refused, Tables
from playproof_runtime.detective import Case
from playproof_runtime.detective.play.tables import ByDepth, Translation
from playproof_runtime.expression import Expression
from playproof_runtime.json_codec import digest
from tests.runtime.detective import random_cases
from tests.runtime.detective.builders import (
    bonus,
    call,
    case,
    item,
    literal,
    name,
    suspect,
    topic,
    with_rules,
)
from tests.runtime.detective.random_play import AWKWARD_TEXTS, exchanges, spoiled
from tests.shared import ROOT

SMALL_KINDS = ["small", "tight", "roomy", "lying", "optional", "quota", "rerolled"]


@pytest.fixture(scope="module")
def examples():
    return playproof.load(ROOT / "cases/detective").all(Case)


def assert_equal_play(in_node, games):
    """Each game is tables and their exchanges. JSON text is compared, since `True == 1` in Python."""
    played = in_node([[tables.to_json(), [message for message, _ in pairs]] for tables, pairs in games])
    for (_, pairs), replies in zip(games, played, strict=True):
        assert isinstance(replies, list), replies
        for (message, expected), reply in zip(pairs, replies, strict=True):
            assert json.dumps(reply, sort_keys=True) == json.dumps(expected, sort_keys=True), message


def random_game(table, seed, count=60):
    tables = Tables([table])
    return tables, list(exchanges(Host(tables), table, Random(seed), count))


def scripted_game(table, messages):
    tables = Tables([table])
    host = Host(tables)
    return tables, [(message, host.handle(message)) for message in messages]


def dealt_fairly(table):
    """As it was if no deal can be won, since each start would try 10,000."""
    fair = with_fair_deals(replace(table, deal="fair")) if table.rolls == "once" else table
    return fair if Host(Tables([fair])).handle({"do": "start"})["ok"] else table


@pytest.mark.parametrize("kind", SMALL_KINDS)
def test_random_messages_on_random_cases(in_node, kind):
    tables = [getattr(random_cases, f"{kind}_case")(seed, bonuses=True) for seed in range(30)]
    tables[:6] = map(dealt_fairly, tables[:6])
    assert_equal_play(in_node, [random_game(table, seed) for seed, table in enumerate(tables)])


def test_the_examples_and_cases_of_more_than_53_facts(in_node, examples):
    large = [with_fair_deals(random_cases.large_case(seed, proof_size=3)) for seed in range(2)]
    assert all(table.rules.emergency > 2**64 for table in large)
    assert_equal_play(in_node, [random_game(table, 1, 400) for table in (*examples, *large)])


def test_ids_that_javascript_treats_specially(in_node):
    ids = ["__proto__", "constructor", "10", "9", "\uffee", "😀", "é"]
    table = case(
        *(suspect(id, *(topic(each, [f"<{each}>", "all"]) for each in ids)) for id in ids[:2]),
        *(bonus(id, "why") for id in ids[:3]),
        *(item(id, f"{id} __proto__", importance=1) for id in ids),
        initial=20,
        maximum=30,
    )
    korean = Translation("ko", {"suspect.__proto__.title": "앤"}, {}, {"__proto__": literal(True)}, {})
    meta = {"__proto__": [0.1, 1e-05, 1.5e-07, 1e300, 123456.789], "\uffee": 1, "😀": 2}
    table = replace(table, meta=meta, language="en", translations=(korean,))
    rich = with_rules(table, initial=2**53 - 100, maximum=2**53 - 1)
    assert_equal_play(in_node, [random_game(each, seed, 200) for seed in range(3) for each in (table, rich)])


def random_expression(random, depth):
    if not depth:
        names = map(name, ["message", "response", "suspect", "places", "other_suspects", "name", "nothing"])
        return random.choice(
            [*names, *map(literal, [0, 1, 2, -3, 7, 2**53 - 1, True, False, "why", "😀", "\uffee"])]
        )
    arities = {
        1: "not round floor ceil abs length length count sum any all min max member",
        2: "and or == != < <= > >= contains + - * / / ^ list each min max",
    }
    arity = random.choice([1, 2, 2])
    op = random.choice(arities[arity].split())
    operands = [random_expression(random, random.randrange(depth)) for _ in range(arity)]
    if op == "each":
        operands[0] = name("places")
    return Expression(op, random.choice(["id", "name"]) if op == "member" else None, tuple(operands))


def test_random_expressions(in_node):
    random = Random(1)
    values = [random_expression(random, 3) for _ in range(1500)]
    whens = [
        *values,
        *(call("not", value) for value in values),
        *(call(">", value, literal(1)) for value in values),
    ]
    table = case(suspect("ann"), suspect("bob"), item("key", "shed hall"))
    table = replace(table, bonuses=tuple(bonus(f"b{n}", when, 0) for n, when in enumerate(whens)))
    messages = [
        message
        for text in AWKWARD_TEXTS[5:]
        for message in ({"do": "start"}, {"do": "ask", "suspect": "ann", "message": text, "response": "Why?"})
    ]
    assert_equal_play(in_node, [scripted_game(replace(table, bonuses_per_exchange=len(whens)), messages)])


def test_the_judge_and_keywords_on_random_characters(in_node):
    random = Random(1)
    known = [
        chr(code) for code in range(0x1F000) if unicodedata.category(chr(code)) not in ("Cn", "Cs", "Co")
    ]
    changing = [each for each in known if unicodedata.normalize("NFKD", each).casefold() != each.upper()]
    words = ["x" + "".join(random.choices(random.choice([known, changing]), k=3)) for _ in range(400)]
    spellings = [str.upper, str.lower, str.title, lambda word: unicodedata.normalize("NFKD", word)]
    table = case(suspect("ann", *(topic(f"t{n}", [word], 0) for n, word in enumerate(words))))
    asks = [{"do": "ask", "suspect": "ann", "message": random.choice(spellings)(word)} for word in words]
    long = {"do": "ask", "suspect": "ann", "message": "😀" * 1995 + "abcdefghij"}
    assert_equal_play(in_node, [scripted_game(table, [{"do": "start"}, *asks, long, {"do": "save"}])])


def test_spoiled_tables_are_refused_alike(in_node, examples):
    random, documents, expected = Random(1), [], []
    small = [dealt_fairly(random_cases.lying_case(seed, bonuses=True)) for seed in range(8)]
    for table, count in [*((each, 80) for each in small), *((each, 20) for each in examples)]:
        sound = Tables([table]).to_json()
        for _ in range(count):
            document = spoiled(sound, random)
            if isinstance(document, dict) and random.random() < 0.95:
                document["hash"] = digest(document.get("tables"))
            try:
                Tables.from_json(document)
                expected.append([])
            except Refused as refusal:
                expected.append(refusal.reply())
            documents.append(document)
    assert in_node([[document, []] for document in documents]) == expected


def test_saves_go_both_ways(in_node, examples):
    for table in examples:
        tables, pairs = random_game(table, 2, 40)
        messages = [
            pairs[0][0],
            *(message for message, _ in pairs if message != {"do": "end"}),
            {"do": "save"},
        ]
        there = in_node([[tables.to_json(), messages]])[0][-1]["save"]
        more = [{"do": "search", "location": table.locations[0].id, "depth": "quick"}, {"do": "save"}]
        _, here = scripted_game(table, [{"do": "load", "save": there}, *more])
        back = scripted_game(table, [{"do": "load", "save": here[-1][1]["save"]}, {"do": "view"}])
        assert here[0][1]["ok"] and back[1][0][1]["ok"]
        assert_equal_play(in_node, [back])


def test_what_the_first_release_stored_opens_and_other_games_are_refused(in_node):
    stored = ROOT / "tests/fixtures/0.1.0"
    tables, save = (
        json.loads((stored / f"{file}.json").read_bytes()) for file in ("tables", "detective-save")
    )
    messages = [{"do": "load", "save": save}, {"do": "view"}, {"do": "start", "id": "copse"}, {"do": "view"}]
    loaded, view, refusal, later = in_node([[tables, messages]])[0]
    host = Host(Tables.from_json(tables))
    assert [loaded, view] == [host.handle(message) for message in messages[:2]]
    assert (loaded["ok"], refusal["error"], later) == (True, "unsupported_game", view)


def test_tight_tables_of_version_1_get_the_same_deals(in_node, examples):
    kinds = (random_cases.small_case, random_cases.tight_case, random_cases.quota_case)
    tables = [kind(seed) for kind in kinds for seed in range(100)]
    tables += [with_rules(table, cost=ByDepth(2, 4, 7)) for table in examples if not table.deduction]
    tight = [replace(table, deal="fair", fair_deals=None) for table in tables]
    tight = [table for table in tight if getattr(with_fair_deals(table).fair_deals, "start", 0)]
    messages = [message for seed in range(5) for message in ({"do": "start", "seed": seed}, {"do": "save"})]
    assert len(tight) > 50
    assert_equal_play(in_node, [scripted_game(table, messages) for table in tight])


def test_a_case_that_the_solver_does_not_know_is_refused_and_its_saves_still_load(in_node):
    table = case(item("key", "shed"), initial=2, emergency=0, deal="fair")
    tables, pairs = scripted_game(
        with_rules(table, emergency_when="empty"), [{"do": "start"}, {"do": "save"}]
    )
    messages = [{"do": "start"}, {"do": "load", "save": pairs[1][1]["save"]}]
    refusal, loaded = in_node([[tables.to_json(), messages]])[0]
    assert (refusal["error"], loaded) == ("no_fair_deal", {"ok": True, "ap": 2})
    assert "compile it again" in refusal["detail"]
