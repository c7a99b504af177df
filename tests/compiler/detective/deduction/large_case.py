"""A large sound case with facts of every kind, as source. Its evening can be stretched."""

from random import Random

SUSPECTS, PLACES, ITEMS = 8, 12, 40
# The evening is this many ticks long, and the crime is in the middle.
TICKS, CRIME = 36, 18


def large_source(seed, tick=10):
    """`tick` is in minutes: 10 makes six hours. Walks and times grow with it, so the puzzle stays the same."""
    random = Random(seed)

    def times(first, last):
        return "..".join("{:02}:{:02}".format(*divmod((420 + at * tick) % 1440, 60)) for at in (first, last))

    # The places form a ring, and each innocent spends the middle of the evening far from place 0.
    homes = {who: random.randint(4, PLACES - 4) for who in range(1, SUSPECTS)}
    truths = {who: f"person{who} at place{home} {times(8, 28)}" for who, home in homes.items()}
    facts = [
        "crime at place0",
        "crime at place0 or crime at place1",
        "not crime at place1",
        "culprit has a_key",
    ]
    facts += [f"crime during {times(*ends)}" for ends in ((0, TICKS), (4, 20), (16, 30), (15, 22))]
    facts += [f"not crime during {times(21, TICKS)}", f"not culprit outside place1 {times(19, 21)}"]
    facts += [f"person{who} at place{home} {times(CRIME, CRIME)}" for who, home in homes.items()]
    while len(facts) < ITEMS:
        who, other = random.sample(sorted(homes), 2)
        first, here = random.randint(12, 20), f"place{homes[who]}"
        span, elsewhere = times(first, first + random.randint(0, 6)), f"place{random.randint(3, PLACES - 3)}"
        choices = [
            f"person{who} at {here} {span}",
            f"person{who} outside place0 {span}",
            f"not person{who} outside {here} {span}",
            f"person{who} at {here} {span} or person{who} at {elsewhere} {span}",
            f"person{who} at {here} {span} or person{other} at place0 {span}",
            f"person{who} lacks a_key",
        ]
        facts.append(random.choice(choices))
    topics = "\n".join(f"topic t{n} {{ keywords: word{n} }}" for n in range(5))
    lines = [
        "case large {\nculprit: person0\ndeal: fair\nproof: deduced\ntraits: a_key",
        f"truth: crime at place0, crime during {times(CRIME, CRIME)}, person0 at place0 {times(17, 19)}",
        f"suspect person0 {{\n{topics}\n}}",
    ]
    for who, truth in truths.items():
        lie = f"topic alibi {{ keywords: alibi\nlies: person{who} at place1 {times(12, 24)} }}"
        lines.append(
            f"suspect person{who} {{\ntruth: {truth}\n{topics}\n{lie}\ntopic sorry {{ refutes: alibi }}\n}}"
        )
    lines += [f"location place{n} {{ walk: {tick}min place{(n + 1) % PLACES} }}" for n in range(PLACES)]
    lines += [f"evidence item{n} {{ at: place{n % PLACES}\nshows: {fact} }}" for n, fact in enumerate(facts)]
    return "\n".join([*lines, "}"])
