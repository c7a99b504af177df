"""The cases of conformance/cases/, and what is sent to them. `tools.conformance` records the replies."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import playproof
from playproof.detective.proof.fair_deals import with_fair_deals
from playproof.detective.proof.walkthrough import Walkthrough
from playproof_runtime import Host, Tables
from playproof_runtime.detective import Case
from playproof_runtime.detective.play.phrases import Phrase, Title
from playproof_runtime.detective.play.tables import ByDepth, FairDeals, Translation
from playproof_runtime.json_codec import Json, JsonObject, digest
from playproof_runtime.protocol import MAX_LINE_BYTES
from tests.runtime.detective import builders as make
from tests.runtime.detective.random_cases import large_case
from tests.runtime.detective.random_play import exchanges

_RANDOM_MESSAGES = 40
_DEALT_SEEDS = 12

_WAS_AT = "{who} was at {place}"
_SEEN = Phrase(_WAS_AT, {"who": Title("suspect", "ann"), "place": Title("location", "shed")})
_NAMES_ANOTHER = make.call(
    "any",
    make.call(
        "each", make.name("other_suspects"), make.call("contains", make.name("response"), make.name("name"))
    ),
)
_KOREAN = Translation(
    "ko",
    texts={
        "title": "헛간",
        "suspect.ann.title": "앤",
        "suspect.bob.title": "밥",
        "location.shed.title": "창고",
    },
    keywords={"ann.alibi": ("어디",)},
    when={"why": make.call("contains", make.name("message"), make.literal("왜"))},
    templates={_WAS_AT: "{who}은(는) {place}에 있었다"},
)
_PLAIN: Case = make.case(
    make.suspect(
        "ann",
        make.topic("alibi", ["where"], quality=True),
        make.topic("debts", ["money"], 2),
        make.topic("box", ["box"], requires="key"),
        make.refuting("caught", "ann.alibi", "photo", "key boots"),
    ),
    make.suspect("bob", make.topic("hat", ["don't", "Straße"], 3)),
    make.suspect("cy", make.topic("dog"), requires="letter"),
    make.bonus("why", "why"),
    make.bonus("gossip", _NAMES_ANOTHER),
    make.location("attic", requires="key"),
    replace(make.item("photo", automatic=True, importance=1), shows=(_SEEN,)),
    make.item("key", "shed", (30, 60, 100)),
    make.item("boots", "shed hall", (20, 50, 90)),
    make.item("will", "attic shed", (30, 60, 100), requires="key"),
    make.item("letter", given_by="ann.debts", importance=2),
    make.item("report", automatic=True, requires="key letter", importance=2),
    maximum=6,
    id="plain",
)
_SHED, _, _ATTIC = _PLAIN.locations
_TWO_OF_THREE = make.some_of(2, "photo", "ann.caught", make.all_of("letter", "cy.dog"))
# Each is the plain case with one rule changed.
_VARIANTS: dict[str, JsonObject] = {
    "fair_with_ap_to_spare": {"deal": "fair", "initial": 30, "maximum": 30},
    "fair_and_tight": {"deal": "fair", "cost": ByDepth(3, 5, 6)},
    "rolls": {"rolls": "each_search"},
    "keywords_in": {"keywords_in": "message"},
    "emergency_when": {"emergency_when": "empty"},
    "quality_threshold": {"quality_threshold": 290_000},
    "topics_per_exchange": {"topics_per_exchange": 1},
    "bonuses_per_exchange": {"bonuses_per_exchange": 2},
    "per_suspect": {"bonuses": tuple(replace(row, per="suspect") for row in _PLAIN.bonuses)},
    "at_least": {"locations": (_SHED, make.location("hall", _TWO_OF_THREE), _ATTIC)},
    "languages": {"language": "en", "translations": (_KOREAN,)},
}

LINES: list[JsonObject] = [
    *(
        {"line": line}
        for line in ("", "{", '{"do": NaN}', '{"do": "view", "do": "end"}', '"\\ud800"', "1e999")
    ),
    {"line": "[" * 201 + "]" * 201},
    {"line": " ", "times": MAX_LINE_BYTES + 1},
    {"line": '{"do": "start", "id": "plain", "seed": 1.0}'},
    {"line": '{"do": "start", "id": "plain", "session": "열"}'},
]


def tables(deduced: Path) -> Tables:
    variants = [make.with_rules(_PLAIN, id=id, **rules) for id, rules in _VARIANTS.items()]
    many_facts = replace(large_case(0, proof_size=4), id="many_facts")
    undealt = replace(_PLAIN, id="no_fair_deal", deal="fair", fair_deals=FairDeals(0, ()))
    return Tables(
        [*map(with_fair_deals, [_PLAIN, *variants, many_facts]), undealt, *playproof.compile(deduced)]
    )


def messages(tables: Tables) -> Iterator[Json]:
    yield from _refused()
    yield from _edited_saves(tables)
    for id in ("plain", *_VARIANTS):
        yield from _tour(id)
    yield from _in_korean()
    for case in tables.all(Case):
        if case.deal == "fair" and case.id != "no_fair_deal":
            yield from _dealt_and_won(tables, case)
        if case.id != "no_fair_deal":
            yield from (sent for sent, _ in exchanges(Host(tables), case, Random(case.id), _RANDOM_MESSAGES))


def _ask(suspect: str, message: str, **more: Json) -> JsonObject:
    return {"do": "ask", "suspect": suspect, "message": message, **more}


def _search(location: str, depth: str) -> JsonObject:
    return {"do": "search", "location": location, "depth": depth}


def _present(*evidence: str) -> JsonObject:
    return {"do": "present", "suspect": "ann", "evidence": list(evidence)}


def _refused() -> Iterator[Json]:
    yield from ([], {}, {"do": "view"}, {"do": "start"}, {"do": "start", "id": "nothing"}, {"do": "load"})
    yield from ({"do": "start", "id": "plain", **more} for more in ({"seed": 2**53}, {"language": "ko"}))
    yield from ({"do": "start", "id": id} for id in ("no_fair_deal", "plain"))
    yield from ({"do": "dance"}, _ask("nobody", "why"), _ask("cy", "why"), _search("nowhere", "quick"))
    yield from (
        _search("attic", "quick"),
        _search("shed", "deep"),
        _present(),
        _present("key"),
        _present("x"),
    )
    yield from ({"do": action, "session": 1} for action in ("view", "end"))
    yield from ({"do": "start", "id": "rolls", "session": "1"}, {"do": "view", "session": 1})
    yield from ({"do": "accuse", "suspect": "bob"}, _ask("ann", "money"), {"do": "end"}, {"do": "view"})


def _tour(id: str) -> Iterator[JsonObject]:
    """The same play on each variant, which its rule makes come out differently."""
    yield {"do": "start", "id": id, "seed": 4}
    yield from (_search("hall", "thorough"), _search("shed", "thorough"), _search("shed", "quick"))
    yield from (_search("shed", "quick"), _search("shed", "quick"), _present("photo"))
    yield _ask("ann", "Where?", quality=0.29)
    yield _ask("ann", "Why?", response="Bob took the money.", quality=None, time=12.5)
    yield _ask("ann", "Where was the box with the money on the night of the storm?", time="noon")
    yield from (_ask("ann", "money"), _ask("bob", "Why DON’T you?", response="Ask Ann."), _present("photo"))
    yield _search("hall", "quick")
    yield from (_search("shed", depth) for depth in ("quick", "exhaustive", "exhaustive"))
    yield from ({"do": "accuse", "suspect": "ann"}, {"do": "integrity"}, {"do": "save"})


def _in_korean() -> Iterator[JsonObject]:
    yield {"do": "start", "id": "languages", "language": "KO_kr"}
    yield from (
        _ask("ann", text, response=text, quality=1) for text in ("where, why, Bob", "왜 어디", "밥 money")
    )
    yield from ({"do": "view", "language": language} for language in (None, "en", "fr"))


def _dealt_and_won(tables: Tables, case: Case) -> Iterator[JsonObject]:
    for seed in range(_DEALT_SEEDS):
        yield from ({"do": "start", "id": case.id, "seed": seed}, {"do": "save"})
    walkthrough = playproof.prove(tables, case.id, seed=1, games=0).walkthrough
    assert isinstance(walkthrough, Walkthrough)
    yield from (*walkthrough.line.messages, {"do": "view"})


def _edited_saves(tables: Tables) -> Iterator[JsonObject]:
    host = Host(tables)
    for message in ({"do": "start", "id": "fair_and_tight", "seed": 1}, _ask("ann", "money, why?")):
        host.handle(message)
    save = host.handle({"do": "save"})["save"]
    (asked,), state = save["actions"], save["state"]
    edits: list[JsonObject] = [
        {"format": "other"},
        {"version": 99},
        {"actions": None},
        {"seed": 2},
        {"deal": save["deal"] + 1},
        {"deal": 10_000},
        {"opening_evidence": ["key", "photo"]},
        {"actions": [asked, asked]},
        {"actions": [{**asked, "found": ["will"]}]},
        {"actions": [{**asked, "found": ["will"]}], "rules": "0" * 64},
        {"state": {**state, "total": 99, "spent": 1, "topics": state["topics"] * 2}},
        {"state": {**state, "evidence": [*state["evidence"], "will"]}},
        {"rules": "0" * 64},
        {},
    ]
    yield from ({"do": "load", "save": save | edit} for edit in edits)
    yield from (_search("shed", "exhaustive"), {"do": "save"})


def reloading() -> Iterator[JsonObject]:
    small = make.case(make.item("key", "shed"), id="plain")
    sound = Tables([small]).to_json()
    host = Host(Tables([_PLAIN]))
    *_, saved = map(host.handle, ({"do": "start"}, {"do": "save"}))
    unknown_kind: JsonObject = {"quiz": []}
    sources = [
        {},
        {**sound, "version": 99},
        {**sound, "hash": "0" * 64},
        {**sound, "tables": unknown_kind, "hash": digest(unknown_kind)},
        Tables([replace(small, culprit="nobody")]).to_json(),
        Tables([make.with_rules(small, initial=99)]).to_json(),
        Tables([]).to_json(),
        sound,
    ]
    yield {"send": {"do": "start", "id": "plain"}}
    yield from ({"source": source, "send": {"do": "reload"}} for source in sources)
    later = (
        _ask("ann", "money"),
        {"do": "load", "save": saved["save"]},
        {"do": "start"},
        _ask("ann", "money"),
    )
    yield from ({"send": message} for message in later)
