"""Constants, and the fields that a formula can name."""

import math
from fractions import Fraction

import pytest

from playproof.build.pipeline import analyse
from playproof.build.reading import projects_in
from playproof.project.entries import find_entries
from playproof.project.files import Reader
from playproof_runtime import Tables
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable
from tests.compiler.binding.toy import bind, faults, zoo
from tests.compiling import FOLDER, checked, compiled, fair_case

MINES = """
economy mines {
  resources: ore
  constants {
    speed: 1
    top: 3
  }
  building pit {
    produces: ore
    level 1..3 {
      cost.ore: 60 * level
      time: 1min * cost.ore / speed
      rate: speed * 30/h * level
    }
  }
}
castle slow {
  economy: mines
  targets: pit top
}
"""


def stages(body):
    return zoo(body).pens[0].stages


def time_of(formula):
    return stages(f"pen p {{ stage 1 {{ time: 1s * ({formula}) }} }}")[0].time


def test_a_constant_stands_wherever_a_number_can():
    made = zoo("""
        constants {
          twice: 2 * few
          few: 3
          far: 1.5km
          share: 20% + 5%
        }
        gate.stock: few hay, twice * 2 meat
        boosts { a: -share }
        | beast | legs  | luck  | roams             | gives          |
        | b     | twice | share | far..round(far)   | few..twice hay |
        beast c {
          legs: few
          trick t { when: score > few and twice == score }
        }
        pen p { stage 1 { needs: p few, twice b, p few..twice } }
        pen q {
          | stage | needs |
          | 1     | p few |
        }
    """)
    b, c = made.beasts
    assert (made.gate.stock, made.boosts) == ({"hay": 3, "meat": 12}, {"a": Fraction(-1, 4)})
    assert (b.legs, b.luck, b.roams, b.gives) == (6, Fraction(1, 4), (1500, 2000), {"hay": (3, 6)})
    needs = [(n.name, n.low, n.high, n.counted) for pen in made.pens for n in pen.stages[0].needs]
    assert needs == [("p", 3, None, False), ("b", 6, None, True), ("p", 3, 6, False), ("p", 3, None, False)]
    written = zoo("beast c { legs: 3\n trick t { when: score > 3 and 6 == score } }").beasts[0]
    assert c.tricks[0].when == written.tricks[0].when


def test_text_is_never_a_constant():
    made = zoo("constants { few: 3 }\n beast b { legs: few\n story: few\n meta.a: few }").beasts[0]
    assert (made.story, made.meta) == ("few", {"a": "few"})


def test_a_constant_hides_a_field():
    assert zoo("constants { speed: 2 }\n gait trot { speed: speed * 3m/s }").trot.speed == 6


def test_a_formula_reads_fields_from_any_row_curve_or_list():
    found = stages("""pen p {
        stage 1..2 { time: 1s * (cost.hay + cost.meat) }
        stage 1..2 { rate: 1 / time }
        stage 1..2 { cost.meat: cost.hay / 2 }
        | stage | cost   |
        | 1     | 10 hay |
        | 2     | 40 hay |
    }""")
    assert [(stage.time, stage.rate) for stage in found] == [(15, Fraction(1, 15)), (60, Fraction(1, 60))]


def test_constants_and_fields_work_in_sheets():
    zoos, found = bind(
        {
            "zoo.play": 'zoo z {\n goods: hay\n constants.pace: 2\n pen p { use "s.csv" }\n}',
            "s.csv": "stage,cost.hay,time\n1,1200,1s * cost.hay / pace\n2,pace,1s * cost.hay\n3,-,1s * cost.hay",
        }
    )
    assert ([stage.time for stage in zoos["z"].pens[0].stages], found) == ([600, 2, 0], [])


def test_a_variant_changes_what_a_formula_reads():
    zoos, found = bind("""
        zoo a {
          goods: hay
          constants.pace: 1
          pen p { stage 1 { cost: 10 hay\n time: 1s * cost.hay / pace } }
        }
        zoo b { extends: a\n constants.pace: 4\n pen p { stage 1 { cost.hay: 20 } } }
    """)
    assert ([each.pens[0].stages[0].time for each in zoos.values()], found) == ([10, 5], [])


def test_a_template_may_leave_a_constant_to_its_variants():
    template = "zoo a { template: yes\n gate.width: wide * 2 }\n"
    zoos, found = bind(template + "zoo b { extends: a\n constants.wide: 4 }")
    assert (zoos["b"].gate.width, found) == (8, [])
    assert [each.code for each in bind(template + "zoo b { extends: a }")[1]] == ["unknown-name"]


def test_a_template_may_leave_a_field_of_its_children_to_its_variants():
    made = stages("""
        pen a { template: yes\n stage 1 { time: 1s * cost.hay } }
        pen b { extends: a\n stage 1 { cost: 7 hay } }
    """)
    assert made[0].time == 7


