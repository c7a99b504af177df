import pytest

from playproof_dsl.limits import MAX_SYNTAX_ERRORS
from tests.dsl.outlines import parsed, sketch

# Source: the lines with an error, and what is still made of it.
RECOVERED = {
    "a x {\n  b = 1\n  c: 2\n  d: *\n}": ([2, 4], "a x{b=? c=2 d=?}"),
    "a x {\n  b: 1\n\nc y {\n  d: 2\n}": ([1], "a x{b=1} c y{d=2}"),
    "a x {\n  b {\n    c: 1\n  d: 2\n}": ([2], "a x{b{c=1} d=2}"),
    "a x\n  b: 1\n}\nc: 2": ([1], "a x{b=1} c=2"),
    "a x {\n  b: 1\n  }\n  c: 2\n}": ([3], "a x{b=1 c=2}"),
    "a x y z {\n  b: 1\n}": ([1], "a x{b=1}"),
    "a: (1 +\nb: 2": ([1], "a=? b=2"),
    "a: 1,\nb: 2": ([1], "a=1 b=2"),
    'a: "open\nb: 2': ([1], "a=? b=2"),
    'x {\n  a: """open\n}': ([2], "x{a=? ?} ?"),
    "x { a: {1} }\nb: 2": ([1], "x{a=?} b=2"),
    "| a | b |\n| 1 |\n| 2 | 3 |": ([2], "table(a/b; 1; 2/3)"),
    "| a | b |\n1 | 2 |\n| 3 | 4 |": ([2], "table(a/b; 1/2; 3/4)"),
    "| a | b |\n| 1 | 2 | #fff |": ([2], "table(a/b; 1/2/#fff)"),
    "| a | b |\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |": ([1], "table(a/b; 1/2/3; 4/5/6)"),
    "| a | b |\n| 1 |\n| 2 |\n| 3 | 4 |": ([2, 3], "table(a/b; 1; 2; 3/4)"),
    "| a | b |\n// note\n| 1 | 2 |": ([2], "table(a/b; 1/2) ?"),
    "a x {{\n  b: 1\n}": ([1], "a x{b=1}"),
    "a x {\n  b: 1\n]\nc: 2": ([3], "a x{b=1} c=2"),
    "a x { b: 1\nc: 2 }\nd y {\n  e: 3": ([3], "a x{b=1 c=2} d y{e=3}"),
    "a x {\n  b: 1\n}\n}\nc y {\n  d {\n    e: 1\n  f: 2\n}": ([4, 6], "a x{b=1} c y{d{e=1} f=2}"),
    "| a | b |\n| 1 | 2 |\n| a | b |\n| 3 | 4 |": ([], "table(a/b; 1/2; 3/4)"),
    "a:\n  1\nb: 2": ([1], "a=1 b=2"),
}
MISTAKES = [
    "timer = 4min",
    "timer 4min",
    "timer:",
    "cost: 1,200",
    "cost: 1 wood,",
    "time: 1:99:00",
    "time: 6m 30s",
    "when: a and b or c",
    "when: a && b",
    "when: 1 < a < 3",
    "when: (a or b",
    "when: a and",
    "when: a and\n  b",
    "when: a\n  or b",
    "when: a > 1 AND b > 1",
    "when: a ≥ 1",
    "targets: a 1, b 2\n  c 3,\n  d 4",
    "tech not {\n}",
    "title: 'Lamp'",
    'title: "Lamp',
    'title: """Lamp',
    'title: "a\\tb"',
    "title: “Lamp”",
    "title：Lamp",
    "title: la\u200bmp",
    "title: 💡",
    "a: 1; b: 2",
    "my key: 1",
    "// note",
    "use farm.csv",
    "case my case {\n}",
    "case x {",
    "}",
    "| a | b |\n| 1 |",
    "| a |  | b |",
]


@pytest.mark.parametrize(("text", "expected"), RECOVERED.items())
def test_a_mistake_is_blamed_once_and_hides_nothing(text, expected):
    document = parsed(text)
    assert ([diagnostic.line for diagnostic in document.diagnostics], sketch(document.items)) == expected


def test_messages(snapshot):
    lines = []
    for text in MISTAKES:
        [found] = parsed(text).diagnostics
        step = found.help or found.label or f"fix: {found.fix.replacement!r}"
        lines.append(f"{text!r} -> {found.line}:{found.column} {found.code}: {found.message} ({step})")
    assert "\n".join(lines) == snapshot


def test_reading_stops_in_a_file_that_is_not_the_language():
    found = parsed("this is prose.\n" * 500).diagnostics
    assert [each.code for each in found] == ["syntax-error"] * MAX_SYNTAX_ERRORS + ["limit-exceeded"]
