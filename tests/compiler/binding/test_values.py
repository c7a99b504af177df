from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof_dsl.literals import write_id, write_text
from playproof_dsl.tokens import clean
from playproof_runtime.expression import evaluate
from tests.compiler.binding.toy import bind, faults, zoo


def stage(key, written, in_cell=False):
    body = f"| stage | {key} |\n| 3 | {written} |" if in_cell else f"stage 3 {{ {key}: {written} }}"
    return zoo(f"beast yak {{ legs: 4 }}\npen p {{\n{body}\n}}").pens[0].stages[0]


def beast(key, written, in_cell=False):
    body = (
        f"| beast | legs | {key} |\n| yak | 4 | {written} |"
        if in_cell
        else f"beast yak {{ legs: 4\n{key}: {written} }}"
    )
    return zoo(f"pen barn {{ }}\n{body}").beasts[0]


both_ways = pytest.mark.parametrize("in_cell", [False, True], ids=["field", "cell"])


@both_ways
@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("383s", 383),
        ("6min 23s", 383),
        ("6 min 23 s", 383),
        ("1h30min", 5400),
        ("00:06:23", 383),
        ("130:00:01", 468001),
        ("1.5 hours", 5400),
        ("150ms", Fraction(3, 20)),
        ("2d", 172800),
        ("0", 0),
        ("6min * 1.2 ^ stage", Fraction(360 * 216, 125)),
        ("round(6min * 1.2 ^ stage)", 622),
        ("1min + 30s * (stage - 1)", 120),
        ("max(1min, 10s * stage)", 60),
        ("2 ^ -1 * 1s", Fraction(1, 2)),
        ("10m / (2m/s)", 5),
    ],
)
def test_durations_are_exact(written, seconds, in_cell):
    assert stage("time", written, in_cell).time == seconds


@both_ways
@pytest.mark.parametrize(
    ("written", "hourly"), [("7/h", 7), ("30Hz", 108000), ("round(5/h * 1.5 ^ stage)", 17)]
)
def test_a_rate_is_rounded_in_the_unit_it_was_written_in(written, hourly, in_cell):
    assert stage("rate", written, in_cell).rate * 3600 == hourly


@both_ways
@pytest.mark.parametrize(
    ("written", "amounts"),
    [
        ("31 hay, 26 meat", {"hay": 31, "meat": 26}),
        ("3 min", {"min": 3}),
        ("round(2.5) hay, round(stage / 2) meat", {"hay": 3, "meat": 2}),
        ("max(1, stage) hay", {"hay": 3}),
        ("stage hay", {"hay": 3}),
        ('[1 "hay"]', {"hay": 1}),
    ],
)
def test_amounts(written, amounts, in_cell):
    assert stage("cost", written, in_cell).cost == amounts


@both_ways
def test_amounts_as_dotted_keys(in_cell):
    assert stage("cost.hay", "10 * stage", in_cell).cost == {"hay": 30}


@both_ways
def test_levels_ranges_and_counts(in_cell):
    needs = stage("needs", "p 4, p 1..3, yak, 5 yak, p stage - 1, p stage", in_cell).needs
    assert [(n.name, n.name.kind, n.low, n.high, n.counted) for n in needs] == [
        ("p", "pen", 4, None, False),
        ("p", "pen", 1, 3, False),
        ("yak", "beast", None, None, False),
        ("yak", "beast", 5, None, True),
        ("p", "pen", 2, None, False),
        ("p", "pen", 3, None, False),
    ]


@both_ways
@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("roams", "80m..160m", (80, 160)),
        ("roams", "1..2 km", (1000, 2000)),
        ("roams", "50cm", (Fraction(1, 2), Fraction(1, 2))),
        ("roams", "none", None),
        ("gives", "5..10 hay, 2 meat, 1..2 min", {"hay": (5, 10), "meat": (2, 2), "min": (1, 2)}),
        ("luck", "40%", Fraction(2, 5)),
        ("luck", "+5%", Fraction(1, 20)),
        ("luck", "0.4", Fraction(2, 5)),
        ("tame", "TRUE", True),
        ("mood", "Wild", "wild"),
        ("home", "any", "any"),
        ("home", '"barn"', "barn"),
        ("story", r'"a \"b\"\n\\"', 'a "b"\n\\'),
        ("meta.order", "3", None),
    ],
)
def test_fields(key, written, value, in_cell):
    yak = beast(key, written, in_cell)
    assert yak.meta == {"order": 3} if key == "meta.order" else getattr(yak, key) == value


def test_a_text_cell_needs_no_quotes():
    assert beast("story", r"No. #5, 1,200 \| more", in_cell=True).story == "No. #5, 1,200 | more"


def test_a_list_cell_is_cut_at_commas_outside_quotes():
    yak = zoo('beast yak { legs: 4\n| trick | words |\n| sit | where were you, "a, b", 어디 |\n}').beasts[0]
    assert yak.tricks[0].words_ == ("where were you", "a, b", "어디")


def test_long_text_loses_its_indentation():
    assert beast("story", '"""\n    One "line".\n      Two.\n    """').story == 'One "line".\n  Two.'


def test_meta_takes_any_keys():
    meta = zoo('meta {\n extends: "x"\n and: 1.5\n a.b: yes, -2, 3min\n item one { c: none }\n}').meta
    assert meta == {
        "extends": "x",
        "and": [3, 2],
        "a": {"b": [True, -2, "3min"]},
        "item": {"one": {"c": None}},
    }


