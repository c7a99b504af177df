import json
import os
import shutil
import subprocess

import pytest

from tests.shared import ROOT

PACKAGE = ROOT / "runtime" / "typescript"


@pytest.fixture(scope="session")
def tool():
    """Runs one of the package's development tools."""
    if not (shutil.which("node") and (PACKAGE / "node_modules").is_dir()):
        reason = "this needs Node, and `npm install` in runtime/typescript"
        (pytest.fail if os.environ.get("PLAYPROOF_REQUIRE_NODE") else pytest.skip)(reason)

    def run(name, *arguments):
        command = [shutil.which(name, path=PACKAGE / "node_modules" / ".bin"), *arguments]
        return subprocess.run(command, cwd=PACKAGE, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.fixture(scope="session")
def in_node(tool, tmp_path_factory):
    """Plays jobs of tables and messages on today's source, and gives each job's replies."""
    program = tmp_path_factory.mktemp("node") / "play.cjs"
    built = tool(
        "esbuild", ROOT / "tests/typescript/play.ts", "--bundle", "--platform=node", f"--outfile={program}"
    )
    assert built.returncode == 0, built.stderr

    def play(jobs):
        ran = subprocess.run(
            ["node", program], input=json.dumps(jobs).encode(), capture_output=True, check=False
        )
        assert ran.returncode == 0, ran.stderr.decode()
        return json.loads(ran.stdout)

    return play
