"""Standard streams that are closed, full or broken."""

import os
import subprocess
import sys

import pytest

from playproof.cli import main
from tests.compiling import fair_case, write_files

COMMANDS = [
    "--help",
    "check a.play",
    "check missing.play",
    "compile a.play -o -",
    "fmt -",
    "run a.play",
    "verify a.play -",
    "play a.play",
    "play m.play",
    "maze m.play",
    "prove a.play",
    "test a.play",
    "explain",
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"a.play": fair_case(), "m.play": "match night {}"}))


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_needs_a_stream_to_be_open(command, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    wanted = {"check missing.play": 2, "test a.play": 2, "verify a.play -": 1}.get(command, 0)
    assert (stop.value.code or 0) == wanted


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check a.play <&- >&-", 0),
        ("check a.play >/dev/full", 2),
        ("check missing.play 2>/dev/full", 2),
        ("run a.play 0>/dev/null", 2),
        ("lsp <&-", 0),
    ],
)
def test_a_whole_process_ends_without_a_traceback(command, status):
    ran = subprocess.run(["sh", "-c", f'"$0" -m playproof {command}', sys.executable], capture_output=True)
    assert (ran.returncode, b"Traceback" in ran.stderr, b"Exception" in ran.stderr) == (status, False, False)
