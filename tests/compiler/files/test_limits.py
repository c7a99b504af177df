import io
import json
import struct

import pytest

from playproof.build.building import build
from playproof.checking import allowances
from playproof.outline import expansion as outline
from playproof_dsl import limits, statements
from playproof_dsl.diagnostics import Fault
from playproof_dsl.formatter import format_source
from playproof_dsl.sheets import delimited
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.expression import MAX_EXPONENT, MAX_NUMBER_BITS
from playproof_runtime.json_codec import MAX_JSON_DEPTH, parse_json
from playproof_runtime.maze.play.limits import MAX_MATCH_CELLS
from playproof_runtime.protocol import MAX_LINE_BYTES, Host
from tests.compiler.files.saving import edited, the_error, using, with_shared_text, workbook
from tests.compiling import checked, compiled, fair_case, write_files
from tests.shared import ROOT

ROWS = [["tech", "time"], ["a", "1s"]]


def in_meta(text):
    return {"a.play": f"economy e {{\nresources: wood\nmeta {{\n{text}\n}}\n}}".encode()}


def chain_of_files(length):
    files = {f"{number}.play": f'use "{number + 1}.play"' for number in range(1, length)}
    return {**in_meta('use "1.play"'), **files, f"{length}.play": "x: 1"}


def with_time(formula):
    return f"economy e {{\nresources: wood\ntech t {{ time: {formula} }}\n}}"


# Content of a given size, and the largest size that is accepted.
EDGES = {
    "nested blocks": (lambda n: in_meta("a {\n" * (n - 2) + "}\n" * (n - 2)), limits.MAX_BLOCK_DEPTH),
    "nested values": (lambda n: in_meta("a: " + "[" * n + "]" * n), limits.MAX_VALUE_DEPTH),
    "a line": (lambda n: in_meta("#" * n), limits.MAX_VALUE_LENGTH),
    "digits": (lambda n: in_meta("a: " + "0" * n), limits.MAX_DIGITS),
    "columns": (lambda n: in_meta("".join(f"|c{column}" for column in range(n))), limits.MAX_COLUMNS),
    "use": (chain_of_files, limits.MAX_USE_DEPTH),
    "a curve": (lambda n: in_meta(f"a 1..{n} {{}}"), limits.MAX_CURVE_LENGTH),
    "a power": (lambda n: with_time(f"1s * 1 ^ {n}"), MAX_EXPONENT),
}
# Content, and words of its only error.
TOO_MUCH = {
    "a file": (lambda: using("t.csv", b"\n" * (limits.MAX_FILE_BYTES + 1)), "8 MiB"),
    "lines": (lambda: in_meta("\n" * limits.MAX_TOKENS), "500,000 words"),
    "long text": (lambda: in_meta('a: """' + "word\n" * 21_000 + '"""'), "100,000 characters"),
    "a cell": (lambda: using("t.csv", "tech,title\na," + "x" * 100_001), "100,000 characters"),
    "a dotted header": (lambda: in_meta("| a | " + "b." * 3000 + "c |\n| x | 1 |"), "32 parts"),
    "nested curves": (lambda: in_meta("a 1..999 { b 1..999 { c 1..999 {} } }"), "all curves"),
    "many curves": (lambda: in_meta("\n".join(f"a{n} 1..1000 {{}}" for n in range(21))), "all curves"),
    "repeated text": (lambda: in_meta(f'a 1..999 {{ b: "{"x" * 90_000}" }}'), "expands"),
    "a tower of powers": (lambda: with_time("1s * 9 ^ 9 ^ 9 ^ 9"), "too large"),
    "a power of powers": (lambda: with_time("1s * ((1.01 ^ 900) ^ 900) ^ 900"), "too large"),
    "a maze": (lambda: "match m { maze {\nwidth: 251\nheight: 250 } }", "62,500"),
    "a long maze": (lambda: "match m { maze {\ngenerator: wilson\nwidth: 31000\nheight: 2 } }", "2,000"),
    "attempts at a huge maze": (
        lambda: (
            "match m {\ntimer: 5h\nmaze {\ngenerator: prim\nwidth: 4000\nheight: 2\nroute: 30km..31km } }"
        ),
        "none of 2 mazes",
    ),
    "a zip bomb": (lambda: using("t.xlsx", edited(workbook(ROWS), added={"x": bytes(33 << 20)})), "32 MiB"),
    "a flood of elements": (
        lambda: using("t.xlsx", edited(workbook(ROWS), ("</sheetData>", "<row/>" * 10**6 + "</sheetData>"))),
        "XML elements",
    ),
    "XML entities": (
        lambda: using("t.xlsx", edited(workbook(ROWS), ("<Types", '<!DOCTYPE a [<!ENTITY a "a">]><Types'))),
        "damaged",
    ),
    "one text in many cells": (
        lambda: using("t.xlsx", with_shared_text(workbook([["shared"] * 100]), "shared", "x" * 90_000)),
        "8 MiB of text",
    ),
    "a cell beyond the sheet": (
        lambda: using("t.xlsx", edited(workbook(ROWS), ('r="B2"', 'r="B999999999999"'))),
        "damaged",
    ),
    "deep JSON": (lambda: {"a.json": '{"locations": [], "suspects": ' + "[" * 100_000}, "deep"),
}


