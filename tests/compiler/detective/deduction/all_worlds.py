"""Random small cases with facts, and their answers found by listing every world, minute by minute.

It shares no code with the compiler. A fact is a tuple, and a set of worlds is an integer with a bit for each.
"""

from functools import cache, reduce
from itertools import combinations, product
from operator import and_, or_
from random import Random

import numpy as np

# Suspects, places and minutes. Any more of one would make too many worlds.
SHAPES = [(2, 3, 4), (3, 2, 3), (2, 2, 5)]
# The day's start, and the first minute that facts speak of: a plain evening, midnight, and both ends of the day.
CLOCKS = [(360, 1320), (360, 1438), (360, 1438), (0, 0), (720, 715)]


class AllWorlds:
    """Place -1 has no name. A crime at minute `length` is hours away from all the others."""

    def __init__(self, suspects, places, length, walks):
        self.suspects, self.places, self.length = suspects, places, length
        far = [[walks.get((a, b), walks.get((b, a), 999)) for b in range(places)] for a in range(places)]
        for via, a, b in product(range(places), repeat=3):
            far[a][b] = min(far[a][b], far[a][via] + far[via][b])
        days = np.array(list(product(range(-1, places), repeat=length)))
        for (t, u), a, b in product(combinations(range(length), 2), range(places), range(places)):
            if a != b and u - t < far[a][b] < 999:
                days = days[(days[:, t] != a) | (days[:, u] != b)]
        self._shape = (suspects, places + 1, length + 1, *[2] * suspects, *[len(days)] * suspects)
        self._culprit, scene, self._minute, *rest = np.indices(self._shape, sparse=True)
        self._scene, self._trait = scene - 1, rest[:suspects]
        self._where = [[days[:, t][index] for t in range(length)] for index in rest[suspects:]]
        self.of = cache(self.of)
        absent = (
            (self._culprit == who) & (self._minute == t) & (self._where[who][t] != self._scene)
            for who, t in product(range(suspects), range(length))
        )
        self.every = self._bits(~reduce(or_, absent))

    def _bits(self, truths):
        return int.from_bytes(np.packbits(np.broadcast_to(truths, self._shape)).tobytes())

    def of(self, fact):
        kind, *parts = fact
        if kind in ("and", "or"):
            return reduce(and_ if kind == "and" else or_, map(self.of, parts))
        if kind == "not":
            return self.every & ~self.of(parts[0])
        if kind in ("at", "outside", "has", "lacks") and parts[0] is None:
            each = (self.of(("is", who)) & self.of((kind, who, *parts[1:])) for who in range(self.suspects))
            return reduce(or_, each)
        return self.every & self._bits(self._simple(kind, *parts))

    def _simple(self, kind, *parts):
        if kind in ("at", "outside"):
            who, place, first, last = parts
            return reduce(
                and_, ((self._where[who][t] == place) == (kind == "at") for t in range(first, last + 1))
            )
        if kind in ("has", "lacks"):
            return self._trait[parts[0]] == (kind == "has")
        if kind == "during":
            return (parts[0] <= self._minute) & (self._minute <= parts[1])
        return (self._culprit if kind == "is" else self._scene) == parts[0]

    def allow(self, *facts):
        return bool(reduce(and_, map(self.of, facts), self.every))


