"""Whatever stops a write, the old file stays whole. Each command runs in a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

from tests.compiling import fair_case, playproof

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")

# Past the limit, a write fails as on a full disk or, where its signal is not ignored, kills in mid-write.
WITH_LITTLE_ROOM = """
import resource, signal, sys
from playproof.cli import main
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
main(sys.argv[2:])
"""
MOVE = "search kitchen quick\n"


@pytest.mark.parametrize("handling", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "kill"])
@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("compile a.play -o tables.json", "tables.json"),
        ("fmt a.play", "a.play"),
        ("check --fix a.play", "a.play"),
        ("play a.play --save game.json", "game.json"),
    ],
)
def test_the_old_file_stays_whole(tmp_path, monkeypatch, command, target, handling):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.play").write_text(fair_case().replace("deal: ", "deal：  "), encoding="utf-8")
    if target != "a.play":
        assert playproof(*command.split(), stdin=MOVE).status == 0
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before[target]) > 50

    call = [sys.executable, "-B", "-c", WITH_LITTLE_ROOM, handling, *command.split()]
    ran = subprocess.run(call, input=MOVE, capture_output=True, encoding="utf-8")

    after = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    if handling == "SIG_IGN":
        assert f"cannot write {target}" in ran.stderr + ran.stdout and "Traceback" not in ran.stderr
        assert (ran.returncode, after) == (2, before)
    else:
        assert ran.returncode == -signal.SIGXFSZ
        assert {name: data for name, data in after.items() if not name.startswith(".")} == before