@pytest.mark.parametrize("what", EDGES)
def test_a_limit_is_reached_but_not_passed(what):
    content, largest = EDGES[what]
    assert checked(content(largest)).ok
    assert f"{largest:,}" in the_error(content(largest + 1)).message


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_with_its_limit(what):
    content, words = TOO_MUCH[what]
    assert words in the_error(content()).message


@pytest.mark.parametrize(
    ("module", "name", "content"),
    [
        (statements, "MAX_TOKENS", in_meta("a: " + "b, " * 100 + "c")),
        (statements, "MAX_CELLS", in_meta("| a |\n" * 60)),
        (delimited, "MAX_CELLS", using("t.csv", "tech,time\n" + "a,1s\n" * 60)),
        (allowances, "MAX_ALLOWANCES", in_meta("# allow look-alike-character: pasted\n" * 101)),
        (outline, "MAX_ITEMS", {**in_meta('a 1..9 { use "b.play" }'), "b.play": "b: 1"}),
    ],
)
def test_the_limits_that_take_seconds_to_reach(monkeypatch, module, name, content):
    checked(in_meta(""))  # so that the default policy is read under the real limit
    monkeypatch.setattr(module, name, 100)
    assert the_error(content).code == "limit-exceeded"


@pytest.mark.parametrize(
    "line",
    ["zork{0}: 1", "tech t{0} {{ time: soon }}", "tech t{0} {{ extends: u{0} }}", "}}\nx{0}: 1\npolicy {{"],
)
def test_reading_stops_after_too_many_errors(line):
    lines = "\n".join(map(line.format, range(limits.MAX_ERRORS + 50)))
    found = [error.code for error in checked(f"economy e {{\nresources: wood\n{lines}\n}}").errors]
    assert (len(found), found.count("limit-exceeded")) == (limits.MAX_ERRORS + 1, 1)


def test_a_misspelt_column_counts_as_one_error_however_long():
    rows = "".join(f"t{number},1s\n" for number in range(limits.MAX_ERRORS + 50))
    assert the_error(using("t.csv", f"tech,tme\n{rows}")).code == "unknown-field"


def test_what_a_workbook_only_claims_costs_nothing():
    merge = (
        '</sheetData><mergeCells><mergeCell ref="B2:B1048576"/><mergeCell ref="C3:XFD1048576"/></mergeCells>'
    )
    claims = edited(workbook(ROWS), ('ref="A1:B2"', 'ref="A1:XFD1048576"'), ("</sheetData>", merge))
    assert compiled(using("t.xlsx", claims)) == compiled(using("t.xlsx", workbook(ROWS)))


def test_a_part_that_is_larger_than_it_claims_is_not_unpacked():
    size = 40 << 20
    data = edited(workbook(ROWS), added={"x": bytes(size)}).replace(
        struct.pack("<I", size), struct.pack("<I", 9)
    )
    assert "damaged" in the_error(using("t.xlsx", data)).message


def test_a_table_is_not_padded_past_the_size_of_a_file():
    with pytest.raises(Fault, match="8 MiB"):
        format_source(Source("a.play", f"|{'a' * 90_000}|\n" + "|b|\n" * 100))


@pytest.mark.parametrize("path", ["../secret.play", "{outside}/secret.play", "link.play", "up/secret.play"])
def test_use_stays_inside_the_root(tmp_path, path):
    use = f'use "{path.format(outside=tmp_path.as_posix())}"'
    write_files(tmp_path, {"secret.play": "password = hunter2", "project/a.play": use})
    (tmp_path / "project/link.play").symlink_to(tmp_path / "secret.play")
    (tmp_path / "project/up").symlink_to(tmp_path, target_is_directory=True)
    for named in ("project", "project/a.play"):
        found = build([tmp_path / named]).diagnostics
        assert {diagnostic.code for diagnostic in found} == {"use-outside-root"}
        assert not any("hunter2" in diagnostic.span.source.text for diagnostic in found)


def test_a_protocol_line_that_is_too_long_or_deep_costs_one_reply():
    lines = [b" " * (MAX_LINE_BYTES * 2), b"[" * 100_000, b'{"do": "start"}']
    Host(compiled(fair_case())).serve(io.BytesIO(b"\n".join(lines)), replies := io.BytesIO())
    errors = [json.loads(reply).get("error") for reply in replies.getvalue().splitlines()]
    assert errors == ["line_too_long", "bad_json", None]


def test_stored_json_may_nest_only_so_deep():
    assert parse_json("[" * MAX_JSON_DEPTH + "]" * MAX_JSON_DEPTH, "the save")
    with pytest.raises(Refused, match="nested"):
        parse_json("[" * (MAX_JSON_DEPTH + 1) + "]" * (MAX_JSON_DEPTH + 1), "the save")


def test_the_manual_states_every_limit():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    own = [value for name, value in vars(limits).items() if name.isupper()]
    for limit in [*own, MAX_EXPONENT, MAX_NUMBER_BITS, MAX_MATCH_CELLS, MAX_LINE_BYTES, MAX_JSON_DEPTH]:
        assert f" {limit:,} " in page or f" {limit / 2**20:g} MiB " in page, limit
