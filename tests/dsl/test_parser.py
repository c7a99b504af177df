import pytest

from playproof_dsl.encoding import decode
from playproof_dsl.parser import parse
from playproof_dsl.source import Source
from playproof_dsl.tree import AtLeast
from playproof_dsl.units import LENGTH, PLAIN, RATE, SPEED, TIME
from tests.dsl.outlines import parsed, sketch
from tests.shared import CASES, EXAMPLES, needs_shared

STATEMENTS = {
    'suspect ines "Ines" { age: 3 }': "suspect ines 'Ines'{age=3}",
    "a { b { c: 1 } }": "a{b{c=1}}",
    "a\n{\n}": "a{}",
    "level 2..30 {}": "level (.. 2 30){}",
    'case "two words" {}': "case 'two words'{}",
    "start.stock: 1 wood,\n  # why\n  2 stone\nb: 1": "start.stock=[<1 wood> <2 stone>] b=1",
    "a: [\n  x,\n  y,\n]": "a=[x y]",
    "a: (x\n  or y)": "a=(or x y)",
    'use "levels\\farm.csv"': "use(levels/farm.csv)",
    "not: 1": "not=1",
    "장소 부엌-2 { 이름: Nguyê\u0303n }": "장소 부엌-2{이름=Nguyễn}",
    "| unit | Cost.Wood | Needs Quality |\n|---|---|---|\n| a | #1, 2 | x\\|y |": (
        "table(unit/cost.wood/needs_quality; a/#1, 2/x|y)"
    ),
    "| a | b |\n# note\n| 1 | 2\n\n| c |\n| 3 |": "table(a/b; 1/2) table(c; 3)",
    "| a | b | # one\n| 1 |   | # two | three": "table(a/b; 1/)",
}
VALUES = {
    "a-b": "a-b",
    "a - b": "(- a b)",
    "1 + 2 * 3 ^ 4 ^ 5": "(+ 1 (* 2 (^ 3 (^ 4 5))))",
    "8 - 2 - 1": "(- (- 8 2) 1)",
    "-2 ^ 2": "(- (^ 2 2))",
    "round(30 * 1.2 ^ level)": "round((* 30 (^ 6/5 level)))",
    "not a == b and (c or d)": "(and (not (== a b)) (or c d))",
    "found contains ines.alibi": "(contains found ines.alibi)",
    "5..10 wood, tavern 1..3": "[<(.. 5 10) wood> <tavern (.. 1 3)>]",
    "3 stone": "<3 stone>",
    "order": "order",
    r'"a \"b\" \\ \n # c"': repr('a "b" \\ \n # c'),
    '"""\n    one\n      "two"\n    """': repr('one\n  "two"'),
}


@pytest.mark.parametrize(("text", "expected"), STATEMENTS.items())
def test_statements(text, expected):
    document = parsed(text)
    assert (sketch(document.items), document.diagnostics) == (expected, [])


@pytest.mark.parametrize(("text", "expected"), VALUES.items())
def test_values(text, expected):
    document = parsed(f"key: {text}")
    assert (sketch(document.items), document.diagnostics) == (f"key={expected}", [])


@pytest.mark.parametrize(
    ("text", "value", "dimension"),
    [
        ("9m/s", "9", SPEED),
        ("9 m/s", "9", SPEED),
        ("36km/h", "10", SPEED),
        ("6min 23s", "383", TIME),
        ("00:06:23", "383", TIME),
        ("100:00:00.5", "720001/2", TIME),
        ("30Hz", "30", RATE),
        ("7/h", "7/3600", RATE),
        ("0.1%", "1/1000", PLAIN),
        ("3m", "3", LENGTH),
    ],
)
def test_quantities_are_exact(text, value, dimension):
    number = parsed(f"key: {text}").items[0].value
    assert (str(number.value), number.dimension, number.span.text) == (value, dimension, text)


def test_comments_and_cells_know_their_places():
    document = parsed('# one\na: "#" # two\n|  어디 | x |\n| b  |  c| # three')
    assert [(span.text, span.line) for span in document.comments] == [
        ("# one", 1),
        ("# two", 2),
        ("# three", 4),
    ]
    assert [str(cell.span) for cell in document.items[1].rows[0].cells] == ["a.play:4:3", "a.play:4:9"]


def faulty_files(folder):
    files = sorted(folder.rglob("*.play"))
    assert files
    return [path.name for path in files if parse(decode(path.name, path.read_bytes())).diagnostics]


def test_the_bundled_content_parses():
    assert faulty_files(CASES) == []


@needs_shared
def test_the_reference_examples_parse():
    assert faulty_files(EXAMPLES) == []


@pytest.mark.parametrize("written", ["2 of (a, b or c, d)", "2 of(a, b or c, d)", "2 of [a, b or c, d]"])
def test_some_of_several_conditions_is_one_value(written):
    (field,) = parse(Source("a.play", f"proof: {written} and e")).items
    some, last = field.value.parts
    assert isinstance(some, AtLeast)
    assert (some.count.value, [part.span.text for part in some.parts]) == (2, ["a", "b or c", "d"])
    assert last.text == "e"
