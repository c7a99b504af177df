"""Random cases as `.play` source, with awkward ids and every way of writing a value."""

from random import Random

from playproof_dsl.literals import write_id, write_text

_IDS = [
    "ada",
    "b-2",
    "007",
    "12",
    "old man",
    "St. Mary",
    "R&D",
    "요리사",
    "and",
    "a, b",
    'the "boss"',
    "2h",
    "None",
]
_TEXTS = ["", "none", "a | b", '"Yes," she said.', "two\nlines", " padded ", "back\\slash", "“curly”", "# 1"]
_META = ["0.5", "-3", "1, 2", "[0.25, [1, 3]]", "yes", "none", '"no"', "5min", "0.1234567890123"]


def random_case(seed):
    random = Random(seed)
    people, places, items, topics, traits = (
        [write_id(id) for id in random.sample(_IDS, count)] for count in (2, 2, 4, 2, 2)
    )
    asked = [f"{person}.{topic}" for person in people for topic in topics]
    choose = random.choice

    def some(**fields):
        return [
            f"{key.strip('_').replace('__', '.')}: {fields[key]}" for key in fields if random.random() < 0.4
        ]

    def text():
        return write_text(choose(_TEXTS))

    def gate():
        a, b, c = random.sample([*items, *asked], 3)
        return choose(
            [a, f"{a}, {b}", f"{a} and ({b} or {c})", f"two of ({a}, {b} and {c})", f"[{a} or {b}]"]
        )

    def facts():
        """All are true of one story."""
        who, where = choose(people), places[0]
        a = choose([f"{who} at {where} 9:05", f"{who} outside {where} 23:50..00:20", f"crime at {where}"])
        b = choose(
            [f"culprit has {choose(traits)}", f"not culprit is {people[1]}", "crime during 22:00..22:30"]
        )
        return choose([a, f"{a}, {b}", f"{a} or {b}", f"not (not ({a}) and not ({b}))", f"[{a}, {b}], {b}"])

    def block(head, *lines):
        extras = some(title=text(), description=text(), meta__a=choose(_META), meta__b__c=choose(_META))
        return "\n".join([f"{head} {{", *lines, *extras, "}"])

    def topic(id):
        keywords = f"keywords: {write_text(f'word {random.random()}')}, 007"
        more = some(reward="two - 1", needs_quality="yes", category="Motive", requires=gate(), says=facts())
        return block(f"topic {id}", keywords, *more, *some(reply=text(), lies=f"culprit is {people[1]}"))

    def item(id):
        source = choose([f"at: {choose(places)}", f"from: {choose(asked)}, start", "at: any"])
        chance = choose([{"chance": "50%, 2 / 3, 1"}, {"chance__quick": "1 / 3"}, {"chance": "12.5%"}])
        more = some(
            importance=choose(["3", "red_herring"]), implicates=", ".join(people), shows=facts(), **chance
        )
        return block(f"evidence {id}", source, *more, *some(requires=choose(asked), clears=people[1]))

    when = [
        'length(message) > 10 * (two + 1) and not (response contains "a \\"b\\"" or message contains "왜")',
        "any(places, response contains name)",
        "-two ^ 2 - (1 - length(message)) >= two / 3",
    ]
    return block(
        "case random",
        "constants { two: 2 }",
        f"culprit: {people[0]}",
        f"traits: {', '.join(traits)}",
        *some(proof=gate(), truth=facts(), day_starts="5:30", rolls="each_search", topics_per_exchange="two"),
        *some(
            ap__initial=5, ap__cost__quick=0, ap__emergency_when="empty", chances__low="90%", victim=text()
        ),
        *(block(f"suspect {id}", *map(topic, topics), *some(truth=facts())) for id in people),
        block(
            f"location {places[0]}",
            *some(**choose([{"walk": f"90s * two {places[1]}"}, {f"walk.{places[1]}": "1h"}])),
        ),
        block(f"location {places[1]}", *some(requires=gate())),
        *map(item, items),
        f"bonus 1..2 {{\nwhen: ({choose(when)}) or length(response) > 1\nreward: bonus\n}}",
    )
