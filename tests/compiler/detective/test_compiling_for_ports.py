"""What `compile` does for a host that is not Python. tests/typescript has what needs Node."""

import pytest

from playproof.detective.proof import fair_deals
from tests.compiling import playproof
from tests.shared import ROOT

CASE = ROOT / "cases/detective/skerry_point.play"
TIGHT = """
policy { severity.too-few-clues: off }
case tight "Tight" {
  victim: "Max"
  culprit: ann
  deal: fair
  ap.initial: 2
  ap.emergency: 0
  suspect ann "Ann" {}
  location shed "Shed" {}
  evidence key "Key" {
    at: shed
    importance: critical
    implicates: ann
  }
}
"""


def test_the_types_are_written_beside_the_tables_or_alone(tmp_path):
    assert playproof("compile", CASE, "-o", tmp_path / "t.json", "--types", tmp_path / "ids.ts").status == 0
    types = (tmp_path / "ids.ts").read_text(encoding="utf-8")
    assert '    suspect: "ines" | "tobias" | "wren";\n' in types
    assert (tmp_path / "t.json").is_file()
    assert playproof("compile", CASE, "--types", "-").out == types


@pytest.mark.parametrize(
    "arguments",
    [
        (CASE,),
        (CASE, "-o", "same.ts", "--types", "./same.ts"),
        (CASE, "-o", "tables.json", "--types", "ids.play"),
        (ROOT / "gallery/overflowing_purse.play", "-o", "tables.json", "--types", "ids.ts"),
    ],
)
def test_a_compile_that_fails_writes_neither_file(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert playproof("compile", *arguments).status != 0
    assert list(tmp_path.iterdir()) == []


def test_fair_deals_that_are_too_many_to_store_get_a_warning(tmp_path, monkeypatch):
    (tmp_path / "tight.play").write_text(TIGHT, encoding="utf-8")
    command = ("compile", tmp_path / "tight.play", "-o", tmp_path / "tables.json", "--no-cache")
    ran = playproof(*command)
    assert (ran.status, "too many to store" in ran.err) == (0, False), ran.out
    monkeypatch.setattr(fair_deals, "MAX_TESTS", 0)
    ran = playproof(*command)
    assert ran.status == 0
    assert "warning: the fair deals of `tight` are too many to store" in ran.err
