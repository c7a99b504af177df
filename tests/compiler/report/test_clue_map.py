"""The clue map: its chains against a plain search of the rows, and its threads in a browser."""

from random import Random

import pytest

from playproof.detective.proof.assessment import assess
from playproof.detective.report.clue_map import clue_map
from playproof.detective.report.needs import Need
from tests.compiling import checked, playproof, write_files
from tests.shared import ROOT

CASES = ROOT / "cases" / "detective"
LOOP = """
case loop { culprit: a
  proof: trunk and 2 of (key, map, note)
  suspect a { topic x { keywords: "xyz" } }
  location hall {}
  location attic "Attic" { requires: diary }
  location cellar { requires: trunk or (key and note) }
  location shed "Shed" { requires: trunk }
  evidence trunk "Trunk" { at: attic }
  evidence diary "Diary" { at: shed }
  evidence key { at: hall }
  evidence map { at: cellar }
  evidence note { at: hall
    from: a.x }
}
"""


def mapped(text):
    (case,) = checked(text).lowered
    return case, clue_map(case, assess(case, states=1))


def random_case(chance):
    items, topics = [f"e{n}" for n in range(6)], [f"s{n // 2}.t{n % 2}" for n in range(4)]

    def gate():
        a, b, c = chance.sample(items + topics, 3)
        forms = [a, f"{a} or {b}", f"{a} and {b}", f"{a} or ({b} and {c})", f"2 of ({a}, {b}, {c})"]
        return f"requires: {chance.choice(forms)}" if chance.random() < 0.4 else ""

    lines = [f"location p{n} {{ {gate()} }}" for n in range(3)]
    for who in range(2):
        asked = "\n".join(f'topic t{n} {{ keywords: "word{n}"\n{gate()} }}' for n in range(2))
        lines.append(f"suspect s{who} {{ {gate()}\n{asked} }}")
    for item in items:
        source = chance.choice(["at: p0", "at: p1", "at: p1, p2", f"from: {chance.choice(topics)}"])
        lines.append(f"evidence {item} {{ {source}\n{gate()} }}")
    return "case c { culprit: s0\nproof: e0\n" + "\n".join(lines) + "\n}"


def is_met(condition, had):
    parts = [name in had for name in (*condition.evidence, *map(str, condition.topics))]
    parts += [is_met(inner, had) for inner in condition.nested]
    return all(parts) if condition.needs == "all" else sum(parts) >= condition.at_least


def reached(case, barred):
    """The names of all that a player gets who never takes the barred ones."""
    rows = [(row.id, row.requires, None) for row in (*case.locations, *case.suspects)]
    rows += [(f"{who.id}.{row.id}", row.requires, [who.id]) for who in case.suspects for row in who.topics]
    rows += [
        (row.id, row.requires, None if row.automatic else [*row.at, *map(str, row.given_by)])
        for row in case.evidence
    ]
    had = set()
    while new := {
        name
        for name, requires, sources in rows
        if name not in had | barred and is_met(requires, had) and (sources is None or had & set(sources))
    }:
        had |= new
    return had


def check_chains(case, clues):
    names = {node.key: node.thing.name for node in clues.nodes if node.thing}
    everything = reached(case, set())
    for node in clues.nodes[:-1]:
        name = node.thing.name
        assert node.can_open == (name in everything)
        if node.can_open:
            needed = {other for other in everything - {name} if name not in reached(case, {other})}
            told = [names[key] for key in node.before]
            chain = set(told)
            assert chain - {names[key] for key in node.optional} == needed
            assert chain <= reached(case, {name})
            # A reader can take the steps in the order in which they are told.
            for place, step in enumerate(told):
                assert step in reached(case, everything - set(told[: place + 1]))
            # Whichever one thing is missed, if a way is left, then the chain holds one.
            for missed in chain - needed:
                assert name in reached(case, everything - chain - {name} | {missed})


def test_chains_of_random_cases_are_whole_and_true():
    cases = [mapped(random_case(Random(seed))) for seed in range(40)]
    for case, clues in cases:
        check_chains(case, clues)
    assert sum(bool(node.optional) for _, clues in cases for node in clues.nodes) > 50


def test_a_lie_comes_before_what_refutes_it():
    case, clues = mapped((CASES / "kestrel_ridge.play").read_text(encoding="utf-8"))
    check_chains(case, clues)
    nodes = {node.key: node for node in clues.nodes}
    (intercom,) = (node for node in clues.nodes if node.thing and node.thing.id == "intercom")
    assert [nodes[key].step for key in intercom.before if nodes[key].thing.kind in ("evidence", "topic")] == [
        "Search “Radio room” for “The radio's log”.",
        "Ask Ada Okoro about “alibi”.",
        "Present evidence to Ada Okoro against the lie about “alibi”, to hear about “job”. "
        "This needs “The radio's log” and Ada Okoro’s answer about “alibi”.",
    ]


def test_a_circle_is_told_and_every_place_has_one_card():
    _, clues = mapped(LOOP)
    names = {node.key: node.thing.name for node in clues.nodes if node.thing}
    circle = {(names[start], names[end]) for start, end, is_circle in clues.threads if is_circle}
    assert circle == {("diary", "attic"), ("attic", "trunk"), ("trunk", "shed"), ("shed", "diary")}
    assert clues.circles == [
        "“Attic” requires “Diary”, which is found in “Shed”, which requires “Trunk”, which is found in “Attic”."
    ]
    holders = [card.holder.row.id for card in clues.places + clues.people]
    assert holders == ["hall", "cellar", "attic", "shed", "a"]
    two = Need("2 of:", (Need("“key”"), Need("“map”"), Need("“note”")))
    assert clues.proof.gate == Need("all of:", (Need("“Trunk”"), two))


