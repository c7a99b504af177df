"""Seeded random cases: small and nasty for brute force, or large and gated for the budgets."""

from dataclasses import replace
from random import Random

from playproof_runtime.detective.play.tables import ByDepth
from tests.runtime.detective.builders import (
    all_of,
    any_of,
    bonus,
    case,
    item,
    location,
    refuting,
    some_of,
    suspect,
    topic,
)

# Several of these lie inside others, so that one keyword raises several topics.
_OVERLAPPING = ["aa", "aab", "bb", "bbc", "cc"]
_CHANCES = [
    (100, 100, 100),
    (0, 100, 100),
    (0, 0, 100),
    (50, 100, 100),
    (0, 25, 100),
    (0, 0, 50),
    (20, 50, 90),
]


def _condition(random, names, size):
    parts = random.sample(names, min(len(names), size))
    if len(parts) > 2 and random.random() < 0.6:
        parts = [random.choice([all_of, any_of, any_of])(*parts[:2]), *parts[2:]]
    return random.choice([all_of, all_of, any_of])(*parts) if parts else all_of()


def _gate(random, names, share):
    return _condition(random, names, random.choice([1, 1, 2, 3])) if random.random() < share else all_of()


def small_case(seed, bonuses=False):
    """Gates may form circles, caps are tight, and keywords often overlap."""
    random = Random(seed)
    places = [f"place{number}" for number in range(random.randint(1, 3))]
    items = [f"item{number}" for number in range(random.randint(2, 5))]
    topics = {name: [f"t{number}" for number in range(random.randint(0, 3))] for name in ("ann", "bob")}
    paths = [f"{name}.{id}" for name in topics for id in topics[name]]
    names, overlap = items + paths, random.random() < 0.5
    rows = [location(place, _gate(random, names, 0.25)) for place in places]
    for name, ids in topics.items():
        asked = [
            topic(
                id,
                random.sample(_OVERLAPPING, random.choice([1, 1, 1, 2])) if overlap else None,
                random.choice([0, 1, 1, 2, 2, 3]),
                random.random() < 0.3,
                _gate(random, names, 0.25),
            )
            for id in ids
        ]
        rows.append(suspect(name, *asked, requires=_gate(random, items, 0.15)))
    for id in items:
        kind, others = random.random(), [name for name in names if name != id]
        at = (
            " ".join(random.sample(places, min(len(places), random.choice([1, 1, 2])))) if kind < 0.85 else ""
        )
        given_by = random.choice(paths) if paths and 0.8 < kind < 0.93 else ""
        requires = _gate(random, others, 0.25 if at else 0.7)
        rows.append(item(id, at, random.choice(_CHANCES), 3, given_by, not at and not given_by, requires))
    if bonuses:
        rows += [bonus(f"bonus{number}", f"why{number}", number) for number in range(1, random.randint(1, 3))]
    maximum = random.choice([2, 3, 3, 3, 4, 4, 6, 30])
    return case(
        *rows,
        proof=_condition(random, items + paths[:1], random.randint(2, 4)),
        initial=random.randint(0, min(maximum, 6)),
        maximum=maximum,
        emergency=random.choice([0, 1, 2, 2, 3]),
        cost=random.choice([(1, 2, 3), (1, 2, 3), (1, 2, 3), (0, 1, 3), (2, 2, 3), (1, 1, 2)]),
        limit=random.choice([None, None, 1, 2]),
    )


def lying_case(seed, bonuses=False):
    """Some topics fire only when evidence is presented, and one set of items often fires two of them."""
    random = Random(seed)
    table = random.choice([small_case, tight_case, roomy_case])(seed + 10**7, bonuses)
    items = [row.id for row in table.evidence]

    def caught(person, row):
        sets = {
            " ".join(sorted(random.sample(items, random.choice([1, 1, 2]))))
            for _ in range(random.randint(1, 2))
        }
        return refuting(row.id, f"{person.id}.{person.topics[0].id}", *sorted(sets), reward=row.reward)

    def lying(person):
        later = (caught(person, row) if random.random() < 0.7 else row for row in person.topics[1:])
        return replace(person, topics=(*person.topics[:1], *later))

    return replace(table, suspects=tuple(map(lying, table.suspects)))


def with_options(table, seed, rolls="once"):
    """Under a random mixture of the rules that hosts differ in, and with bonuses that are awkward to earn."""
    random = Random(f"options {seed}")
    keywords = [word for person in table.suspects for row in person.topics for word in row.keywords]
    items = [row.id for row in table.evidence]

    def awkward(row):
        word = random.choice(keywords) if keywords and random.random() < 0.3 else row.when.operands[1].value
        return bonus(row.id, word, row.reward, random.choice(["game", "suspect"]))

    def gated(row, share):
        gate = random.choice(
            [all_of(random.choice(items)), some_of(2, random.choice(items), all_of(items[0]), any_of(*items))]
        )
        return replace(row, requires=gate) if random.random() < share else row

    parts = [*items[1:], any_of(*items[:2])] if random.random() < 0.3 else items
    # Free searches under `each_search` would leave a brute force no end.
    costs = table.ap.cost if table.ap.cost.quick or rolls == "once" else ByDepth(1, 1, 3)
    return replace(
        table,
        rolls=rolls,
        ap=replace(table.ap, cost=costs, emergency_when=random.choice(["short", "empty", "empty"])),
        keywords_in=random.choice(["both", "message"]),
        bonuses_per_exchange=random.choice([1, 2]),
        bonuses=tuple(map(awkward, table.bonuses)),
        suspects=tuple(gated(person, 0.25) for person in table.suspects),
        proof=some_of(random.randint(2, max(2, len(parts) - 1)), *parts)
        if random.random() < 0.4
        else table.proof,
    )


