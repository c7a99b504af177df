"""The benchmarks and their page fit together. Nothing is measured here."""

import re

import pytest

from bench import __main__ as runner
from bench.compiler import daily_cases
from bench.harness import Row, Skipped
from tests.compiling import checked

PAGE = runner.PAGE.read_text(encoding="utf-8")


def test_each_usual_topic_has_one_table():
    usual = [name for name, module in runner.topics().items() if not hasattr(module, "ONLY_WHEN_NAMED")]
    assert sorted(re.findall(r"<!-- python -m bench (\w+) -->\n\n\| What", PAGE)) == usual


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "PAGE", tmp_path / "page.md")
    runner.PAGE.write_text(
        f"Before\n\n{runner.marker('maze')}{runner.HEADER}| Old | 1 s |\n\nAfter\n", encoding="utf-8"
    )
    return runner.PAGE


def test_the_page_gets_figures_and_the_terminal_gets_targets(page, capsys):
    before = page.read_text(encoding="utf-8")
    runner.run("maze", [Row("New", "2 s", "under 1 s", False), Row("Guard", "no", on_page=False)], write=True)
    assert page.read_text(encoding="utf-8") == before.replace("Old | 1 s", "New | 2 s")
    assert "New: 2 s (MISSED: under 1 s)\n  Guard: no\n" in capsys.readouterr().err


def test_a_topic_that_stops_early_leaves_the_page_alone(page):
    def rows():
        yield Row("New", "2 s")
        raise Skipped("no Node")

    runner.run("maze", rows(), write=True)
    assert "| Old | 1 s |" in page.read_text(encoding="utf-8")


def test_the_cases_that_are_timed_have_no_findings():
    assert list(checked("".join(daily_cases(2))).diagnostics) == []
