"""The hooks and the workflow of docs/ci.md."""

import re
from pathlib import Path

import pytest

from playproof.project.documents import USABLE_SUFFIXES
from playproof.project.named_files import NAMED_SUFFIXES
from tests.compiling import fair_case, playproof, write_files
from tests.shared import ROOT

WORKFLOW = re.search(r"name: content\n.*?```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)[0]
JSON_CASE = """{"suspects": [{"id": "a", "name": "A", "isGuilty": true}], "locations": [], "evidence": []}"""


@pytest.mark.parametrize("files", [{"content/a.play": fair_case()}, {"content/a.json": JSON_CASE}])
def test_the_steps_pass_with_no_test_or_no_play_file(files, tmp_path, monkeypatch):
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


@pytest.mark.parametrize("hook", ["playproof-check", "playproof-test"])
def test_the_hook_runs_for_every_kind_of_content(hook):
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8")
    pattern = re.search(rf"id: {hook}\n.*?files: (\S+)", hooks, re.DOTALL)[1]
    suffixes = (*USABLE_SUFFIXES, *NAMED_SUFFIXES)
    assert [suffix for suffix in suffixes if not re.search(pattern, f"content/a{suffix}")] == []
