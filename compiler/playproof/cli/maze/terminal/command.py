"""A match's side of `play`. Importing it costs only typer."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from playproof.cli.maze.choices import Role, Skill
from playproof.cli.options import SaveTest, Seed
from playproof.cli.printing import say

Side = Annotated[Role, typer.Option("--role", "--as", help="Matches: your side.")]
BotSkill = Annotated[Skill, typer.Option("--skill", help="Matches: the bot's skill.")]
BotStyle = Annotated[
    str | None,
    typer.Option("--style", metavar="NAME", help="Matches: the bot's style. Default: by the seed."),
]
Turns = Annotated[
    bool, typer.Option("--turns", help="Matches: type commands, as in a pipe, with no real time.")
]
Replay = Annotated[
    Path | None, typer.Option("--replay", metavar="FILE", help="Matches: write the replay here.")
]


def play(
    tables: Any,
    match: Any,
    paths: list[Path],
    root: Path | None,
    *,
    seed: Seed = 0,
    role: Side = Role.seeker,
    skill: BotSkill = Skill.regular,
    style: BotStyle = None,
    turns: Turns = False,
    replay: Replay = None,
    save_test: SaveTest = None,
) -> None:
    from playproof.cli.maze.terminal.bot_match import BotMatch
    from playproof.cli.maze.terminal.screen import ending
    from playproof.output.writing import check_destination, write_file
    from playproof.testing import saving

    game = BotMatch(match, seed, role.value, style, skill.value)
    if save_test is not None:
        saving.check_destination(save_test)
    if replay is not None:
        check_destination(replay)
    is_live = not turns and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(KeyboardInterrupt):
        if is_live:
            from playproof.cli.maze.terminal.live import play_live

            play_live(game)
        else:
            from playproof.cli.maze.terminal.typed import play_typed

            play_typed(game)
    say("\n".join(ending(game)))
    if replay is not None:
        write_file(replay, json.dumps(game.replay(), ensure_ascii=False).encode() + b"\n")
        say(f"Saved the replay in {replay}.")
    if save_test is not None:
        say(saving.save_test(save_test, tables, match, game.messages(), content=paths, root=root))
