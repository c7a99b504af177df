import re
from textwrap import dedent

import pytest
from hypothesis import given

from playproof_dsl import formatter
from playproof_dsl.diagnostics import Fault
from playproof_dsl.formatter import format_source
from playproof_dsl.source import Source
from tests.compiling import codes, compiled
from tests.dsl.outlines import parsed
from tests.dsl.random_source import random_items
from tests.shared import EXAMPLES, needs_shared

TIDIED = {
    "": "",
    " \n\n": "",
    "a:1": "a: 1\n",
    '\n\ncase  x"T"{\n\n\ta :1 ,2 , b\n\n\n s{ t:  1}\n\n}\n\n': 'case x "T" {\n  a: 1, 2, b\n\n  s { t: 1 }\n}\n',
    "level 2 .. 9 {\na . b: 1   +  2\n}": "level 2..9 {\n  a.b: 1 + 2\n}\n",
    "a {\nb: 1,\n2\n#c  \n}": "a {\n  b: 1,\n    2\n  #c\n}\n",
    "a: [\nx,\n   ]": "a: [\n  x,\n]\n",
    "one:    1\nthree:  3": "one:   1\nthree: 3\n",
    "one:    1\nthree:    3": "one: 1\nthree: 3\n",
    "a:1     # x\nbb: 2   # y": "a: 1   # x\nbb: 2  # y\n",
    'a {\nb: """\nx\n  y\n"""\n}': 'a {\n  b: """\n    x\n      y\n  """\n}\n',
    "|a|bb|\n|-|-:|\n|ccc|d # e": "| a   | bb    |\n|-----|------:|\n| ccc | d # e |\n",
    "|a|b|\n|x\\|y||# note": "| a    | b |\n| x\\|y |   | # note\n",
    "|a|b|\n|어디|1|\n|💡|2|\n|e\u0301|3|": "| a    | b |\n| 어디 | 1 |\n| 💡   | 2 |\n| e\u0301    | 3 |\n",
}
STYLES = """\
    place hall    "Hall"    { emoji: "a" }
    place kitchen "Kitchen" { emoji: "b" }
    place cellar {}

    maze {
      width:  15  # cells
      height: 9   # cells too,
                  # and odd
      targets: farm 3,
               mill 4
      title: “as typed”

      | level | cost |
      | ----- | ---: |
      | 1     |    5 |
      # the expensive one
      | 2     |  500 |
    }
    """


def formatted(text):
    return format_source(Source("a.play", text))


@pytest.mark.parametrize(("text", "expected"), TIDIED.items())
def test_untidy_source_is_tidied(text, expected):
    assert formatted(text) == expected


def test_harmless_styles_are_kept():
    assert formatted(dedent(STYLES)) == dedent(STYLES)


@needs_shared
def test_the_reference_examples_are_formatted_already_and_can_be_restored():
    for path in EXAMPLES.rglob("*.play"):
        text = path.read_text(encoding="utf-8")
        assert formatted(text) == text
        assert formatted(re.sub(r"(?m)^ +| +(?=\|)|(?<=\|) +", "", text)) == text


def test_a_syntax_error_is_raised():
    with pytest.raises(Fault) as raised:
        formatted("a: 1\nb = 2")
    assert (raised.value.diagnostic.code, raised.value.diagnostic.line) == ("syntax-error", 2)


@pytest.mark.parametrize("lines", [["a: 2 # c"], ["a: 1"], ["a: 1", "# c"], ["a: 1 ) # c"]])
def test_output_that_means_something_else_is_never_returned(monkeypatch, lines):
    monkeypatch.setattr(formatter, "aligned", lambda _: lines)
    with pytest.raises(Fault, match="would change"):
        formatted("a:1 # c")


def test_allowances_keep_their_effect():
    text = """
        # allow look-alike-character: pasted


        economy e “E”{resources:grain,
        oats
        |tech|time|requires|
        |a|1s|“b”|# allow look-alike-character: pasted too
        |b|1s||
        |c|1s|“b”|
        }"""
    assert codes(text) == codes(formatted(text)) == ["look-alike-character"]


@given(random_items())
def test_formatting_keeps_tables_and_comments_and_is_stable(items):
    text = f"economy e {{\nresources: grain\nmeta {{\n{items}}}\n}}"
    once = formatted(text)
    assert formatted(once) == once
    assert compiled({"a.play": once.encode()}).to_bytes() == compiled({"a.play": text.encode()}).to_bytes()
    before, after = ([span.text.strip() for span in parsed(each).comments] for each in (text, once))
    assert after == before