def optional_case(seed, bonuses=False):
    return with_options(
        Random(seed).choice([small_case, tight_case, roomy_case])(seed + 10**8, bonuses), seed
    )


def quota_case(seed, bonuses=False):
    """Some of many items, with AP for few searches."""
    random = Random(seed)
    ids = [f"item{number}" for number in range(random.randint(4, 5))]
    places = ["place0", "place1", "place2", "place0 place1"][: random.choice([3, 3, 4])]
    rows = [
        item(id, random.choice(places), random.choice(_CHANCES[1:6]), requires=_gate(random, ["ann.t0"], 0.1))
        for id in ids
    ]
    quota = some_of(random.randint(2, 3), *ids[1:], *random.choice([[], [], ids[:1], ["ann.t0"]]))
    return case(
        suspect("ann", topic("t0", reward=random.randint(0, 3))),
        *rows,
        proof=random.choice([quota, all_of(ids[0], quota)]),
        initial=random.randint(1, 4),
        maximum=random.choice([4, 9]),
        emergency=random.choice([0, 1]),
    )


def rerolled_case(seed, bonuses=False):
    table = Random(seed).choice([small_case, tight_case, lying_case])(seed + 10**9, bonuses)
    table = replace(
        table, ap=replace(table.ap, initial=min(table.ap.initial, 3), maximum=min(table.ap.maximum, 4))
    )
    return with_options(table, seed, "each_search")


def large_case(seed, maximum=12, gated_topics=0.15, proof_size=None):
    """8 suspects, 12 locations and 40 items. Gates name only earlier things, so all can be reached."""
    random = Random(seed)
    kinds = ["location"] * 10 + ["suspect"] * 5 + ["item"] * 37
    random.shuffle(kinds)
    rows, places, items, paths = [], [], [], []
    for number, kind in enumerate(["location"] * 2 + ["suspect"] * 3 + ["item"] * 3 + kinds):
        id, names = f"{kind}{number}", items + random.sample(paths, min(len(paths), 3))
        if kind == "location":
            rows.append(location(id, _gate(random, names, 0.6)))
            places.append(id)
        elif kind == "suspect":
            asked = [
                topic(f"t{index}", None, random.randint(1, 2), index < 3, _gate(random, names, gated_topics))
                for index in range(random.randint(5, 7))
            ]
            rows.append(suspect(id, *asked, requires=_gate(random, items, 0.25)))
            paths += [f"{id}.{row.id}" for row in asked]
        else:
            rows.append(_large_item(random, id, places, paths, names))
            items.append(id)
    groups = [random.sample(items, random.randint(1, 3)) for _ in range(proof_size or random.randint(3, 8))]
    proof = all_of(*(any_of(*group) for group in groups))
    return case(*rows, bonus("followup", "why"), proof=proof, maximum=maximum, deal="fair")


def _large_item(random, id, places, paths, names):
    kind, importance = random.random(), random.choice([1, 2, 3, 3])
    if kind < 0.1:
        return item(id, given_by=random.choice(paths), importance=importance)
    if kind < 0.18:
        return item(id, automatic=True, requires=_gate(random, names, 1), importance=importance)
    at = {random.choice(places[-3:]), random.choice(places)} if kind < 0.3 else {random.choice(places[-3:])}
    return item(id, " ".join(sorted(at)), importance=importance, requires=_gate(random, names, 0.25))


def tight_case(seed, bonuses=False):
    """Just about enough AP, in lumps that hardly fit under the cap, so that the order of questions decides."""
    random = Random(seed)
    items, ids = ["item0", "item1", "item2"], ["t0", "t1", "t2", "t3"]
    paths = [f"ann.{id}" for id in ids]
    asked = [
        topic(
            id,
            [random.choice(_OVERLAPPING[:4])] if random.random() < 0.6 else None,
            random.choice([1, 1, 2, 2, 3]),
            random.random() < 0.15,
            _gate(random, items[:2] + paths[:number], 0.35),
        )
        for number, id in enumerate(ids)
    ]
    random.shuffle(asked)
    found = [
        item(id, f"place{number}", random.choice(_CHANCES[1:]), requires=_gate(random, paths, 0.3))
        for number, id in enumerate(items)
    ]
    return case(
        suspect("ann", *asked),
        *found,
        *([bonus("bonus1", "why1", 2)] if bonuses else []),
        proof=random.choice([all_of(*items), all_of(*items), all_of(items[2], any_of(*items[:2]))]),
        initial=random.choice([0, 0, 1, 2]),
        maximum=random.choice([3, 3, 4]),
        emergency=random.choice([0, 0, 1, 2]),
        limit=random.choice([None, None, 2]),
    )


def roomy_case(seed, bonuses=False):
    """About as many AP as can be wasted, so that a soft-lock is only just possible or only just not."""
    random = Random(seed)
    table = random.choice([small_case, tight_case])(seed + 10**6, bonuses)
    maximum = random.randint(4, 6 * len(table.locations) + 2)
    ap = replace(table.ap, maximum=maximum, initial=random.randint(maximum // 3, maximum))
    return replace(table, ap=ap, quality_threshold=random.choice([0, 600_000, 600_000]))
