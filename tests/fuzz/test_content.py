"""Whatever a file holds, checking it ends in diagnostics. `--hypothesis-profile long` searches for longer."""

import io
import re
from functools import cache
from zipfile import ZipFile

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from playproof.fixing import with_fixes
from playproof.games import game_named
from playproof.output.machine import render_json
from playproof.output.text import render_text
from playproof_dsl.formatter import format_source
from playproof_dsl.parser import parse
from playproof_dsl.source import Source
from playproof_runtime.games import GAMES
from playproof_runtime.tables import Tables
from tests.compiler.files.saving import edited, using, workbook
from tests.compiler.files.test_text_files import EXPORTED
from tests.compiler.files.test_workbooks import NOTES, ROWS
from tests.compiling import checked
from tests.fuzz.mutations import SCRAPS, mutated_bytes, mutated_text, no_hang, randoms, sparingly
from tests.shared import CASES

LARK_WORDS = re.compile(r"Unexpected (token|char|end)|\$END|Token\(|\b(OPEN|CLOSE)_[A-Z]+")


@cache
def contents(game):
    """The starter, and the shortest of the bundled entries that stands alone, each without its comments."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(CASES.rglob("*.play"))]
    own = [text for text in texts if re.search(f"(?m)^{GAMES[game][-1]} ", text) and 'use "' not in text]
    return [
        re.sub(r"(?m)^ *#.*\n", "", text)
        for text in [game_named(game).text("starter"), *sorted(own, key=len)[:1]]
    ]


def assert_answered(files):
    with no_hang():
        result = checked(files)
    assert render_text(result) and render_json(result)
    if result.ok:
        assert Tables.from_json(result.tables.to_json()) == result.tables
    return result


@given(st.lists(st.sampled_from([*SCRAPS, "a", " ", "1"]) | st.text(max_size=2), max_size=30).map("".join))
def test_the_parser_takes_any_text(text):
    source = Source("a.play", text.replace("\r", "\n"))
    found = parse(source).diagnostics
    for diagnostic in found:
        assert 0 <= diagnostic.span.start <= diagnostic.span.end <= len(text)
        assert not LARK_WORDS.search(diagnostic.message)
    if not any(diagnostic.severity == "error" for diagnostic in found):
        once = format_source(source)
        assert format_source(Source("a.play", once)) == once


@pytest.mark.parametrize("game", GAMES)
@sparingly
@given(random=randoms)
def test_damaged_content_is_checked_formatted_and_fixed(game, random):
    text = mutated_text(random.choice(contents(game)), random)
    note(text)
    result = assert_answered({"a.play": text.encode()})
    if result.ok:
        fixed, _ = with_fixes(text, [each.fix for each in result.diagnostics if each.fix and each.fix.safe])
        for rewritten in {fixed, format_source(Source("a.play", text))} - {text}:
            assert checked({"a.play": rewritten.encode()}).tables == result.tables


@sparingly
@given(randoms)
def test_a_damaged_sheet(random):
    data = mutated_text(random.choice(list(EXPORTED.values())), random).encode()
    data = mutated_bytes(data, random) if random.random() < 0.2 else data
    note(data)
    assert_answered(using("t.csv", data))


@cache
def saved_workbook():
    book = workbook([*ROWS, ["x", "=1", None, "1s"]], Notes=NOTES)
    book["Techs"].merge_cells("C3:C4")
    return edited(book, ("<v />", "<v>1</v>"))


@sparingly
@given(randoms)
def test_a_damaged_workbook(random):
    data = saved_workbook()
    with ZipFile(io.BytesIO(data)) as archive:
        part = random.choice(["xl/worksheets/sheet1.xml"] * 9 + archive.namelist())
        damaged = mutated_text(archive.read(part).decode(), random)
    note(damaged)
    data = mutated_bytes(data, random) if random.random() < 0.2 else edited(data, added={part: damaged})
    assert_answered(using("t.xlsx", data))
