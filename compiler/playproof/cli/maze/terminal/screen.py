"""What the player sees, as lines of text."""

from __future__ import annotations

from playproof.cli.maze.terminal.bot_match import BotMatch
from playproof.cli.maze.terminal.seats import Scene
from playproof.display.escaping import one_line
from playproof.maze.drawing.text import cell_name, draw, window
from playproof.maze.quantities import metres, seconds
from playproof_dsl.diagnostics import counted

_ENDINGS = {
    "exit": "The Seeker reached an exit",
    "capture": "The Trapper caught the Seeker",
    "timer": "The timer ran out",
}


def heading(game: BotMatch) -> str:
    match, view = game.match, game.seat.view
    minutes, rest = divmod(-((view.tick - game.seat.rules.timer) // match.tick), 60)
    who = f"{game.role.title()} at {cell_name(view.body.cell, match.maze.width)}"
    return f"{minutes}:{rest:02} left  {who}  {one_line(match.title or match.id)}"


def maze_lines(scene: Scene, columns: int, rows: int) -> list[str]:
    """As much of the maze around the player as fits in that many characters."""
    grid = scene.grid
    y, x = divmod(scene.centre, grid.width)
    across, down = window(x, grid.width, (columns - 1) // 4), window(y, grid.height, (rows - 1) // 2)
    return draw(grid, scene.marks, scene.barriers, across, down, scene.known)


def ending(game: BotMatch) -> list[str]:
    figures = game.statistics()
    if figures.outcome is None:
        return [f"You left after {seconds(figures.duration)}, before the match ended."]
    result = "You win" if figures.winner == game.role else "You lose"
    run = sum(distance for name, distance in figures.distances.items() if name != "trapper")
    uses = ", ".join(f"{name} {times}" for name, times in figures.uses.items() if times)
    return [
        f"{_ENDINGS[figures.outcome]} after {seconds(figures.duration)}. {result}, against the {game.opponent} bot.",
        f"The Seeker covered {metres(run)} and was trapped {counted(figures.trapped, 'time')}."
        + (f" Used: {uses}." if uses else ""),
    ]