class RandomCase:
    """Its facts are mostly true of one world, so that some cases are sound and others have one fault or more."""

    def __init__(self, seed, shape=None):
        random = self.random = Random(seed)
        self.suspects, self.places, self.length = shape or random.choice(SHAPES)
        self.day_starts, self.first = random.choice(CLOCKS)
        self.first -= max(0, self.length - 5) if self.first == 715 else 0
        pairs = combinations(range(self.places), 2)
        self.walks = {pair: random.choice([0, 1, 2, 2, 3]) for pair in pairs if random.random() < 0.8}
        self.worlds = AllWorlds(self.suspects, self.places, self.length, self.walks)
        moment = random.randrange(self.length)
        self._told = [("is", 0), ("scene", random.randrange(self.places)), ("during", moment, moment)]
        self.truth = self._told[1:] + [self._fitting(0.4) for _ in range(random.randint(0, 3))]
        self.shows = {
            f"item{n}": [self._fitting(0.01) for _ in range(random.choice([1, 1, 2]))] for n in range(7)
        }
        self.starting = {item for item in self.shows if random.random() < 0.15}
        self.lost = {item for item in self.shows if random.random() < 0.1} - self.starting
        self.says = self._fitting(0.03)
        self.lies = [
            ("not", random.choice(self._told)) if random.random() < 0.5 else self.fact() for _ in "ab"
        ]

    def _fitting(self, mistakes):
        fact = self.fact()
        if not self.worlds.allow(*self._told, fact) and self.random.random() >= mistakes:
            fact = ("not", fact)
        self._told.append(fact)
        return fact

    def fact(self, depth=2):
        random = self.random
        if depth and random.random() < 0.3:
            kind = random.choice(["not", "not", "or", "or", "and"])
            return (kind, *(self.fact(depth - 1) for _ in range(1 if kind == "not" else 2)))
        kind = random.choice(["at"] * 5 + ["outside", "during", "scene"] * 2 + ["has", "lacks"])
        kind = "is" if random.random() < 0.03 else kind
        who, place = (
            random.choice([None, *range(self.suspects), self.suspects - 1]),
            random.randrange(self.places),
        )
        first, last = sorted(random.randrange(self.length) for _ in "ab")
        parts = {
            "during": (first, last),
            "scene": (place,),
            "is": (who or 0,),
            "has": (who,),
            "lacks": (who,),
        }
        return (kind, *parts.get(kind, (who, place, first, last)))

    def clock(self, minute):
        return "{:02}:{:02}".format(*divmod((self.first + minute) % 1440, 60))

    def text(self, fact):
        kind, *parts = fact
        if kind in ("and", "or"):
            return "(" + f" {kind} ".join(map(self.text, parts)) + ")"
        if kind == "not":
            return f"not {self.text(parts[0])}"
        if kind in ("is", "scene"):
            return f"culprit is person{parts[0]}" if kind == "is" else f"crime at place{parts[0]}"
        who = "culprit" if parts[0] is None else f"person{parts[0]}"
        if kind in ("has", "lacks"):
            return f"{who} {kind} a_key"
        times = f"{self.clock(parts[-2])}..{self.clock(parts[-1])}"
        return f"crime during {times}" if kind == "during" else f"{who} {kind} place{parts[1]} {times}"

    def source(self):
        def listed(facts):
            return "[" + ", ".join(map(self.text, facts)) + "]"

        lines = [
            "policy { severity {",
            *(f"{code}: off" for code in ("clue-count", "location-size", "topic-count", "telltale-topics")),
            "} }",
            "case random {",
            "culprit: person0\ndeal: fair\nproof: deduced\ntraits: a_key\nap.initial: 10",
            f"day_starts: {self.day_starts // 60}:00\ntruth: {listed(self.truth)}",
            "suspect person0 {",
            f"topic honest {{ keywords: honest\nsays: {self.text(self.says)} }}",
            *(
                f"topic lie{n} {{ keywords: fib{n}\nlies: {self.text(lie)} }}"
                for n, lie in enumerate(self.lies)
            ),
            "topic caught { refutes: lie0 }\n}",
            *(f"suspect person{who} {{}}" for who in range(1, self.suspects)),
        ]
        for place in range(self.places):
            walks = ", ".join(f"{time}min place{b}" for (a, b), time in self.walks.items() if a == place)
            lines.append(f"location place{place} {{ walk: [{walks}] }}")
        for number, (item, facts) in enumerate(self.shows.items()):
            source = "from: start" if item in self.starting else f"at: place{number % self.places}"
            chance = "0%" if item in self.lost else "30%, 60%, 90%"
            lines.append(f"evidence {item} {{ {source}\nchance: {chance}\nshows: {listed(facts)} }}")
        return "\n".join([*lines, "}"])

    def allow(self, items, *facts):
        return self.worlds.allow(*facts, *(fact for item in items for fact in self.shows[item]))

    def left_by(self, items):
        return [who for who in range(self.suspects) if self.allow(items, ("is", who))]

    def minimal_sets(self, against, largest=99):
        found = []
        for size in range(min(largest, len(self.shows)) + 1):
            for items in map(frozenset, combinations(self.shows, size)):
                if not any(map(items.issuperset, found)) and not self.allow(items, against):
                    found.append(items)
        return set(found)

    def findings(self):
        """Codes, each with whom or what it is about where that is settled."""
        truth, reachable = [("is", 0), *self.truth], [item for item in self.shows if item not in self.lost]
        if not self.worlds.allow(*truth):
            return {("impossible-story", None)}
        if not self.allow(self.shows, *truth, self.says):
            return {("false-clue", None)}
        found = {("not-deducible", f"person{who}") for who in self.left_by(reachable)[1:]}
        true_lies = [n for n, lie in enumerate(self.lies) if self.allow(self.shows, *truth, self.says, lie)]
        found |= {("true-lie", f"person0.lie{n}") for n in true_lies}
        if all(self.allow(items, self.lies[0]) for items in combinations(reachable, min(3, len(reachable)))):
            found.add(("nothing-refutes", "person0.caught"))
        if 1 not in true_lies and self.allow(reachable, self.lies[1]):
            found.add(("uncatchable-lie", "person0.lie1"))
        if self.left_by(self.starting) == [0]:
            return {*found, ("given-away", "person0")}
        return found | {("given-away", item) for item in reachable if self.left_by([item]) == [0]}
