"""Single key presses, without Enter."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Waits up to that many seconds, and gives the keys pressed: characters, or `up`, `right`, `down` and `left`.
ReadKeys = Callable[[float], list[str]]

_KEY = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)
_ARROWS = {"A": "up", "C": "right", "B": "down", "D": "left"}


def keys_in(text: str) -> list[str]:
    return [_ARROWS.get(key[-1], key) if len(key) > 1 else key.lower() for key in _KEY.findall(text)]


if sys.platform == "win32":

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        import msvcrt
        import time

        arrows = {"H": "up", "M": "right", "P": "down", "K": "left"}

        def read(timeout: float) -> list[str]:
            time.sleep(timeout)
            keys = []
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                keys.append(arrows.get(msvcrt.getwch(), "") if key in "\x00\xe0" else key.lower())
            return keys

        yield read

else:

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        import select
        import termios
        import tty

        terminal = sys.stdin.fileno()

        def read(timeout: float) -> list[str]:
            if not select.select([terminal], [], [], timeout)[0]:
                return []
            # Nothing to read means that the terminal has gone.
            return keys_in(os.read(terminal, 1024).decode(errors="ignore") or "q")

        settings = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            yield read
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
