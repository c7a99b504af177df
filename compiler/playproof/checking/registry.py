"""Every diagnostic code there is. Asking loads all the games, so a plain `check` does not ask."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from inspect import cleandoc

from playproof.checking.checks import Code, Example
from playproof.checking.language_codes import CODES
from playproof.games import games_with


@cache
def codes_by_owner() -> Mapping[str, tuple[Code, ...]]:
    return {"language": CODES, **{game.name: game.codes for game in games_with("checks")}}


@cache
def all_codes() -> Mapping[str, Code]:
    return {code.name: code for codes in codes_by_owner().values() for code in codes}


def example_files(example: Example) -> dict[str, str | bytes]:
    files = {"example.play": example} if isinstance(example, str) else example
    return {name: cleandoc(text) + "\n" if isinstance(text, str) else text for name, text in files.items()}
