"""Play in real time, by single keys."""

from __future__ import annotations

import textwrap
import time

from rich.console import Console
from rich.live import Live
from rich.text import Text

from playproof.cli.maze.terminal.bot_match import Sitting
from playproof.cli.maze.terminal.keyboard import ReadKeys, keyboard
from playproof.cli.maze.terminal.screen import ending, heading, maze_lines
from playproof.cli.maze.terminal.seats import SeekerSeat, TrapperSeat
from playproof_runtime.maze.play.tables import GAITS, TRAPPER_ABILITIES

_MOVES = {
    key: side for side, keys in enumerate(("up w", "right d", "down s", "left a")) for key in keys.split()
}
_AIMS = {key: side for side, key in enumerate("ilkj")}
_GAITS = dict(zip("123", GAITS, strict=True))
_ABILITIES = dict(zip("12345", TRAPPER_ABILITIES, strict=True))
_HELP = {
    "seeker": "arrows or wasd go, space stop, ijkl look, 1 sneak, 2 walk, 3 sprint, f light, e dash, p pause, q quit",
    "trapper": "arrows or wasd go, space stop, ijkl aim, c clear aim, 1 trap, 2 scan, 3 lock, 4 decoy, 5 teleport, "
    "p pause, q quit",
}
_STYLES = {
    r"[-+|]": "dim",
    r"@[\^>v<]?|[\[\]]": "bold cyan",
    r"[TSX?]": "bold red",
    "E": "bold green",
    r"[N!*]": "magenta",
    r"[~.d]": "yellow",
}
_FRAME = 0.05  # seconds
_LONGEST_STALL = 0.25  # seconds of play to catch up on, after the machine or the player has suspended us


def play_live(sitting: Sitting) -> None:
    console = Console()
    with keyboard() as read_keys, Live(console=console, screen=True, auto_refresh=False) as live:
        _loop(sitting, read_keys, live)
    if sitting.is_over:
        console.print(_maze(sitting, console.width, console.height - len(ending(sitting)) - 4))


def _loop(sitting: Sitting, read_keys: ReadKeys, live: Live) -> None:
    is_paused, owed, then, shown = True, 0.0, time.monotonic(), None
    while not sitting.is_over:
        picture = frame(sitting, *live.console.size, is_paused)
        if picture != shown:
            live.update(shown := picture, refresh=True)
        for key in read_keys(_FRAME):
            if key in ("q", "\x04"):
                return
            is_paused = key == "p" and not is_paused
            press(sitting.seat, key)
        now = time.monotonic()
        owed += 0 if is_paused else min(now - then, _LONGEST_STALL) * sitting.match.tick
        then = now
        while owed >= 1 and not sitting.is_over:
            sitting.tick()
            owed -= 1


def press(seat: SeekerSeat | TrapperSeat, key: str) -> None:
    if key in _MOVES or key == " ":
        seat.steering.steer(_MOVES.get(key))
    elif isinstance(seat, SeekerSeat):
        seat.gait = _GAITS.get(key, seat.gait)
        seat.light ^= key == "f"
        seat.dash |= key == "e"
        if key in _AIMS:
            seat.steering.steer(None)
            seat.face = _AIMS[key]
    elif key in _AIMS:
        seat.move_cursor(_AIMS[key])
    elif key in _ABILITIES:
        seat.use(_ABILITIES[key])
    elif key == "c":
        seat.cursor = None


def frame(sitting: Sitting, columns: int, rows: int, is_paused: bool) -> Text:
    notes = [
        line for text in (sitting.seat.legend, _HELP[sitting.role]) for line in textwrap.wrap(text, columns)
    ]
    news = "Paused: press any key to play." if is_paused else "".join(sitting.news[-1:])
    parts = [
        Text(heading(sitting), "bold"),
        Text(sitting.seat.status()),
        _maze(sitting, columns, rows - len(notes) - 3),
        Text(news, "bold"),
        Text("\n".join(notes), "dim"),
    ]
    return Text("\n", no_wrap=True, overflow="crop").join(parts)


def _maze(sitting: Sitting, columns: int, rows: int) -> Text:
    maze = Text("\n".join(maze_lines(sitting.seat.scene(), columns, rows)))
    for pattern, style in _STYLES.items():
        maze.highlight_regex(pattern, style)
    return maze
