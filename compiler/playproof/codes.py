"""Every diagnostic code there is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

from playproof.checking.checks import Code
from playproof.checking.language_codes import CODES
from playproof.contract.game import Game
from playproof.games import all_games


@cache
def codes_by_owner() -> Mapping[str, tuple[Code, ...]]:
    return {"language": CODES, **{game.name: game.codes() for game in all_games()}}


@cache
def all_codes() -> Mapping[str, Code]:
    """This loads the checks of all games, so `check` uses it only for a code that it does not know."""
    return {code.name: code for codes in codes_by_owner().values() for code in codes}


def codes_near(name: str, games: Iterable[Game]) -> Mapping[str, Code]:
    """The codes of the language and of these games if `name` is among them, and otherwise all."""
    own = {code.name: code for codes in (CODES, *(game.codes() for game in games)) for code in codes}
    return own if name in own else all_codes()
