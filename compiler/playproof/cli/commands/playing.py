"""`play`: one command for every game that can be played in a terminal.

A game's `commands` part may define `play(tables, table, *, …)`. Its keyword options become the command's.
"""

import inspect
from collections.abc import Callable
from typing import Any

from playproof.cli.common import Content, Id, Root, load_content
from playproof.games import games_with
from playproof_runtime.errors import Refused

_PLAYERS: dict[str, Callable[..., None]] = {
    game.kinds[-1]: game.part("commands").play
    for game in games_with("commands")
    if hasattr(game.part("commands"), "play")
}


def _options_of(function: Callable[..., None]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function, eval_str=True).parameters
    return {
        name: parameter for name, parameter in parameters.items() if parameter.kind is parameter.KEYWORD_ONLY
    }


_OPTIONS = {name: option for player in _PLAYERS.values() for name, option in _options_of(player).items()}


def play(paths: Content, id: Id = None, root: Root = None, **options: Any) -> None:
    """Play a case or a match in the terminal."""
    tables = load_content(paths, root)
    table = tables.pick(id, list(_PLAYERS))
    own = _options_of(_PLAYERS[table.kind])
    given = {name: value for name, value in options.items() if value != _OPTIONS[name].default}
    for name in sorted(given.keys() - own.keys()):
        raise Refused("bad_option", f"--{name.replace('_', '-')} does not apply to a {table.kind}")
    _PLAYERS[table.kind](tables, table, **given)


_own = list(inspect.signature(play).parameters.values())[:-1]
play.__signature__ = inspect.Signature([*_own, *_OPTIONS.values()])  # type: ignore[attr-defined]
play.__annotations__ = {parameter.name: parameter.annotation for parameter in [*_own, *_OPTIONS.values()]}

COMMANDS = {"play": play}
