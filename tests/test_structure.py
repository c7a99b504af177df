"""What import-linter cannot hold: typed games, registered checks, lazy imports and packaging."""

import ast
import pkgutil
import re
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest

from playproof.checking.checks import Code
from playproof.cli import COMMANDS
from playproof.games import all_games
from playproof_runtime.maze.play.released import RELEASED
from tests.compiling import compiled, fair_case, playproof, write_files
from tests.shared import ROOT

LIST_IMPORTS = """
import atexit, sys
from playproof.cli import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""
HEAVY = {"distributed", "highspy", "jinja2", "jsonschema", "numba", "numpy", "openpyxl", "pygls", "pysat"}


@pytest.mark.parametrize(
    ("call", "needed", "needless"),
    [
        ("--help", "typer", "lark pydantic playproof.api playproof.games"),
        ("check alone", "playproof.detective.checks", "playproof.castle.models"),
        ("check with_policy", "playproof.checking.policy", "playproof.maze playproof.castle"),
        ("run tables.json", "playproof_runtime.protocol", "lark playproof.build.building"),
    ],
)
def test_a_command_imports_only_what_it_uses(tmp_path, call, needed, needless):
    policy = "policy { severity.unused-allowance: off }"
    write_files(tmp_path / "with_policy", {"case.play": fair_case(), "playproof.play": policy})
    write_files(tmp_path, {"alone/case.play": fair_case(), "tables.json": compiled(fair_case()).to_bytes()})
    command = [sys.executable, "-c", LIST_IMPORTS, *call.split()]
    ran = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True, check=True)
    imported = set(ran.stderr.split())
    assert needed in imported
    assert imported & {*HEAVY, "rich.console", *needless.split()} == set()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_python(command):
    shown = playproof(command, "--help").out
    assert shown.startswith(f"Usage: playproof {command} [OPTIONS]")
    assert re.findall(r"[{}]|<(?:list|str|path|int|float)\b|[<>]=", shown) == []


def test_the_list_of_commands_has_whole_sentences():
    assert "..." not in playproof("--help").out.partition("Commands:")[2]


@pytest.mark.parametrize("game", list(all_games()), ids=lambda game: game.name)
def test_every_check_that_is_defined_is_registered(game):
    modules = pkgutil.walk_packages([str(game.folder)], f"playproof.{game.name}.")
    values = [value for module in modules for value in vars(import_module(module.name)).values()]
    defined = {value.name for value in values if isinstance(value, Code)}
    assert defined
    assert defined - {code.name for code in game.codes()} == set()


def test_mypy_rejects_a_game_with_a_misnamed_part(tmp_path):
    pytest.importorskip("mypy")
    source = (ROOT / "compiler/playproof/maze/game.py").read_text(encoding="utf-8")
    (tmp_path / "game.py").write_text(source.replace("def figures(", "def figure("), encoding="utf-8")
    # Only the contract is read, which takes a second or two.
    options = ["--config-file=", "--follow-imports=skip", "--no-site-packages", f"--cache-dir={tmp_path}"]
    command = [sys.executable, "-m", "mypy", *options, tmp_path / "game.py", "playproof/contract/game.py"]
    ran = subprocess.run(command, cwd=ROOT / "compiler", capture_output=True, text=True, check=False)
    assert 'abstract class "MazeGame" with abstract attribute "figures"' in ran.stdout


def test_the_two_packages_have_one_version_and_one_license():
    whole, runtime = (
        tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        for folder in (ROOT, ROOT / "runtime")
    )
    assert [runtime[key] for key in ("version", "requires-python")] == [
        whole["version"],
        whole["requires-python"],
    ]
    assert (ROOT / "runtime/LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_only_one_module_names_the_default_abilities():
    """`tables.py` has to declare their fields, and the example of a check may use them as content."""
    naming = {
        path.name
        for folder in ("compiler/playproof", "runtime/playproof_runtime")
        for path in (ROOT / folder).glob("**/maze/**/*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if any(getattr(node, part, None) in RELEASED for part in ("value", "attr", "id", "arg"))
    }
    assert naming == {"released.py", "tables.py"}
