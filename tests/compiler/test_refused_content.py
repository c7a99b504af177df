"""What `compile` refuses looks healthy in no other command."""

import json
import re
from pathlib import Path

import pytest

from playproof_runtime.protocol import Host
from tests.compiling import fair_case, playproof, write_files

CASE = fair_case()
STRICT = "policy { severity.unused-allowance: error }"
REFUSED = {
    "a missing brace": {"a.play": CASE.rstrip().removesuffix("}")},
    "a brace too many": {"a.play": CASE + "}"},
    "an unknown block": {"a.play": CASE + "cse other {}"},
    "a missing file": {"a.play": 'use "gone.play"\n' + CASE},
    "a bad allowance": {"a.play": "# allow no-such-code: why\n" + CASE},
    "an unused allowance": {"a.play": f"# allow short-keyword: why\n{CASE}{STRICT}"},
    "a broken test": {"a.play": CASE + "test t { on: nothing }"},
    "broken settings": {"a.play": CASE, "playproof.play": "policy { nonsense: 1 }"},
}


@pytest.mark.parametrize("files", REFUSED.values(), ids=REFUSED)
def test_every_command_fails_and_nothing_in_the_report_is_green(files, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {**files, "old/a.play": CASE, "old/playproof.play": ""}))
    for command in (
        "compile -o t.json",
        "check",
        "test",
        "prove",
        "verify",
        "run",
        "play",
        "diff old",
        "report",
    ):
        assert playproof(*command.split(), "a.play").status == 1, command
    assert set(re.findall(r'<p class="verdict (\w+)', Path("report.html").read_text("utf-8"))) == {"bad"}


def test_run_takes_new_content_and_keeps_the_old_if_the_new_is_refused(tmp_path, monkeypatch):
    path, handle = write_files(tmp_path, {"a.play": CASE}) / "a.play", Host.handle

    def edit_and_handle(host, message):
        if "edit" in message:
            path.write_text(message["edit"], encoding="utf-8")
        return handle(host, message)

    monkeypatch.setattr(Host, "handle", edit_and_handle)
    messages = [
        {"do": "reload", "edit": CASE + "}"},
        {"do": "start", "id": "supper"},
        {"do": "reload", "edit": fair_case("lunch")},
        {"do": "view"},
    ]
    ran = playproof("run", path, stdin="".join(json.dumps(message) + "\n" for message in messages))
    refused, started, reloaded, seen = map(json.loads, ran.out.splitlines())
    assert (refused["error"], started["ok"]) == ("content_errors", True)
    assert (reloaded["ids"], seen["view"]["id"]) == (["lunch"], "supper")
