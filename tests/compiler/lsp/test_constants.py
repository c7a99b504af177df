"""Constants in the editor. `§` marks the cursor."""

import pytest

from playproof.lsp import navigation
from playproof.lsp.completion import suggestions
from tests.compiler.lsp.test_cursor import at

MINES = """economy mines {
  resources: ore
  constants {
    speed: 2
    drill: 3min / speed
  }
  unit cart { time: drill }
  | unit  | time      |
  | wagon | 2 * drill |
}
castle fast {
  economy: mines
  constants.speed: 4
  targets: speed cart
}
"""


@pytest.mark.parametrize(
    ("place", "said", "line"),
    [
        ("time: dr§ill", "**constant drill**: 1min 30s", 5),
        ("2 * dr§ill", "**constant drill**: 1min 30s", 5),
        ("3min / sp§eed", "**constant speed**: 2", 4),
        ("targets: sp§eed", "**constant speed**: 4", 13),
    ],
)
def test_hover_gives_the_value_and_definition_the_place(place, said, line):
    cursor = at(MINES.replace(place.replace("§", ""), place))
    assert (navigation.hover(cursor), navigation.definition(cursor).line) == (said, line)


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("time: drill", "time: 2*dr§", {"speed", "drill"}),
        ("time: drill", "cost: §", {"speed", "drill", "ore"}),
        ("time: drill", "title: §", set()),
        ("constants.speed: 4", "constants.§", {"speed", "drill"}),
    ],
)
def test_completion_offers_constants_where_numbers_stand(old, new, offered):
    assert {each.label for each in suggestions(at(MINES.replace(old, new)))} == offered
