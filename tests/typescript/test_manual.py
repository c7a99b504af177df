import re
import subprocess

from tests.compiling import playproof
from tests.shared import ROOT


def test_the_example_prints_what_the_page_says(tool, tmp_path):
    (example,) = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/embedding.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "game.ts").write_text(example, encoding="utf-8")
    assert (
        playproof(
            "compile", ROOT / "cases/detective/skerry_point.play", "-o", tmp_path / "tables.json"
        ).status
        == 0
    )
    options = ["--bundle", "--platform=node", "--alias:playproof-runtime=./src/index.ts"]
    program = tool("esbuild", tmp_path / "game.ts", *options).stdout
    printed = subprocess.check_output(["node", "-"], input=program, cwd=tmp_path, encoding="utf-8")
    assert printed.splitlines() == re.findall(r"; // (.*)", example)