def test_defaults_sections_and_named_children():
    plain, tuned = zoo(""), zoo("gate.width: 5\ngate { stock: 2 hay }\n| gait | speed |\n| trot | 9 km/h |")
    assert (plain.gate.width, plain.trot.speed, plain.gate.is_set("width")) == (3, 4, False)
    assert (tuned.gate.width, tuned.gate.stock, tuned.trot.speed) == (5, {"hay": 2}, Fraction(5, 2))
    assert zoo("trot.speed: 1m/s").trot.speed == 1
    assert zoo("boosts { a.b: -10% }").boosts == {"a.b": Fraction(-1, 10)}


def test_a_condition_resolves_children_of_other_blocks():
    opens = zoo("beast yak { legs: 4\ntrick sit { } }\npen p { opens: yak, (yak.sit or yak) }").pens[0].opens
    assert [opens.operator, opens.parts[1].operator] == ["and", "or"]
    assert [(r.kind, r.path) for r in opens.references()][:2] == [
        ("beast", ("yak",)),
        ("trick", ("yak", "sit")),
    ]


@pytest.mark.parametrize(
    ("written", "holds"),
    [
        ('length(message) > 3 and (message contains "STRASSE" or score > 9)', True),
        ("not score >= 0.5", False),
        ("score * 2 == 1", True),
        ('message == "x"', False),
    ],
)
def test_predicates(written, holds):
    when = zoo(f"beast yak {{ legs: 4\ntrick sit {{ when: {written} }} }}").beasts[0].tricks[0].when
    assert evaluate(when, {"message": "die Straße", "score": 0.5}) is holds


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("time: 3m", "wrong-unit", "`3min`"),
        ("time: 3", "wrong-unit", "`3min`"),
        ("time: 3 minuts", "wrong-unit", "`minute"),
        ("time: 1h 30m", "wrong-unit", "`1h 30min`"),
        ("time: 6:30", "ambiguous-number", "0:06:30"),
        ("time: 0:61:00", "syntax-error", "H:MM:SS"),
        ("time: -1s", "out-of-range", "at least"),
        ("time: 1s + 2", "wrong-unit", "a duration"),
        ("time: 1s / (stage - 3)", "bad-formula", "zero at stage 3"),
        ("time: 1s * (1 - 3) ^ 0.5", "bad-formula", "negative"),
        ("time: 1s * 9 ^ 9 ^ 9", "bad-formula", "too large"),
        ("time: 1s * stage-1", "unknown-name", "stage - 1"),
        ("time: 1s * 10 ^ 20", "out-of-range", "at most"),
        ("time: (1 + 2) min", "wrong-type", "a unit goes on a number"),
        ("cost: 1,200 hay", "ambiguous-number", "`1200`, `1.200` or `1, 200`"),
        ("cost: 1.5 hay", "wrong-type", "whole number"),
        ("cost.hay: 1.2 ^ stage", "wrong-type", "round"),
        ("cost.hay: 2 ^ 0.5 * 2 ^ 0.5", "wrong-type", "very close to 2"),
        ("cost: hay 3", "wrong-type", "`3 hay`"),
        ("cost: 3 hay 4 meat", "wrong-type", "commas"),
        ("cost: 3 hay, 4 hay", "duplicate-field", "twice"),
        ("cost: 3 hey", "unknown-reference", "`hay`"),
        ("cost.meet: 3", "unknown-reference", "`meat`"),
        ("time.hay: 3", "wrong-type", "no parts"),
        ("needs: p 3..1", "out-of-range", "backwards"),
        ("needs: hay", "unknown-reference", "this is a good"),
        ("tiem: 3s", "unknown-field", "`time`"),
    ],
)
def test_each_mistake_gets_one_error_that_says_what_to_do(line, code, words):
    (fault,) = faults(f"pen p {{ stage 3 {{ {line} }} }}")
    assert fault.code == code
    assert words in f"{fault.message} {fault.label} {fault.help}"


@pytest.mark.parametrize(
    ("written", "meant"), [("3s", "3%"), ("2.5 km/h", "2.5%"), ("6min 23s", None), ("0:06:23", None)]
)
def test_the_fix_for_a_wrong_unit_is_a_value_of_the_field(written, meant):
    (fault,) = faults(f"beast yak {{ legs: 4\nluck: {written} }}")
    assert (fault.code, fault.fix and fault.fix.replacement) == ("wrong-unit", meant)


@both_ways
def test_a_choice_may_be_typed_in_full_width_letters(in_cell):
    body = (
        "| beast | legs | mood |\n| yak | 4 | ｗｉｌｄ |"
        if in_cell
        else "beast yak { legs: 4\nmood: ｗｉｌｄ }"
    )
    assert bind(f"zoo z {{\n{body}\n}}")[0]["z"].beasts[0].mood == "wild"


def test_a_bare_percentage_is_not_guessed():
    (fault,) = faults("beast yak { legs: 4\nluck: 40 }")
    assert (fault.code, fault.fix.replacement) == ("out-of-range", "40%")


@given(st.text(min_size=1).map(clean).filter(lambda text: "\r" not in text and "\0" not in text))
def test_any_text_and_any_id_can_be_written(text):
    yak = zoo(f"beast {write_id(text)} {{ legs: 4\nstory: {write_text(text)} }}").beasts[0]
    assert (yak.id, yak.story) == (text, text)
