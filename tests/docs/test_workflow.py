"""The commands of the workflow in docs/ci.md, on a project that has no test or no .play file."""

import re
from pathlib import Path

import pytest

from tests.compiling import fair_case, playproof, write_files
from tests.shared import ROOT

WORKFLOW = re.search(r"name: content\n.*?```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)[0]
JSON_CASE = """{"suspects": [{"id": "a", "name": "A", "isGuilty": true}], "locations": [], "evidence": []}"""


@pytest.mark.parametrize("files", [{"content/a.play": fair_case()}, {"content/a.json": JSON_CASE}])
def test_the_steps_pass(files, tmp_path, monkeypatch):
    lifted = ("too-few-clues", "clue-count", "topic-count", "free-proof", "assumed-rules", "missing-topics")
    settings = "policy {\n" + "".join(f"  severity.{code}: off\n" for code in lifted) + "}"
    monkeypatch.chdir(write_files(tmp_path, {**files, "playproof.play": settings}))
    assert playproof("fmt", ".").status == 0
    commands = re.findall(r"run: playproof ([^>\n]*)", WORKFLOW)
    assert [command.split()[0] for command in commands] == ["check", "fmt", "test", "check"]
    for command in commands:
        ran = playproof(*command.split())
        assert ran.status == 0, ran.out + ran.err
    assert 'tests="0"' in Path("tests.xml").read_text("utf-8")
