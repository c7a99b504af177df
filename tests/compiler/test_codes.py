"""Each diagnostic's own examples are its test."""

import re
from pathlib import Path

import pytest

from playproof.checking.checks import example_files
from playproof.codes import all_codes, codes_by_owner
from playproof.games import game_named
from playproof.output.text import render_text
from tests.compiling import checked, playproof
from tests.shared import ROOT

EVERY_CODE = [
    pytest.param(owner, code, id=code.name) for owner, codes in codes_by_owner().items() for code in codes
]


def with_sample(owner, example):
    files = example_files(example)
    entry = next(iter(files))
    if owner != "language" and entry.endswith(".play"):
        files[entry] += '\nuse "sample.play"\n'
        files["sample.play"] = game_named(owner).text("checks/sample")
    return files


@pytest.mark.parametrize(("owner", "code"), EVERY_CODE)
def test_the_bad_example_raises_this_code_and_no_other(owner, code):
    result = checked(with_sample(owner, code.bad))
    assert {(d.code, d.severity) for d in result.diagnostics} == {(code.name, code.severity)}, render_text(
        result
    )
    assert (result.tables is None) == code.is_integrity


@pytest.mark.parametrize(("owner", "code"), EVERY_CODE)
def test_the_good_example_raises_nothing(owner, code):
    result = checked(with_sample(owner, code.good))
    assert not result.diagnostics, render_text(result)


def test_codes_are_unique_kebab_case_and_explained():
    codes = [code for codes in codes_by_owner().values() for code in codes]
    assert len(codes) == len(all_codes())
    for code in codes:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)+", code.name)
        assert code.summary.endswith(".") and code.reason.endswith("."), code.name


def test_every_code_raised_outside_a_check_is_defined():
    sources = [path for folder in ("dsl", "compiler") for path in Path(ROOT, folder).rglob("*.py")]
    pattern = re.compile(r'(?:Fault|Diagnostic|misspelt)\(\s*"([a-z-]+)"')
    raised = {name for path in sources for name in pattern.findall(path.read_text(encoding="utf-8"))}
    assert len(raised) > 15
    assert raised <= all_codes().keys()


def test_explain_shows_the_definition():
    shown = playproof("explain", "wrong-unit")
    assert (shown.status, shown.out.count("time: 3m\n"), shown.out.count("time: 3min\n")) == (0, 1, 1)
    assert all(name in playproof("explain").out for name in ("wrong-unit", "unused-allowance"))
    mistyped = playproof("explain", "wrong-units")
    assert (mistyped.status, "`wrong-unit`" in mistyped.err) == (2, True)
