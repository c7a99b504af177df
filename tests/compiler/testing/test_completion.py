"""The editor knows a step's keys, and the ids of the game that the test is on."""

import pytest

from playproof.lsp.buffers import Buffers
from playproof.lsp.completion import suggestions
from playproof.lsp.cursor import cursor_at
from tests.compiling import FOLDER
from tests.starters import starter


@pytest.mark.parametrize(
    ("kind", "typed", "offered"),
    [
        ("case", "", "expect"),
        ("case", "do: ", "accuse"),
        ("case", "location: ", "study"),
        ("castle", "building: ", "barn"),
    ],
)
def test_completion_inside_a_step(kind, typed, offered):
    before = starter(kind) + f"test t {{\n  on: starter\n  step 1 {{\n    {typed}"
    buffers, path = Buffers(), FOLDER / "game.play"
    buffers.put(path, before + "\n  }\n}\n")
    assert offered in {
        each.label for each in suggestions(cursor_at(buffers.analysis(path), path, len(before)))
    }
