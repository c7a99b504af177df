"""How games add to a shared command: the keyword options of their functions become the command's."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from playproof.games import games_with

Command = Callable[..., None]


class GameFunctions:
    """The function of one name in each game's `commands` part, by the kind of block that is played."""

    def __init__(self, name: str) -> None:
        parts = {game.kinds[-1]: game.part("commands") for game in games_with("commands")}
        self.by_kind: dict[str, Callable[..., Any]] = {
            kind: getattr(part, name) for kind, part in parts.items() if hasattr(part, name)
        }
        self._own = {kind: _options_of(function) for kind, function in self.by_kind.items()}
        self._all = {name: option for options in self._own.values() for name, option in options.items()}

    def add_options(self, command: Command) -> Command:
        """Puts them in place of the command's `**options`."""
        own = list(inspect.signature(command, eval_str=True).parameters.values())[:-1]
        parameters = [*own, *self._all.values()]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    def given(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in options.items() if value != self._all[name].default}

    def takes(self, kind: str, names: Iterable[str]) -> bool:
        return all(name in self._own[kind] for name in names)


def _options_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function, eval_str=True).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}
