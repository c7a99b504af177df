"""A designer's own bot: a class that is named as `bots.py:Sneaky` or `my_game.bots:Sneaky`."""

from __future__ import annotations

import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from playproof_runtime.errors import Refused
from playproof_runtime.maze import Match, SeekerInput, TrapperInput
from playproof_runtime.maze.bots.seats import require_input
from playproof_runtime.maze.play.tables import Role
from playproof_runtime.rng import derive


class OwnBot:
    """Plays the designer's class, and turns its mistakes into errors that say where they are."""

    def __init__(self, name: str, match: Match, role: Role, seed: int) -> None:
        self._name, shape = name, bot_class(name, Path.cwd())
        # Not the match's own seed, which gives away the maze.
        offered = {"match": match, "role": role, "seed": derive("own bot", role, seed)}
        with _blaming(name):
            taken = inspect.signature(shape).parameters
            self._bot = shape(**{key: value for key, value in offered.items() if key in taken})
        self.wake_at = 0

    def act(self, view: Any) -> SeekerInput | TrapperInput:
        with _blaming(self._name):
            wish = require_input(view.kit.role, self._bot.act(view))
            self.wake_at = int(getattr(self._bot, "wake_at", 0))
        return wish


@cache
def bot_class(name: str, folder: Path) -> Any:
    """Each process loads it once. This runs the designer's code, so only an option may name one, never content."""
    source, _, class_name = name.rpartition(":")
    if not source or not class_name:
        raise Refused("bad_option", f"a bot is named as FILE.py:CLASS or MODULE:CLASS, and this is `{name}`")
    if source.endswith(".py") and not (folder / source).is_file():
        raise Refused("bad_option", f"the bot `{name}` cannot be loaded: there is no file {source}")
    with _blaming(name):
        shape = getattr(_module(source, folder), class_name, None)
    if not callable(getattr(shape, "act", None)):
        raise Refused("bad_option", f"{source} has no class `{class_name}` with a method `act(view)`")
    return shape


def _module(source: str, folder: Path) -> ModuleType:
    """As when Python runs a script, modules beside it can be imported."""
    path = folder / source
    sys.path.append(str(path.parent if source.endswith(".py") else folder))
    if not source.endswith(".py"):
        return import_module(source)
    spec = spec_from_file_location(f"bot_{sha256(bytes(path)).hexdigest()[:12]}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """What the bot prints goes to standard error, so that it cannot spoil the report."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        stems = re.split(r"[\\/.:]", name)
        own = [
            frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).stem in stems
        ]
        place = f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""
        raise Refused(
            "bad_option", f"the bot `{name}` failed{place}: {type(error).__name__}: {error}"
        ) from None
