"""Cases built straight as tables. In a condition, `ines.alibi` is a topic and any other name an item."""

from dataclasses import replace

from playproof_runtime import Host, Refused, Tables
from playproof_runtime.detective.play.tables import (
    ActionPoints,
    Bonus,
    ByDepth,
    Case,
    Condition,
    Evidence,
    Location,
    Suspect,
    Topic,
    TopicId,
)
from playproof_runtime.expression import Expression

CHANCES = {3: (40, 70, 95), 2: (60, 85, 100), 1: (80, 90, 100)}
SURE = (100, 100, 100)
DEEP = (0, 0, 100)


def _condition(needs, parts):
    names = [part for part in parts if isinstance(part, str)]
    evidence = tuple(name for name in names if "." not in name)
    topics = tuple(TopicId(*name.split(".")) for name in names if "." in name)
    return Condition(needs, evidence, topics, tuple(part for part in parts if isinstance(part, Condition)))


def all_of(*parts):
    return _condition("all", parts)


def any_of(*parts):
    return _condition("any", parts)


def some_of(count, *parts):
    return replace(any_of(*parts), at_least=count)


def gate(requires):
    return requires if isinstance(requires, Condition) else all_of(*requires.split())


def topic(id, keywords=None, reward=1, quality=False, requires=""):
    keywords = tuple(keywords) if keywords is not None else (f"<{id}>",)
    return Topic(
        id, id, f"About {id}", "background", keywords, f"On {id}", reward, quality, gate(requires), {}
    )


def refuting(id, lie, *item_sets, reward=1):
    """`lie` is the path of a topic, and each set is its items with spaces between."""
    requires = all_of(lie, any_of(*map(gate, item_sets)))
    sets = tuple(tuple(items.split()) for items in item_sets)
    return replace(topic(id, (), reward, requires=requires), refutes=lie.split(".")[1], contradicted_by=sets)


def suspect(id, *topics, requires=""):
    return Suspect(id, id.title(), f"Who {id} is", "", topics, gate(requires), {})


def location(id, requires=""):
    return Location(id, id.title(), f"Inside {id}", "", gate(requires), {})


def item(id, at="", chance=None, importance=3, given_by="", automatic=False, requires=""):
    """`chance` is in percent."""
    return Evidence(
        id=id,
        title=id.title(),
        description=f"Looks like {id}",
        emoji="",
        type="physical",
        significance=f"Meaning of {id}",
        hint="",
        importance=importance,
        implicates=(),
        clears=(),
        chance=ByDepth(*(percent * 10_000 for percent in chance or CHANCES[importance])),
        at=tuple(at.split()),
        given_by=gate(given_by).topics,
        automatic=automatic,
        requires=gate(requires),
        meta={},
    )


def call(op, *operands):
    return Expression(op, None, operands)


def name(value):
    return Expression("name", value, ())


def literal(value):
    return Expression("literal", value, ())


def bonus(id, when, reward=1, per="game"):
    """`when` is an expression, or a word that the message must contain."""
    when = call("contains", name("message"), literal(when)) if isinstance(when, str) else when
    return Bonus(id, id, "", "insight", when, reward, {}, per)


def case(
    *rows, proof=None, initial=3, maximum=12, emergency=2, cost=(1, 2, 3), deal="raw", limit=None, id="test"
):
    """The first suspect is the culprit. Locations that items name, and a suspect, are supplied if absent."""
    suspects, bonuses, locations, evidence = (
        tuple(row for row in rows if isinstance(row, kind)) for kind in (Suspect, Bonus, Location, Evidence)
    )
    declared = {place.id for place in locations}
    named = dict.fromkeys(place for row in evidence for place in row.at if place not in declared)
    suspects = suspects or (suspect("ann"),)
    critical = all_of(*(row.id for row in evidence if row.importance == 3))
    return Case(
        id=id,
        title=id.title(),
        meta={},
        description="",
        victim="The victim",
        culprit=suspects[0].id,
        proof=critical if proof is None else gate(proof),
        deal=deal,
        ap=ActionPoints(initial, maximum, emergency, ByDepth(*cost)),
        quality_threshold=600_000,
        topics_per_exchange=limit,
        suspects=suspects,
        bonuses=bonuses,
        locations=(*map(location, named), *locations),
        evidence=evidence,
    )


def with_rules(table, **rules):
    """Fields of the case, or of its `ap`."""
    ap = {key: rules.pop(key) for key in vars(table.ap) if key in rules}
    return replace(table, ap=replace(table.ap, **ap), **rules)


def _islander(id, keeper, motive, evidence, past):
    return suspect(
        id,
        topic("alibi", ["where were you", "어디"], quality=True),
        topic("keeper", [keeper, "피해자"], quality=True),
        topic(motive[0], motive[1:], reward=2, quality=True),
        topic(evidence[0], evidence[1:]),
        topic("history", [past, "grew up"]),
    )


def skerry_point(deal="fair"):
    long_message = call(">", call("length", name("message")), literal(100))
    return case(
        _islander(
            "ines", "morwenna", ["debts", "money", "debts"], ["launch", "launch", "engine"], "mainland"
        ),
        _islander("tobias", "morwenna", ["post", "promotion"], ["oilskin", "oilskin", "jacket"], "navy"),
        _islander("wren", "your aunt", ["estate", "inherit"], ["quarrel", "letter", "quarrel"], "university"),
        bonus("insight", call("and", long_message, call("contains", name("response"), literal("the truth")))),
        bonus("followup", "why"),
        item("spanner", "lamp_room"),
        item("stopped_lamp", "lamp_room", importance=2),
        item("torn_oilskin", "lamp_room", importance=1),
        item("ledger", "cottage"),
        item("brass_key", "cottage", importance=2),
        item("angry_letter", "cottage", importance=1),
        item("radio_log", "harbour", importance=2),
        item("ferryman", "harbour", importance=2),
        item("plotter", "boathouse"),
        item("crates", "boathouse", importance=2),
        location("boathouse", requires="brass_key"),
        deal=deal,
        id="skerry_point",
    )


def hosted(table, seed=0):
    """A host with the case started, and loaded the way that a server would load it."""
    host = Host(Tables.from_json(Tables([table]).to_json()))
    assert host.handle({"do": "start", "seed": seed})["ok"]
    return host


def refusal_of(action, *arguments):
    try:
        action(*arguments)
    except Refused as refusal:
        return refusal
    raise AssertionError("this was not refused")
