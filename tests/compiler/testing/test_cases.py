"""The content that ships is tested in its own language."""

from playproof.build.building import build
from playproof.testing.rendering import verdict_text
from playproof.testing.running import run_tests
from playproof_runtime.games import PLAYED_KINDS
from tests.compiling import playproof
from tests.shared import CASES


def test_all_that_can_be_played_has_tests_and_they_pass():
    result = build([CASES])
    assert not result.diagnostics
    assert {script.on for script in result.scripts} == {
        id for kind, id in result.blocks if kind in PLAYED_KINDS
    }
    assert [verdict_text(each) for each in run_tests(result.tables, result.scripts) if each.failure] == []


def test_it_is_formatted():
    ran = playproof("fmt", "--check", CASES)
    assert ran.status == 0, ran