def test_a_template_inside_a_block_may_be_incomplete():
    tables = compiled("""
        economy e {
          resources: ore
          unit bare { template: yes }
          unit timed { template: yes\n time: 1s * cost.ore }
          unit cart { extends: timed\n cost: 7 ore }
        }
    """)
    assert [(unit.id, unit.price.seconds) for unit in tables.get(EconomyTable, "e").units] == [("cart", 7)]


@pytest.mark.parametrize(
    ("formula", "digits"),
    [
        ("exp(1)", "2.71828182845904523536028747135"),
        ("2 ^ 0.5", "1.41421356237309504880168872421"),
        ("exp(-1)", "0.367879441171442321595523770161"),
        ("8 ^ (1 / 3)", "2"),
        ("1000 ^ (2 / 3)", "100"),
        ("0 ^ 0.5 + exp(0)", "1"),
    ],
)
def test_inexact_powers_have_30_digits(formula, digits):
    assert time_of(formula) == Fraction(digits)


def test_square_roots_agree_with_whole_number_arithmetic():
    for number in range(2, 60):
        assert time_of(f"{number} ^ 0.5") * 10**29 == (math.isqrt(number * 10**60) + 5) // 10


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("constants.wide: 2\n gate.width: wdie", "unknown-name", "did you mean `wide`"),
        ("constants.wide: 2\n gate.width: 2 * wdie", "unknown-name", "did you mean `wide`"),
        ("constants.wide: 2\n gate.stock: wdie hay", "unknown-name", "did you mean `wide`"),
        ("constants.wide: 2\n gate.stock: hay wide", "wrong-type", "`wide hay`"),
        ("constants.wide: 2\n gate.width: wide-1", "unknown-name", "wide - 1"),
        ("constants.wide: 2", "unused-constant", "nothing uses"),
        ("constants.hay: 2\n gate.stock: 3 hay, hay meat", "constant-clash", "the id of a good"),
        ("constants.stage: 2\n pen p { stage 1..2 {} }", "constant-clash", "the number of a stage"),
        ("constants.day: 2", "constant-clash", "is a unit"),
        ("constants.none: 2", "constant-clash", "a word of the language"),
        ("constants { a: b\n b: a + 1 }\n gate.width: b", "formula-cycle", "`a` needs `b` needs `a`"),
        ('constants.a: "x"\n gate.width: a', "wrong-type", "one number"),
        ("constants.a: 1..2\n gate.width: a", "wrong-type", "one number"),
        ("constants.a: 1 / 0\n gate.width: a", "bad-formula", "zero"),
        ("constants.a: 1 +\n\n gate { width: a }", "syntax-error", "missing"),
        ("constants.a: 2s\n gate.width: a", "wrong-unit", "a duration"),
        ("constants.a.b: 2\n gate.width: a", "wrong-type", "one word"),
        ("constants: 2\n gate.width: a", "wrong-type", "is a block"),
        ("constants c { a: 2 }\n gate.width: a", "wrong-type", "no id"),
        ("constant { a: 2 }\n gate.width: a", "unknown-field", "`constants`"),
        ("beast b { constants.a: 2\n legs: a }", "unknown-block", "top-level"),
        ("constants.a: 2\n pen p { stage 1..a { } }", "syntax-error", "written numbers"),
        ("pen p { stage 1..3 { time: 2 * time } }", "formula-cycle", "its own value"),
        ("pen p { stage 1..3 { time: 1 / rate\n rate: 1 / time } }", "formula-cycle", "`rate` needs `time`"),
        ("pen p { stage 1..3 { time: 1s * cost.hay } }", "unknown-name", "not given at stage 1"),
        ("pen p { stage 1 { cost: 2 hay\n time: 1s * cost.hey } }", "unknown-name", "`cost.hay`"),
        ("pen p { stage 1 { cost: 2 hay\n time: 1s * cost } }", "wrong-type", "such as `cost.hay`"),
        ("pen p { stage 1 { cost.hay: 1 / 0\n time: 1s * cost.hay } }", "bad-formula", "zero"),
        ("pen p { stage 1 { cots.hay: 2\n time: 1s * cost.hay } }", "unknown-field", "`cost`"),
        ("beast b { story: long\n legs: story + 1 }", "wrong-type", "`story` is not one number"),
        ("pen p { stage 1 { time: exp(2s) } }", "wrong-unit", "a duration"),
        ("pen p { stage 1 { time: 1s * exp(1001) } }", "bad-formula", "too large"),
        ("pen p { stage 1 { time: 1s * 0 ^ -0.5 } }", "bad-formula", "zero"),
        ("beast b { legs: 1\n trick t { when: exp(score) > 1 } }", "bad-formula", "constants"),
    ],
)
def test_each_mistake_gets_one_finding(body, code, words):
    (found,) = faults(body)
    assert found.code == code
    assert words in f"{found.message} {found.label} {found.help}"