DEDUCED = Need("items that rule out Ada Okoro, Ben Sato and Cho Min", is_deduced=True)


@pytest.mark.parametrize(
    ("proof", "need"),
    [
        ("deduced", DEDUCED),
        ("deduced and dev.alibi", Need("all of:", (DEDUCED, Need("Dev Rao’s answer about “alibi”")))),
        ("deduced or intercom", Need("one of:", (Need("“A voice on the intercom”"), DEDUCED))),
        ("intercom or radio_log", Need("“A voice on the intercom” or “The radio's log”")),
    ],
)
def test_a_deduced_proof_names_the_innocents_and_what_else_it_needs(proof, need):
    text = (CASES / "kestrel_ridge.play").read_text(encoding="utf-8")
    assert mapped(text.replace("proof: deduced", f"proof: {proof}"))[1].proof.gate == need


@pytest.fixture(scope="module")
def night_train(tmp_path_factory):
    path = tmp_path_factory.mktemp("train") / "report.html"
    playproof("report", CASES / "night_train.play", "-o", path)
    return path


def clue(page, title):
    return page.locator(f'.node[data-title="{title}"]')


def lit(page):
    return set(page.locator(".node.lit").evaluate_all("nodes => nodes.map(node => node.dataset.title)"))


def test_every_critical_clue_of_night_train_shows_what_comes_before_it(visit, night_train):
    page = visit(night_train, width=1280)
    critical = page.locator(".node:has(.dot.red)").all()
    assert len(critical) == 7
    for node in critical:
        node.hover()
        steps = page.locator(".chain li:visible").all_inner_texts()
        assert len(steps) > 1 and node.get_attribute("data-title") in steps[-1]
        assert page.locator(".threads .lit").count() > 0
    clue(page, "Test of the drops").hover()
    before = {"Compartment 7", "Bottle of heart drops", "Dr Emil Sarkis", "bag", "The doctor's reagents"}
    assert lit(page) == before | {"Test of the drops"}


@pytest.mark.parametrize(("how", "width"), [("click", 1280), ("focus", 1280), ("tap", 390)])
def test_a_chosen_chain_stays_until_it_is_cleared(visit, night_train, how, width):
    page = visit(night_train, width=width, touch=how == "tap")
    getattr(clue(page, "File of false claims"), how)()
    page.mouse.move(0, 0)
    steps = page.locator(".chain li:visible").all_inner_texts()
    assert steps[2].strip() == "Ask Matteo Furlan about “keys”."
    assert ["a way without this" in step for step in steps] == [True, True, False, False, False]
    box = page.locator(".chain").bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= 800
    page.click(".clear")
    assert lit(page) == set()


def test_a_long_chain_starts_in_sight_and_each_arrow_has_its_own_end(visit, night_train):
    page = visit(night_train, width=1280)
    clue(page, "Used carbon paper").evaluate("node => node.scrollIntoView({block: 'center'})")
    clue(page, "Used carbon paper").hover()
    assert page.locator(".chain h4").bounding_box()["y"] > 0
    steps = page.locator(".chain li:visible").all_inner_texts()
    assert steps[-2].startswith("“Compartment 6” can be searched")
    ends = page.locator(".threads .lit").evaluate_all(
        "paths => paths.map(path => path.getPointAtLength(1e6)).map(({x, y}) => `${x} ${y}`)"
    )
    assert len(set(ends)) == len(ends) > 10


def test_on_a_phone_the_chain_does_not_cover_the_clue_that_was_tapped(visit, night_train):
    page = visit(night_train, width=390, touch=True)
    node = clue(page, "File of false claims")
    node.evaluate("(node) => scrollBy(0, node.getBoundingClientRect().bottom - innerHeight + 10)")
    box = node.bounding_box()
    page.touchscreen.tap(box["x"] + 50, box["y"] + 10)
    page.wait_for_selector(".node.traced")
    box = node.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".chain").bounding_box()["y"]


POINTS_ON_CARDS = """() => {
  const origin = document.querySelector('.threads').getBoundingClientRect();
  const cards = [...document.querySelectorAll('.card')].map(card => card.getBoundingClientRect());
  return [...document.querySelectorAll('.threads path[d]')].map(path => {
    const points = Array.from({length: 40}, (_, n) => path.getPointAtLength(path.getTotalLength() * n / 39));
    return points.filter(({x, y}) => cards.some(card => card.left + 1 < origin.left + x
      && origin.left + x < card.right - 1 && card.top < origin.top + y && origin.top + y < card.bottom)).length;
  });
}"""


@pytest.mark.parametrize("width", [390, 1280])
def test_no_thread_crosses_a_card(visit, night_train, width):
    page = visit(night_train, width=width)
    clue(page, "The proof").click()
    crossings = page.evaluate(POINTS_ON_CARDS)
    assert len(crossings) > 20 and not any(crossings)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_circle_is_drawn(visit, tmp_path):
    playproof("report", write_files(tmp_path, {"loop.play": LOOP}), "-o", tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    page.wait_for_selector(".threads .circle[d]")
    assert page.locator(".threads .circle:visible").count() == 4
    clue(page, "Trunk").click()
    assert lit(page) == {"Trunk", "Attic", "Diary", "Shed"}
