"""`play`: one command for every game whose `commands` part defines `play(tables, table, paths, root, *, …)`."""

from typing import Any

from playproof.cli.common import Content, Id, Root, load_content
from playproof.cli.game_functions import GameFunctions
from playproof_runtime.errors import Refused

_PLAYERS = GameFunctions("play")


@_PLAYERS.add_options
def play(paths: Content, id: Id = None, root: Root = None, **options: Any) -> None:
    """Play a case or a match in the terminal."""
    tables = load_content(paths, root)
    table = tables.pick(id, list(_PLAYERS.by_kind))
    given = _PLAYERS.given(options)
    for name in given:
        if not _PLAYERS.takes(table.kind, [name]):
            raise Refused("bad_option", f"--{name.replace('_', '-')} does not apply to a {table.kind}")
    _PLAYERS.by_kind[table.kind](tables, table, paths, root, **given)


COMMANDS = {"play": play}