def test_a_fault_shows_the_constant_that_caused_it():
    (found,) = bind("zoo a { constants.n: 1\n gate.width: 4 / n }\nzoo b { extends: a\n constants.n: 0 }")[1]
    assert (found.line, [related.span.line for related in found.related]) == (2, [4])


def test_a_misspelt_constant_in_a_variant_is_reported():
    (found,) = checked(MINES + "castle fast { extends: slow\n constants.sped: 4 }").diagnostics
    assert (found.code, found.label) == ("unused-constant", "did you mean `speed`?")


def test_limits():
    chain = "".join(f"c{n}: c{n + 1}\n" for n in range(150))
    assert {each.code for each in faults(f"constants {{ {chain} c150: 1 }}")} == {"limit-exceeded"}
    many = "".join(f"c{n}: 1\n" for n in range(1001))
    assert [each.code for each in faults(f"constants {{ {many} }}")] == ["limit-exceeded"]
    doubling = "".join(f"c{n}: {'-' * 40}(c{n + 1} + c{n + 1}) / 2\n" for n in range(90))
    assert zoo(f"constants {{ {doubling} c90: 5 }}\n gate.width: c0").gate.width == 5


def level_times(tables, castle):
    return [
        level.price.seconds
        for level in tables.get(EconomyTable, tables.get(CastleTable, castle).economy).buildings[0].levels
    ]


@pytest.mark.parametrize(
    "variant",
    [
        "castle fast { extends: slow\n constants.speed: 4 }",
        "castle fast { extends: slow\n constants { speed: more + 1\n more: 3 } }",
        "economy quick { extends: mines\n constants.speed: 4 }\ncastle fast { extends: slow\n economy: quick }",
    ],
)
def test_one_line_changes_the_speed_of_one_castle(variant):
    result = checked(MINES + variant)
    assert result.diagnostics == ()
    assert level_times(result.tables, "slow")[1:] == [7200, 10800]
    assert level_times(result.tables, "fast")[1:] == [1800, 2700]


@pytest.mark.parametrize("block", ["mines", "slow"])
def test_an_edit_changes_a_constant(block):
    path = FOLDER / "mines.play"
    (entry,) = find_entries([path], projects_in(Reader({path: MINES.encode()})))
    edited = analyse(entry, {block: "constants.speed: 4"})
    assert level_times(Tables(edited.tables), "slow")[1:] == [1800, 2700]


@pytest.mark.parametrize(("least", "codes"), [(1, []), (99, ["enough"])])
def test_a_house_rule_has_constants(least, codes):
    rule = f"\nrule enough {{ constants.least: {least}\n each: case\n require: count(suspects) >= least }}"
    assert {each.code for each in checked(fair_case() + rule).diagnostics} == set(codes)


def test_a_formula_that_was_seen_before_takes_the_numbers_and_units_of_now():
    def time_of(formula, speed):
        source = MINES.replace("1min * cost.ore / speed", formula).replace("speed: 1", f"speed: {speed}")
        result = checked(source)
        return level_times(result.tables, "slow")[1] if result.ok else result.errors[0].code

    times = [time_of("1min * speed", speed) for speed in ("2", "3", "2m", "2")]
    assert times == [120, 180, "wrong-unit", 120]
    assert [time_of(f"{name}(speed / 2) * 1s", 5) for name in ("floor", "ceil")] == [2, 3]
    assert [time_of(f"(speed {sign} 2) * 1s", 5) for sign in "+-"] == [7, 3]


def test_a_castle_in_a_table_may_quote_its_economy():
    tables = compiled(
        MINES + '| castle | economy | targets | constants.speed |\n| fast | "mines" | pit 3 | 4 |'
    )
    assert level_times(tables, "fast")[1:] == [1800, 2700]


@pytest.mark.parametrize(
    ("formula", "an_hour"),
    [
        ("round(100.4 / 1h)", 100),
        ("floor(made / 2h)", 25),
        ("round(usual * 1.1)", 19),
        ("ceil(made / 2min)", 26 * 60),
        ("round(made / (1h + 1h))", 26),
        ("round(usual * 90s / 1min)", 26),
        ("round(usual * 3s / 1s)", 51),
        ("round(10 / 3s)", 3 * 3600),
        ("round(1 / 33ms)", 30 * 3600),
    ],
)
def test_a_rate_is_rounded_in_the_unit_that_it_was_divided_by(formula, an_hour):
    constants = "constants { made: 51\n usual: made / 3h }\ngate.width: round(usual * 1h)\n"
    [stage] = stages(f"{constants} pen p {{ stage 1 {{ rate: {formula} }} }}")
    assert stage.rate * 3600 == an_hour
